package viscera

import (
	"fmt"
	"testing"

	"github.com/flaybench/flaybench/sim/vec"
)

const benchmarkTicks = 600

func stepWith(solve solver, scene *Scene) {
	if scene.startTick() {
		scene.workspace.step(solve, job{scenes: []*Scene{scene}})
	}
	scene.finishTick()
}

// BenchmarkStrands takes a spill of the reference model through ten seconds,
// on one core.
func BenchmarkStrands(b *testing.B) {
	for _, strands := range []int{6, 256} {
		for _, way := range []struct {
			name  string
			solve solver
		}{{"plain", solvePlainly}, {"fast", fastestSolver()}, {"portable", solveInGo}} {
			b.Run(fmt.Sprintf("%d/%s", strands, way.name), func(b *testing.B) {
				for b.Loop() {
					scene := spilled(DefaultSettings(), strands)
					for range benchmarkTicks {
						stepWith(way.solve, scene)
					}
				}
			})
		}
	}
}

// BenchmarkOptions takes six strands through ten seconds, with each option alone
// beside the reference model, and then with all of them.
func BenchmarkOptions(b *testing.B) {
	for _, option := range []struct {
		name string
		set  func(*Settings)
		body bool
	}{
		{name: "reference", set: func(*Settings) {}},
		{name: "damping_per_second", set: func(s *Settings) { s.DampingPerSecond = 1.2 }},
		{name: "hang_time", set: func(s *Settings) { s.HangSeconds = 10 }},
		{name: "pour", set: func(s *Settings) { s.Pour, s.LaunchSpeed = true, 1.3 }},
		{name: "curl", set: func(s *Settings) { s.Curl = 0.6 }},
		{name: "viscosity", set: func(s *Settings) { s.Viscosity = 0.5 }},
		{name: "floor_friction", set: func(s *Settings) { s.FloorFriction = 0.7 }},
		{name: "collide", set: func(s *Settings) { s.Collide, s.Friction = true, 0.5 }},
		{name: "body", set: func(*Settings) {}, body: true},
		{name: "all", set: func(s *Settings) { *s = wet() }, body: true},
		{name: "all_awake", set: func(s *Settings) { *s = wet(); s.RestSpeed = 0 }, body: true},
	} {
		b.Run(option.name, func(b *testing.B) {
			settings := DefaultSettings()
			option.set(&settings)
			for b.Loop() {
				scene := spilled(settings, 6)
				if option.body {
					scene.SetBody(nil, standingBody())
				}
				run(scene, benchmarkTicks)
			}
		})
	}
}

// standingBody is sixteen capsules, from the floor to behind the wound.
func standingBody() (capsules []vec.Capsule) {
	for i := range 16 {
		foot := vec.Vec3{X: float32(i%2)*0.2 - 0.1, Y: float32(i/2) * 0.22, Z: -0.08}
		capsules = append(capsules, vec.Capsule{A: foot, B: foot.Add(vec.Vec3{Y: 0.22}), Radius: 0.08})
	}
	return capsules
}

// BenchmarkCollidingTick is one tick of piles of eight strands that are kept awake.
func BenchmarkCollidingTick(b *testing.B) {
	for _, strands := range []int{8, 80, 800} {
		b.Run(fmt.Sprint(strands), func(b *testing.B) {
			settings := wet()
			settings.RestSpeed = 0
			scene := NewScene(settings)
			for pile := range strands / 8 {
				origin := wound.Add(vec.Vec3{X: float32(pile % 10 * 2), Z: float32(pile / 10 * 2)})
				scene.Spill(Spill{Origin: origin, Direction: down, Count: 8, Seed: uint32(pile)})
			}
			run(scene, 260)
			for b.Loop() {
				scene.Step()
			}
		})
	}
}

// BenchmarkCrowd is one tick of a hundred scenes of three strands, stepped one
// by one and as a batch. Vary GOMAXPROCS to see cores add up.
func BenchmarkCrowd(b *testing.B) {
	hanging := wet()
	hanging.HangSeconds, hanging.RestSpeed = 0, 0
	for i, settings := range []Settings{DefaultSettings(), hanging} {
		var scenes []*Scene
		for settings.Seed = 0; settings.Seed < 100; settings.Seed++ {
			scenes = append(scenes, run(spilled(settings, 3), 120))
		}
		for k, step := range []func(...*Scene){steppers()["alone"], new(Batch).Step} {
			b.Run([]string{"reference", "all"}[i]+"/"+[]string{"alone", "batch"}[k], func(b *testing.B) {
				for b.Loop() {
					step(scenes...)
				}
			})
		}
	}
}

func BenchmarkStateDigest(b *testing.B) {
	scene := spilled(DefaultSettings(), 256)
	for b.Loop() {
		scene.StateDigest()
	}
}

// BenchmarkMeshes builds one strand's smooth tube and sheet.
func BenchmarkMeshes(b *testing.B) {
	scene := run(spilled(wet(), 1), 90)
	var mesh Mesh
	for b.Loop() {
		scene.Tube(0, 12, &mesh)
		scene.Sheet(0, &mesh)
	}
}
