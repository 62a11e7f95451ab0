package viscera

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// wet has every option on, much as the built-in presets do.
func wet() Settings {
	s := DefaultSettings()
	s.Gravity, s.DampingPerSecond = 9.81, 1.2
	s.StretchCompliance, s.BendCompliance, s.LinkCompliance = 1e-6, 1e-3, 2e-5
	s.Curl, s.Viscosity = 0.6, 0.5
	s.TearStrain, s.StrandTearStrain, s.HangSeconds = 1.5, 3, 3
	s.Segments, s.SegmentLength, s.Radius, s.OpeningRadius = 31, 0.045, 0.016, 0.025
	s.Pour, s.LaunchSpeed, s.MesenteryLength, s.AnchorEvery = true, 1.3, 0.28, 6
	s.Collide, s.Friction, s.FloorFriction, s.RestSpeed = true, 0.5, 0.7, 0.02
	s.Look.Smooth, s.Look.Sheet, s.Look.Bulge, s.Look.Veins, s.Look.Wetness = true, true, 0.6, 0.8, 0.9
	return s
}

var wound = vec.Vec3{Y: 1.4}

// spilled returns a scene with a spill like that of the built-in script.
func spilled(settings Settings, strands int) *Scene {
	settings.MaxStrands = strands
	scene := NewScene(settings)
	scene.Spill(Spill{Origin: wound, Direction: vec.Vec3{X: 0.3, Y: 0.2, Z: 1}, Count: strands, Seed: settings.Seed})
	return scene
}

func run(scene *Scene, ticks int) *Scene {
	for range ticks {
		scene.Step()
	}
	return scene
}

func eachNode(scene *Scene, visit func(strand *Strand, i int, node vec.Vec3)) {
	for k := range scene.Len() {
		for i, node := range scene.Strand(k).Nodes() {
			visit(scene.Strand(k), i, node)
		}
	}
}

func highest(scene *Scene) (y float32) {
	eachNode(scene, func(_ *Strand, _ int, node vec.Vec3) { y = max(y, node.Y) })
	return y
}

// distanceToSegment shares no code with the collision that it checks.
func distanceToSegment(p, a, b vec.Vec3) float32 {
	span := b.Sub(a)
	return p.Sub(a.Lerp(b, exact.Saturate(p.Sub(a).Dot(span)/span.Dot(span)))).Len()
}

// deepestOverlap compares every two segments but neighbours, in radii.
func deepestOverlap(scene *Scene) (deepest float32) {
	eachNode(scene, func(a *Strand, i int, p vec.Vec3) {
		eachNode(scene, func(b *Strand, j int, q vec.Vec3) {
			if !has(a.whole(), i) || !has(b.whole(), j) || a == b && max(i-j, j-i) < 3 || p.Sub(q).Len() > 4*a.restLength {
				return
			}
			for k := range 11 {
				distance := distanceToSegment(p.Lerp(a.nodes[i+1], float32(k)/10), q, b.nodes[j+1])
				deepest = max(deepest, (a.radius+b.radius-distance)/a.radius)
			}
		})
	})
	return deepest
}
