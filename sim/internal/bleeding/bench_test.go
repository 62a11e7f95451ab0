package bleeding_test

import (
	"context"
	"slices"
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

const benchTicks = 20 * second

// bestTimes holds the least time that each tick has taken. Every round does the
// same work, so that leaves out what other programs add.
type bestTimes []time.Duration

func newBestTimes() bestTimes { return slices.Repeat(bestTimes{time.Hour}, benchTicks) }

func (t bestTimes) measure(tick func()) {
	for i := range t {
		began := time.Now()
		tick()
		t[i] = min(t[i], time.Since(began))
	}
}

func (t bestTimes) meanMS() (ms float64) {
	for _, took := range t {
		ms += 1000 * took.Seconds() / benchTicks
	}
	return ms
}

// BenchmarkBleeding is a tick of an actor with nine wounds, over the 20 seconds
// after the last, and what the actor then holds. The baseline has painted blood.
func BenchmarkBleeding(b *testing.B) {
	for _, name := range [...]string{"painted", "flowing", "clotted"} {
		b.Run(name, func(b *testing.B) {
			actor := assaulted(name != "painted")
			if name == "clotted" {
				run(actor, 420*second)
			}
			start, list := must(actor.MarshalBinary()), draw.NewList(actor)
			var (
				update draw.Update
				sent   int
			)
			stepping, drawing := newBestTimes(), newBestTimes()
			for b.Loop() {
				must(0, actor.UnmarshalBinary(start))
				stepping.measure(actor.Step)

				must(0, actor.UnmarshalBinary(start))
				list.Update(&update)
				drawing.measure(func() {
					actor.Step()
					list.Update(&update)
					sent += update.Bytes()
				})
			}
			b.ReportMetric(stepping.meanMS(), "ms/tick")
			b.ReportMetric(drawing.meanMS(), "ms/drawn-tick")
			b.ReportMetric(float64(sent)/1000/float64(b.N*benchTicks), "sent-kB/tick")
			b.ReportMetric(float64(list.Cost().State)/1e6, "state-MB")
			b.ReportMetric(float64(list.Cost().Meshes+list.Cost().Textures)/1e6, "GPU-MB")
			b.ReportMetric(float64(len(must(actor.MarshalBinary())))/1000, "saved-kB")
		})
	}
}
