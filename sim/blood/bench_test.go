package blood_test

import (
	"context"
	"testing"
	"time"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/replay"
)

// assaulted returns a mannequin at the end of the built-in script of nine blows.
func assaulted(flow bool) *sim.Actor {
	preset := realistic(func(p *presets.Preset) { p.Blood.Flow, p.Anatomy.SpillCM2 = flow, 0 })
	playback := must(replay.LoadPlayback(context.Background(), preset, "assault"))
	actor := must(playback.NewActor())
	for range playback.Scene().Script.Ticks {
		must(0, playback.Apply(actor))
		actor.Step()
	}
	return actor
}

// BenchmarkBleeding is a tick of an actor with nine wounds, over the 20 seconds
// after the last, and what the actor then holds. The baseline has painted blood.
func BenchmarkBleeding(b *testing.B) {
	const ticks = 20 * second
	for _, name := range [...]string{"painted", "flowing", "clotted"} {
		b.Run(name, func(b *testing.B) {
			actor := assaulted(name != "painted")
			if name == "clotted" {
				run(actor, 420*second)
			}
			start, list := must(actor.MarshalBinary()), draw.NewList(actor)
			var (
				update            draw.Update
				stepping, drawing time.Duration
				sent              int
			)
			for b.Loop() {
				must(0, actor.UnmarshalBinary(start))
				began := time.Now()
				run(actor, ticks)
				stepping += time.Since(began)

				must(0, actor.UnmarshalBinary(start))
				list.Update(&update)
				began = time.Now()
				for range ticks {
					actor.Step()
					list.Update(&update)
					sent += update.Bytes()
				}
				drawing += time.Since(began)
			}
			perTick := 1 / float64(b.N*ticks)
			b.ReportMetric(1000*stepping.Seconds()*perTick, "ms/tick")
			b.ReportMetric(1000*drawing.Seconds()*perTick, "ms/drawn-tick")
			b.ReportMetric(float64(sent)/1000*perTick, "sent-kB/tick")
			_, held := shown(actor)
			b.Log(held)
			b.ReportMetric(float64(list.Cost().State)/1e6, "state-MB")
			b.ReportMetric(float64(list.Cost().Meshes+list.Cost().Textures)/1e6, "GPU-MB")
			b.ReportMetric(float64(len(must(actor.MarshalBinary())))/1000, "saved-kB")
		})
	}
}
