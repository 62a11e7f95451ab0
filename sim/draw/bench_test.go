package draw_test

import (
	"image"
	"runtime"
	"testing"
	"time"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// The baseline is human, drawn through its textures. Realistic goes through a draw list.
var benchPresets = []string{"human", "painted", "realistic"}

// benchPreset also knows "painted", which is realistic without flowing blood.
func benchPreset(name string) *presets.Preset {
	if name != "painted" {
		return must(presets.Load(name))
	}
	preset := must(presets.Load("realistic"))
	preset.Blood.Flow = false
	return preset
}

// walker is a walking mannequin as a game holds it.
type walker struct {
	*sim.Actor
	list *draw.List // nil for the baseline
}

var (
	benchUpdate draw.Update
	benchRects  []image.Rectangle
)

func newWalker(preset *presets.Preset) walker {
	w := walker{Actor: must(sim.NewCharacter(preset, mannequin().Mesh, nil))}
	if preset.Flay.PerPixel {
		w.list = draw.NewList(w.Actor)
	}
	w.draw()
	return w
}

func (w walker) draw() {
	if w.list != nil {
		w.list.Update(&benchUpdate)
	} else {
		benchRects = w.Canvas().Upload(benchRects[:0])
	}
}

func walkingPose(tick int, pose *mesh.Pose) {
	mannequin().Mesh.Animate(must(mannequin().Clip("walk")), float32(tick)/sim.TicksPerSecond, vec.Identity(), pose)
}

func heapMB() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / 1e6
}

// BenchmarkMemory is the memory of an actor, apart from what actors share:
// untouched, and after the nine blows of assault with its meshes.
func BenchmarkMemory(b *testing.B) {
	const actors = 4
	for _, name := range benchPresets {
		preset := benchPreset(name)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				first := newWalker(preset) // which makes what is shared
				assault(first.Actor, first.draw)
				heapMB() // lets go of the last round's
				before, walkers := heapMB(), make([]walker, actors)
				for i := range walkers {
					walkers[i] = newWalker(preset)
				}
				b.ReportMetric((heapMB()-before)/actors, "untouched-MB")
				for _, w := range walkers {
					assault(w.Actor, w.draw)
				}
				var cost draw.Cost
				if first.list != nil {
					cost = first.list.Cost()
				} else {
					cost.Textures = 3 * len(first.Canvas().Albedo().Pix)
				}
				b.ReportMetric((heapMB()-before)/actors+float64(cost.Meshes)/1e6, "wounded-MB")
				b.ReportMetric(float64(cost.Textures)/(1<<20), "GPU-MiB")
				b.ReportMetric(float64(len(must(walkers[0].MarshalBinary())))/1000, "saved-kB")
				runtime.KeepAlive(first)
				runtime.KeepAlive(walkers)
			}
		})
	}
}

// BenchmarkBlow is a new pose, a shot and a step, as the mean over the standard
// weapons, and then the blow's draw data. An actor takes one blow of each.
func BenchmarkBlow(b *testing.B) {
	weapons := []string{"pistol", "rifle", "shotgun", "knife", "axe", "club", "fist"}
	for _, name := range benchPresets {
		preset := benchPreset(name)
		b.Run(name, func(b *testing.B) {
			var (
				w                 = newWalker(preset)
				pose              mesh.Pose
				striking, drawing time.Duration
				blows             int
			)
			for b.Loop() {
				w.Reset()
				w.draw()
				for i, weapon := range weapons {
					blows++
					walkingPose(7*blows, &pose)
					start := time.Now()
					must(0, w.SetPose(pose))
					landed := w.Shoot(fromFront(float32(i%2)*0.14-0.07, 1.02+0.06*float32(i)), must(preset.Weapon(weapon))).Landed
					w.Step()
					struck := time.Now()
					w.draw()
					striking, drawing = striking+struck.Sub(start), drawing+time.Since(struck)
					if !landed {
						b.Fatalf("the %s missed", weapon)
					}
				}
			}
			b.ReportMetric(striking.Seconds()*1000/float64(blows), "ms/blow")
			b.ReportMetric((striking+drawing).Seconds()*1000/float64(blows), "ms/drawn-blow")
		})
	}
}

// BenchmarkCrowd is a second of 100 actors, of which each takes a pistol shot.
func BenchmarkCrowd(b *testing.B) {
	for _, name := range benchPresets {
		preset := benchPreset(name)
		b.Run(name, func(b *testing.B) {
			var c crowd
			for range 100 {
				w := newWalker(preset)
				c.walkers, c.actors = append(c.walkers, w), append(c.actors, w.Actor)
				c.lists, c.canvases = append(c.lists, w.list), append(c.canvases, w.Canvas())
			}
			for b.Loop() {
				for range sim.TicksPerSecond {
					c.tick(preset)
				}
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*sim.TicksPerSecond), "ms/tick")
		})
	}
}

type crowd struct {
	sim.Crowd
	walkers       []walker
	actors        []*sim.Actor
	lists         []*draw.List
	canvases, due []*flay.Canvas
	pose          mesh.Pose
}

func (c *crowd) tick(preset *presets.Preset) {
	tick := c.actors[0].Tick()
	walkingPose(tick, &c.pose)
	for i, actor := range c.actors {
		must(0, actor.SetPose(c.pose))
		if second := (tick + i) / sim.TicksPerSecond; (tick+i)%sim.TicksPerSecond == 0 {
			actor.Shoot(fromFront(float32(second%5-2)/25, 1.1+float32(second%7)/20), must(preset.Weapon("pistol")))
		}
	}
	c.Step(c.actors...)
	if !preset.Flay.PerPixel {
		c.due = flay.Due(c.due[:0], c.canvases, preset.Flay.MaxUpdatesPerTick)
		for _, canvas := range c.due {
			benchRects = canvas.Upload(benchRects[:0])
		}
		return
	}
	draw.Ration(c.lists, preset.Flay.MaxUpdatesPerTick)
	for _, w := range c.walkers {
		w.draw()
	}
}
