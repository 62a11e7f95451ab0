package viscera

import (
	"bytes"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/sim/vec"
)

func at(origin vec.Vec3) []vec.Affine {
	joint := vec.Identity()
	joint.Origin = origin
	return []vec.Affine{joint}
}

// hung returns three strands that hang from a joint at the wound, with both moved by an offset.
func hung(settings Settings, offset vec.Vec3, ground Ground) *Scene {
	scene, joints := NewScene(settings), at(wound.Add(offset))
	if err := scene.SetGround(ground); err != nil {
		panic(err)
	}
	scene.Spill(Spill{Origin: joints[0].Origin, Direction: vec.Vec3{Z: 1}, Count: 3, Seed: 5, Attached: true, JointTransform: joints[0]})
	scene.SetBody(joints, nil)
	return scene
}

func level(y float32) Ground { return Ground{Point: vec.Vec3{Y: y}, Normal: up} }

// stairs go down 17 cm every 25 cm along +Z, from 0.85 m at z = -0.5.
func stairs() Ground {
	g := Ground{Point: vec.Vec3{X: -2, Z: -2}, Columns: 161, Spacing: 0.025}
	for row := range g.Columns {
		for range g.Columns {
			g.Heights = append(g.Heights, 0.17*float32(11-row/10))
		}
	}
	return g
}

func ticksToRest(t *testing.T, scene *Scene) (ticks int) {
	t.Helper()
	for ; !scene.Asleep(); ticks++ {
		if ticks == 1200 {
			t.Fatal("the strands never came to rest")
		}
		scene.Step()
	}
	return ticks
}

func checkLiesOnGround(t *testing.T, scene *Scene) {
	t.Helper()
	lowest := float32(math.MaxFloat32)
	eachNode(scene, func(_ *Strand, _ int, node vec.Vec3) {
		above := node.Y - scene.GroundY(node)
		lowest = min(lowest, above)
		if above > 0.25 {
			t.Fatalf("a node rests %g m above the ground", above)
		}
	})
	if radius := scene.settings.Radius; lowest < 0.9*radius || lowest > 1.2*radius || scene.Stats().SegmentsTorn > 0 {
		t.Errorf("the lowest node is %g m above the ground, with %+v", lowest, scene.Stats())
	}
}

func TestStrandsComeToRestOnAnyGround(t *testing.T) {
	far := vec.Vec3{X: 5000, Y: 5000, Z: -5000}
	farStairs := stairs()
	farStairs.Point = farStairs.Point.Add(far)
	for name, scene := range map[string]*Scene{
		"cellar":     hung(wet(), vec.Vec3{Y: -7}, level(-7)),
		"slope":      hung(wet(), vec.Vec3{}, Ground{Normal: vec.Vec3{X: 0.35, Y: 1}}),
		"stairs":     hung(wet(), vec.Vec3{Y: 0.5}, stairs()),
		"far stairs": hung(wet(), far.Add(vec.Vec3{Y: 0.5}), farStairs),
	} {
		t.Run(name, func(t *testing.T) {
			t.Log(ticksToRest(t, scene), "ticks")
			checkLiesOnGround(t, scene)
		})
	}
}

func TestStrandsSlideDownAnIcySlope(t *testing.T) {
	settings := wet()
	settings.FloorFriction = 0
	scene := run(hung(settings, vec.Vec3{}, Ground{Normal: vec.Vec3{X: 0.35, Y: 1}}), 360)
	if root := scene.Strand(0).Nodes()[0]; root.X < 3 || root.Y-scene.GroundY(root) > 0.1 {
		t.Errorf("the strand is at %v", root)
	}
}

func TestRisingGroundLiftsAndThrowsNothing(t *testing.T) {
	scene := hung(wet(), vec.Vec3{}, level(0))
	ticksToRest(t, scene)
	for tick := range 90 {
		y := min(float32(tick)/30, 2)
		if tick >= 70 {
			y = 5
		}
		_ = scene.SetGround(level(y))
		// A pile that stops rising at 2 m/s may hop by v²/2g, which is 0.2 m.
		top := highest(run(scene, 1))
		if top > y+0.3 {
			t.Fatalf("on tick %d a node is %g m above the ground", tick, top-y)
		}
	}
	checkLiesOnGround(t, scene)
}

func TestSameGroundWakesNothing(t *testing.T) {
	scene := hung(wet(), vec.Vec3{}, level(0))
	ticksToRest(t, scene)
	_ = scene.SetGround(Ground{Point: vec.Vec3{X: 3}, Normal: vec.Vec3{Y: 2}})
	if !scene.Asleep() {
		t.Error("another point on the plane woke the scene")
	}
}

func TestInvalidGroundIsRefused(t *testing.T) {
	nan := float32(math.NaN())
	for cause, ground := range map[string]Ground{
		"finite":     {Point: vec.Vec3{Y: nan}, Normal: up},
		"upwards":    {Normal: down},
		"normal":     {Point: vec.Vec3{Y: 2}},
		"whole rows": {Heights: make([]float32, 5), Columns: 2, Spacing: 1},
		"spacing":    {Heights: make([]float32, 4), Columns: 2},
		"height 3":   {Heights: []float32{0, 0, 0, nan}, Columns: 2, Spacing: 1},
		"limit":      {Heights: make([]float32, 2*maxHeights), Columns: 2, Spacing: 1},
	} {
		scene := NewScene(wet())
		err := scene.SetGround(ground)
		if err == nil || !strings.Contains(err.Error(), cause) || scene.Internal(bridge.Key{}).SaveVersion() != 1 {
			t.Errorf("the error is %v, want %q", err, cause)
		}
	}
}

func TestFarStrandsMoveAsNearOnes(t *testing.T) {
	settings := wet()
	settings.FloatingOrigin = true
	far := vec.Vec3{X: 5000, Z: -5000}
	near, plain, distant := hung(settings, vec.Vec3{}, Ground{}), hung(wet(), vec.Vec3{}, Ground{}), hung(settings, far, Ground{})
	nearTicks, farTicks := ticksToRest(t, near), ticksToRest(t, distant)
	t.Log(nearTicks, "ticks near, and", farTicks, "far")
	if farTicks > nearTicks*3/2 {
		t.Error("the far pile is slow to rest")
	}
	checkLiesOnGround(t, distant)
	if !bytes.Equal(saved(run(plain, nearTicks)), saved(near)) {
		t.Error("a floating origin changed something near the world's")
	}
	var mesh Mesh
	distant.Tube(0, 6, &mesh)
	if mesh.Positions[0].Sub(far).Len() > 2 || distant.Strand(0).Link(0).Point.Sub(far).Len() > 2 {
		t.Errorf("the tube is at %v", mesh.Positions[0])
	}
}

func TestOriginFollowsAWalk(t *testing.T) {
	settings := wet()
	settings.FloatingOrigin, settings.HangSeconds = true, 0
	scene := hung(settings, vec.Vec3{}, Ground{})
	for tick := range 900 {
		scene.SetBody(at(wound.Add(vec.Vec3{X: float32(tick) / 20})), nil)
		scene.Step()
	}
	if first := scene.Strand(0); first.origin.X < 28 || first.origin != scene.Strand(2).origin || scene.Stats().SegmentsTorn > 0 {
		t.Errorf("the origin is %v, with %+v", first.origin, scene.Stats())
	}
}

func TestTeleportTakesWhatHangsAndLeavesTheRest(t *testing.T) {
	settings := wet()
	settings.HangSeconds = 0
	scene := hung(settings, vec.Vec3{}, Ground{})
	scene.AddStrand(vec.Vec3{X: 1, Y: 0.1}, vec.Vec3{X: 1}, 20, 0.045, 0.016)
	before := run(scene, 300).Stats()
	tip, loose := scene.Strand(0).Nodes()[31].Sub(wound), scene.Strand(3).Nodes()[9]

	turned := []vec.Affine{{X: vec.Vec3{Z: -1}, Y: up, Z: vec.Vec3{X: 1}, Origin: wound.Add(vec.Vec3{X: 5000, Y: -30})}}
	scene.Teleport(at(wound), turned)
	_ = scene.SetGround(level(-30))
	if now := scene.Strand(0).Nodes()[31]; now.Sub(turned[0].Point(tip)).Len() > 0.002 {
		t.Errorf("the hanging tip is at %v", now)
	}
	ticksToRest(t, scene)
	if now := scene.Strand(3).Nodes()[9]; now.Sub(loose).Len() > 0.05 {
		t.Errorf("the loose strand went from %v to %v", loose, now)
	}
	if after := scene.Stats(); after.LinksTorn != before.LinksTorn || after.SegmentsTorn > 0 {
		t.Errorf("%+v became %+v", before, after)
	}
}

func TestAnyJourneyIsSavedWholeAndStaysFinite(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawStory(t)
		s.settings.FloatingOrigin = rapid.Bool().Draw(t, "floating")
		straight, joints := NewScene(s.settings), at(wound)
		for _, edit := range s.edits {
			edit(straight)
			point := drawPoint(t, "place").Scale(dial(t, "distance", 0, 1, 5000))
			switch rapid.IntRange(0, 5).Draw(t, "change") {
			case 0:
				straight.Teleport(joints, at(point))
				joints = at(point)
			case 1:
				_ = straight.SetGround(Ground{Point: point, Normal: drawPoint(t, "normal")})
			case 2:
				_ = straight.SetGround(Ground{Point: point, Heights: []float32{0, 1, 0, 2, 0, 9}, Columns: 2, Spacing: dial(t, "spacing", 0, 1, 9)})
			case 3:
				_ = straight.SetGround(Ground{})
			}
			restored := NewScene(s.settings)
			if err := restored.UnmarshalBinary(saved(straight)); err != nil {
				t.Fatal(err)
			}
			if !bytes.Equal(saved(run(straight, 1)), saved(run(restored, 1))) || straight.Digest() != restored.Digest() {
				t.Fatal("the restored scene went another way")
			}
		}
	})
}
