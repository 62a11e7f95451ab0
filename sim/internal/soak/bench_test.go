package soak

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
)

var guard = sync.OnceValue(func() *model.Model { return must(model.Load(context.Background(), "guard", model.Options{})) })

// A job makes ready, and returns the work to time. That returns what it holds at its end.
type job func(times int) (work func() any)

func finer(times int) *mesh.Mesh  { return subdivided(guard().Mesh, min(times, 3)) }
func parted(times int) *mesh.Mesh { return inParts(guard().Mesh, 3*times) }

var jobs = []struct {
	name string
	job
}{
	{"blows", func(times int) func() any { return striking(guard().Mesh, 20*times) }},
	{"ticks", bleeding},
	{"ticks-replayed", replaying},
	{"pieces", func(times int) func() any { return cutting(guard().Mesh, times) }},
	{"actors", crowding},
	{"triangles-fit", func(times int) func() any { return fitting(finer(times)) }},
	{"triangles-blows", func(times int) func() any { return striking(finer(times), 10) }},
	{"triangles-cut", func(times int) func() any { return cutting(finer(times), 1) }},
	{"parts-fit", func(times int) func() any { return fitting(parted(times)) }},
	{"parts-blows", func(times int) func() any { return striking(parted(times), 10) }},
}

// BenchmarkGrowth does each kind of work on the guard under "realistic", once and ten times over. Triangles grow ninefold.
func BenchmarkGrowth(b *testing.B) {
	for _, j := range jobs {
		for _, times := range []int{1, 10} {
			b.Run(fmt.Sprintf("%s/%dx", j.name, times), func(b *testing.B) { measure(b, j.job, times) })
		}
	}
}

// measure also reports what the work holds at its end, apart from what all actors of the guard share.
func measure(b *testing.B, j job, times int) {
	b.Helper()
	b.ReportAllocs()
	work := j(times)
	var held any
	for b.Loop() {
		held = work()
	}
	if held == nil {
		return
	}
	with := liveBytes()
	runtime.KeepAlive(held)
	runtime.KeepAlive(work)
	b.ReportMetric((with-liveBytes())/1e6, "MB-held")
}

func liveBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the first only ages what pools hold
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// onScreen is an actor with its draw list.
type onScreen struct {
	*sim.Actor
	list   *draw.List
	update *draw.Update
}

func newOnScreen(body *mesh.Mesh) onScreen {
	preset := must(presets.Load("realistic"))
	preset.Sever.TearBelow = 0 // so that every blow has a body to land on
	actor := must(sim.NewCharacter(preset, body, nil))
	s := onScreen{actor, draw.NewList(actor), new(draw.Update)}
	s.list.Update(s.update)
	return s
}

// warmOnScreen has worked out all that actors of a mesh share.
func warmOnScreen(body *mesh.Mesh) onScreen {
	s := newOnScreen(body)
	s.strike(0)
	s.Reset()
	return s
}

func (s onScreen) frames(count int) {
	for range count {
		s.Step()
		s.list.Update(s.update)
	}
}

// strike shoots a rifle at one of many places on the trunk and the legs.
func (s onScreen) strike(number int) {
	places := [...]string{"chest", "thigh_l", "belly", "thigh_r"}
	aim := mesh.Aim{At: places[number%len(places)], Along: scatteredShares(number)[1], AroundDegrees: float32(number * 137 % 360)}
	must(s.Strike(must(s.Aim(aim)), must(s.Preset().Weapon("rifle"))))
	s.frames(1)
}

func fitting(body *mesh.Mesh) func() any {
	return func() any {
		warmOnScreen(must(mesh.New(body.Geometry())))
		return nil // spare buffers keep the latest mesh alive, and so would hide its size
	}
}

func striking(body *mesh.Mesh, blows int) func() any {
	s := warmOnScreen(body)
	return func() any {
		s.Reset()
		for number := range blows {
			s.strike(number)
		}
		return s
	}
}

func bleeding(times int) func() any {
	s := warmOnScreen(guard().Mesh)
	return func() any {
		s.Reset()
		for number := range 3 {
			s.strike(number)
		}
		s.frames(600 * times)
		return s
	}
}

func replaying(times int) func() any {
	scene := replay.Scene{Preset: must(presets.Load("realistic")), Script: must(script.Load("fight")), Model: guard()}
	scene.Script.Ticks *= times
	warm := warmOnScreen(guard().Mesh)
	return func() any {
		player := must(replay.NewPlayer(scene))
		must(player.Record(context.Background()))
		return []any{player, warm}
	}
}

func cutting(body *mesh.Mesh, pieces int) func() any {
	s := warmOnScreen(body)
	places := [...]string{"forearm_l", "forearm_r", "shin_l", "shin_r", "upper_arm_l", "upper_arm_r", "thigh_l", "thigh_r", "neck", "belly"}
	return func() any {
		s.Reset()
		for _, place := range places[:pieces] {
			must(0, s.Sever(must(s.Aim(mesh.Aim{At: place, Along: 0.5})), false))
			s.frames(12)
		}
		return s
	}
}

func crowding(times int) func() any {
	warm := warmOnScreen(guard().Mesh)
	return func() any {
		crowd := []onScreen{}
		for range 3 * times {
			s := newOnScreen(warm.Mesh())
			s.update = warm.update
			s.strike(0)
			s.strike(1)
			crowd = append(crowd, s)
		}
		for range 120 {
			for _, s := range crowd {
				s.frames(1)
			}
		}
		return crowd
	}
}

// inParts returns a mesh with each part in so many.
func inParts(body *mesh.Mesh, count int) *mesh.Mesh {
	g := body.Geometry()
	g.Parts = nil
	for _, whole := range body.Parts() {
		for i := range count {
			part, from, to := whole, whole.Triangles*i/count, whole.Triangles*(i+1)/count
			part.FirstTriangle, part.Triangles = whole.FirstTriangle+from, to-from
			if part.Triangles > 0 {
				g.Parts = append(g.Parts, part)
			}
		}
	}
	return must(mesh.New(g))
}

// subdivided returns a mesh with each edge in so many.
func subdivided(body *mesh.Mesh, count int) *mesh.Mesh {
	old := body.Geometry()
	g := mesh.Geometry{Joints: old.Joints, Binds: old.Binds, Landmarks: old.Landmarks, Parts: slices.Clone(old.Parts)}
	for i := range g.Parts {
		g.Parts[i].FirstTriangle *= count * count
		g.Parts[i].Triangles *= count * count
	}
	// A vertex is named by the old ones that it is the mean of, in rising order.
	numbers := map[[3]uint32]uint32{}
	for corners := range slices.Chunk(old.Indices, 3) {
		vertex := func(second, third int) uint32 {
			var name [3]uint32
			parents := name[:0]
			for corner, share := range [...]int{count - second - third, second, third} {
				parents = append(parents, slices.Repeat(corners[corner:corner+1], share)...)
			}
			slices.Sort(parents)
			if _, known := numbers[name]; !known {
				var sum, normal vec.Vec3
				for _, parent := range parents {
					sum, normal = sum.Add(old.Positions[parent]), normal.Add(old.Normals[parent])
				}
				numbers[name] = uint32(len(g.Positions))
				g.Positions, g.Normals = append(g.Positions, sum.Div(float32(count))), append(g.Normals, normal.UnitOr(vec.Vec3{Y: 1}))
				g.Influences = append(g.Influences, old.Influences[parents[count/2]])
			}
			return numbers[name]
		}
		for u := range count {
			for v := range count - u {
				g.Indices = append(g.Indices, vertex(u, v), vertex(u+1, v), vertex(u, v+1))
				if u+v < count-1 {
					g.Indices = append(g.Indices, vertex(u+1, v), vertex(u+1, v+1), vertex(u, v+1))
				}
			}
		}
	}
	return must(mesh.New(g))
}
