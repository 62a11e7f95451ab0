package viscera

import (
	"math/rand/v2"
	"testing"

	"github.com/flaybench/flaybench/sim/vec"
)

func TestPileSettlesWithoutOverlapOrCreep(t *testing.T) {
	seeds := uint32(6)
	if testing.Short() {
		seeds = 1
	}
	for seed := range seeds {
		settings := wet()
		settings.Seed += seed
		scene := run(spilled(settings, 6), 600)
		overlap, strandsHigh := deepestOverlap(scene), (highest(scene)+settings.Radius)/(2*settings.Radius)
		t.Logf("seed %d: overlap %.3f radii, %.1f strands high", settings.Seed, overlap, strandsHigh)
		if overlap >= 0.1 || strandsHigh < 2 {
			t.Error("the strands should lie on one another")
		}
		if settled := scene.Digest(); !scene.Asleep() || run(scene, 120).Digest() != settled {
			t.Error("the pile still moves")
		}
	}
}

func TestUprightStrandFallsOver(t *testing.T) {
	settings := wet()
	settings.Curl = 0
	scene := NewScene(settings)
	scene.AddStrand(vec.Vec3{Y: 0.1}, up, 20, 0.045, 0.016)
	if top := highest(run(scene, 240)); top > 0.15 {
		t.Errorf("it still stands %g m high", top)
	}
}

func TestFallingStrandDoesNotTunnelThroughAForearm(t *testing.T) {
	forearm := vec.Capsule{A: vec.Vec3{Y: 1, Z: -0.2}, B: vec.Vec3{Y: 1, Z: 0.2}, Radius: 0.03}
	for substeps, height := range map[int]float32{1: 2, 2: 3, 4: 5} {
		settings := wet()
		settings.Substeps, settings.Curl, settings.DampingPerSecond, settings.StrandTearStrain = substeps, 0, 0.01, 100
		scene := NewScene(settings)
		// It arrives moving more than the forearm's width in a tick.
		scene.AddStrand(vec.Vec3{X: -0.45, Y: height}, vec.Vec3{X: 1}, 20, 0.045, 0.016)
		scene.SetBody(nil, []vec.Capsule{forearm})
		if top := highest(run(scene, 75)); top < forearm.A.Y {
			t.Errorf("with %d substeps it fell through, to %g m", substeps, top)
		}
	}
}

func TestFloorFrictionStopsASlide(t *testing.T) {
	slide := func(friction float32) float32 {
		settings := DefaultSettings()
		settings.Damping, settings.LaunchSpeed, settings.SpreadDegrees, settings.AnchorEvery = 0, 2, 0, 0
		settings.FloorFriction = friction
		scene := NewScene(settings)
		scene.Spill(Spill{Origin: vec.Vec3{Y: 0.03}, Direction: vec.Vec3{X: 1}, Count: 1})
		return run(scene, 60).Strand(0).Nodes()[0].X
	}
	// v²/2μg is 0.22 m.
	if icy, rough := slide(0), slide(0.5); icy < 1.9 || rough < 0.1 || rough > 0.4 {
		t.Errorf("it slid %g m without friction, and %g m with", icy, rough)
	}
}

func TestGridFindsEachOverlapOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	point := func(size float32) vec.Vec3 {
		return vec.Vec3{X: random.Float32(), Y: random.Float32(), Z: random.Float32()}.Scale(size)
	}
	var g grid
	for range 600 {
		low := point(1)
		g.boxes = append(g.boxes, box{low, low.Add(point(0.15))})
	}
	visits := map[[2]int32]int{}
	g.eachOverlap(func(first, second int32) { visits[[2]int32{first, second}]++ })
	for second, b := range g.boxes {
		for first, a := range g.boxes[:second] {
			count := visits[[2]int32{int32(first), int32(second)}]
			if count > 1 || count == 0 && a.overlaps(b) || count == 1 && !a.grown(0.01).overlaps(b) {
				t.Fatalf("%v and %v were visited %d times", a, b, count)
			}
		}
	}
}

func TestCurlAndViscosityKeepAboveAFloorWithoutFriction(t *testing.T) {
	settings := DefaultSettings()
	settings.Curl, settings.Viscosity, settings.AnchorEvery = 1, 1, 0
	scene := spilled(settings, 2)
	for range 90 {
		eachNode(run(scene, 1), func(strand *Strand, i int, node vec.Vec3) {
			if node.Y < strand.radius {
				t.Fatalf("node %d is at %v", i, node)
			}
		})
	}
}
