package sim_test

import (
	"fmt"
	"image"
	"runtime"
	"testing"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// battle is walking mannequins, of which each takes a pistol shot a second and
// every tenth trails three strands.
type battle struct {
	actors        []*sim.Actor
	canvases, due []*flay.Canvas
	crowd         sim.Crowd
	pose          mesh.Pose
	dirty         []image.Rectangle
	uploadBytes   int
}

func newBattle(preset *presets.Preset, count int) *battle {
	b := new(battle)
	for i := range count {
		actor := must(sim.NewCharacter(preset, mannequin().Mesh, nil))
		spot, _ := actor.Pick(fromFront(0, 1.1))
		if i%10 == 0 {
			actor.Spill(spot.Spill(3, uint32(i)))
		}
		if canvas := actor.Canvas(); canvas != nil {
			canvas.Upload(nil)
			b.canvases = append(b.canvases, canvas)
		}
		b.actors = append(b.actors, actor)
	}
	return b
}

func (b *battle) tick() {
	preset, tick := b.actors[0].Preset(), b.actors[0].Tick()
	mannequin().Mesh.Animate(must(mannequin().Clip("walk")), float32(tick)/sim.TicksPerSecond, vec.Identity(), &b.pose)
	for i, actor := range b.actors {
		must(0, actor.SetPose(b.pose))
		if second := (tick + i) / sim.TicksPerSecond; (tick+i)%sim.TicksPerSecond == 0 {
			actor.Shoot(fromFront(float32(second%5-2)/25, 1.1+float32(second%7)/20), must(preset.Weapon("pistol")))
		}
	}
	b.crowd.Step(b.actors...)
	b.due = flay.Due(b.due[:0], b.canvases, preset.Flay.MaxUpdatesPerTick)
	for _, canvas := range b.due {
		b.dirty = canvas.Upload(b.dirty[:0])
		textures := 2
		if preset.Flay.NormalMap {
			textures++
		}
		for _, rect := range b.dirty {
			b.uploadBytes += 4 * textures * rect.Dx() * rect.Dy()
		}
	}
}

func heapBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// BenchmarkBudget is a second of a battle under human, with wound textures and
// with masks alone. The memory leaves out the mesh and atlas, which are shared.
func BenchmarkBudget(b *testing.B) {
	for i, kind := range []string{"textures", "masks"} {
		preset := must(presets.Load("human"))
		preset.Character.AtlasSize, preset.Viscera.HangSeconds = []int{1024, 0}[i], 0
		newBattle(preset, 1).tick()
		for _, count := range []int{1, 10, 100} {
			b.Run(fmt.Sprintf("%s/%d", kind, count), func(b *testing.B) {
				before := heapBytes()
				battle := newBattle(preset, count)
				for b.Loop() {
					for range sim.TicksPerSecond {
						battle.tick()
					}
				}
				ticks := float64(b.N * sim.TicksPerSecond)
				b.ReportMetric(b.Elapsed().Seconds()*1000/ticks, "ms/tick")
				b.ReportMetric((heapBytes()-before)/1e6, "MB")
				b.ReportMetric(float64(battle.uploadBytes)/1000/ticks, "upload-kB/tick")
				runtime.KeepAlive(battle)
			})
		}
	}
}
