package sim_test

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/internal/liquid"
	"github.com/flaybench/flaybench/sim/internal/terrain"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// eachCharacter runs a test on the guard, and on the real people that are at hand.
func eachCharacter(t *testing.T, change func(*presets.Preset), test func(v victim)) {
	t.Helper()
	t.Run("guard", func(t *testing.T) { test(newVictim(t, change)) })
	for _, file := range []modelFile{
		{"$FLAYBENCH_CHARACTERS/human-male.glb", 1}, {"$FLAYBENCH_MODELS/CesiumMan.glb", 1}, {knight, knightScale},
	} {
		t.Run(filepath.Base(file.path), func(t *testing.T) { test(newRealVictim(t, file, change)) })
	}
}

// At this scale the Knight's arms are about as thick as a man's.
const knight, knightScale = "$FLAYBENCH_MODELS/Knight.glb", 0.35

// newRealVictim takes a path whose first element is a variable.
func newRealVictim(t *testing.T, file modelFile, change func(*presets.Preset)) victim {
	t.Helper()
	if folder := filepath.Dir(file.path); os.ExpandEnv(folder) == "" || testing.Short() {
		t.Skip("it needs " + folder)
	}
	file.path = os.ExpandEnv(file.path)
	return newVictimOf(t, file, change)
}

// placeAway puts the first piece high up and far from all else.
func (v victim) placeAway() vec.Affine {
	v.t.Helper()
	far := v.Pieces()[0].Transform
	far.Origin = far.Origin.Add(vec.Vec3{X: 20, Y: 1})
	v.check(v.PlacePiece(0, far))
	return far
}

// rayInto returns one that meets the middle of the first cut's stump or piece head on, while the body is at rest.
func (v victim) rayInto(beyond bool) vec.Ray {
	cut, piece := v.cuts()[0], v.Internal(bridge.Key{}).Severed().Pieces()[0]
	joint, inwards := v.Pose().Joints[cut.Joint], cut.Normal.Neg()
	if beyond {
		joint, inwards = piece.Transform.Mul(piece.Pose.Joints[cut.Joint]), cut.Normal
	}
	fromRest, _ := v.Mesh().RestPose().Joints[cut.Joint].Inverse()
	move := joint.Mul(fromRest)
	return vec.Ray{Origin: move.Point(cut.Center.Sub(inwards.Scale(0.01))), Direction: move.Direction(inwards)}
}

func TestAShotStopsAtAFace(t *testing.T) {
	eachCharacter(t, withoutAtlas, func(v victim) {
		for _, at := range []string{"forearm_l", "upper_arm_r", "belly"} {
			v.Reset()
			v.check(v.Sever(v.aim(at, 0.5), at == "upper_arm_r"))
			v.placeAway()
			for piece, ray := range []vec.Ray{v.rayInto(false), v.rayInto(true)} {
				impact := v.Shoot(ray, v.weapon("rifle"))
				way := impact.Position.Sub(ray.Origin).Len()
				onItsSide := impact.OnPiece == (piece > 0) && impact.Piece == 0
				if way < 0.009 || way > 0.011 || impact.Normal.Dot(ray.Direction) > -0.99 || !onItsSide || impact.Kind != mesh.Flesh {
					v.t.Errorf("a shot at side %d of the %s did %+v after %g m", piece, at, impact, way)
				}
			}
		}
	})
}

func TestAShotThatLeavesByAFaceMakesNoExitWound(t *testing.T) {
	for _, sent := range []bool{false, true} {
		v := newVictim(t, withoutAtlas)
		v.check(v.Sever(v.aim("thigh_l", 0.5), false))
		v.placeAway()
		// It enters the stump from outside, and goes on down to the other leg.
		center, path := v.cuts()[0].Center, vec.Vec3{X: -0.8, Y: -0.6}
		ray, before := vec.Ray{Origin: center.Sub(path.Scale(0.12)), Direction: path}, len(v.Masks().Masks())
		if sent {
			blow, _ := v.RestShot(ray)
			_, err := v.Strike(blow, v.weapon("rifle"))
			v.check(err)
		} else {
			v.Shoot(ray, v.weapon("rifle"))
		}
		if added := v.Masks().Masks()[before:]; len(added) != 1 || added[0].RestCenter.X < center.X {
			t.Errorf("sent %v: it leaves the masks %+v", sent, added)
		}
	}
}

func TestAShotAtAFaceDrawsBloodPushesAndCanBeSent(t *testing.T) {
	v, remote, whole := newVictim(t, nil), newVictim(t, nil), newVictim(t, withoutAtlas)
	for _, actor := range []victim{v, remote} {
		actor.check(actor.Sever(actor.aim("thigh_l", 0.5), false))
		actor.run(200)
	}
	ray, shed := v.rayInto(true), v.BloodStats().ShedML
	blow, _ := v.RestShot(ray)
	impact := v.Shoot(ray, v.weapon("rifle"))
	if impact.Push.Dot(ray.Direction) <= 0 || v.Pieces()[0].AtRest || v.BloodStats().ShedML <= shed || v.Canvas().WoundedMM2() > 0 {
		t.Errorf("the shot did %+v, and drew %g ml", impact, v.BloodStats().ShedML-shed)
	}
	sent, _ := blow.AppendBinary(nil)
	v.check(blow.UnmarshalBinary(sent))
	again, err := remote.Strike(blow, v.weapon("rifle"))
	v.check(err)
	v.run(20)
	remote.run(20)
	if again != impact || remote.Digest() != v.Digest() {
		t.Errorf("on the other machine it did %+v", again)
	}
	if _, err := whole.Strike(blow, v.weapon("rifle")); err == nil || !strings.Contains(err.Error(), "hasn't been made") {
		t.Errorf("on a whole body it gives %v", err)
	}
	if err := v.Sever(blow, false); err == nil || !strings.Contains(err.Error(), "face") {
		t.Errorf("as a cut it gives %v", err)
	}
}

func TestAFaceGoesWithTheNextPiece(t *testing.T) {
	v := newVictim(t, withoutAtlas)
	v.check(v.Sever(v.aim("shin_l", 0.5), false))
	v.placeAway()
	ray := v.rayInto(false)
	v.check(v.Sever(v.aim("thigh_l", 0.5), false))
	if impact := v.Shoot(ray, v.weapon("rifle")); impact.Piece != 1 || impact.Position.Sub(ray.Origin).Len() > 0.011 {
		t.Errorf("the shot did %+v", impact)
	}
}

func TestABlowMarksOnlyTheSideOfACutThatItStrikes(t *testing.T) {
	v := newVictim(t, nil)
	blows := []sim.RestBlow{v.aim("upper_arm_l", 0.56), v.aim("upper_arm_l", 0.64)}
	for owner, blow := range blows {
		v.Reset()
		v.check(v.Sever(v.aim("upper_arm_l", 0.6), false))
		for _, weapon := range []string{"shotgun", "club", "axe"} {
			_, err := v.Strike(blow, v.weapon(weapon))
			v.check(err)
		}
		var marked [2]int
		atlas, cut := v.Atlas(), v.cuts()[0]
		for texel := range atlas.Size() * atlas.Size() {
			if depthMM, _, _ := v.Canvas().At(texel%atlas.Size(), texel/atlas.Size()); depthMM > 0 {
				point, _ := atlas.Locate(texel)
				marked[v.cuts().OwnerAt(atlas.Triangle(texel), point)]++
			}
		}
		if marked[owner] < 100 || marked[1-owner] > 0 {
			t.Errorf("blows on side %d wound %v texels", owner, marked)
		}
		for _, mask := range v.Masks().Masks()[1:] {
			if height := cut.Height(mask.RestCenter); mask.Radius > 1.1*max(height, -height) {
				t.Errorf("a mask of %g m lies %g m from the cut", mask.Radius, height)
			}
		}
	}
}

// rootOf returns where a strand hangs from.
func (v victim) rootOf(strand int) vec.Vec3 { return v.Guts().Strand(strand).Link(0).Point }

func TestGutsGoWithThePartThatTheyHangFrom(t *testing.T) {
	v := newVictim(t, func(p *presets.Preset) { p.Character.AtlasSize, p.Sever.SpillCount = 0, 1 })
	spillAt := func(at string, along float32) {
		spot, _, err := v.Locate(mesh.Aim{At: at, Along: along})
		v.check(err)
		v.Spill(spot.Spill(1, 0))
	}
	spillAt("belly", 0.2)
	spillAt("belly", 0.8)
	spillAt("chest", 0.6)
	v.run(5)
	neck := v.aim("neck", 0.5)
	v.check(v.Sever(v.aim("belly", 0.5), false))
	toPiece, _ := v.Pieces()[0].Transform.Inverse()
	roots := []vec.Vec3{v.rootOf(0), toPiece.Point(v.rootOf(1)), toPiece.Point(v.rootOf(2)), v.rootOf(3)}
	v.run(10)
	v.check(v.Sever(neck, false))
	v.check(v.Teleport(v.Pose()))
	saved, _ := v.MarshalBinary()
	v.Reset()
	v.check(v.UnmarshalBinary(saved))
	v.run(10)

	fallen := v.Pieces()[0].Transform
	for strand, want := range []vec.Vec3{roots[0], fallen.Point(roots[1]), fallen.Point(roots[2]), roots[3]} {
		if off := v.rootOf(strand).Sub(want).Len(); off > 0.002 {
			t.Errorf("strand %d hangs %g m from its wound", strand, off)
		}
	}

	// So do those that a game spills from a shot at the piece.
	far := v.placeAway()
	impact := v.Shoot(vec.Ray{Origin: v.Pieces()[0].WorldCenter().Add(vec.Vec3{X: 1}), Direction: vec.Vec3{X: -1}}, v.weapon("pistol"))
	v.Spill(impact.Spill(1, 0))
	before := v.rootOf(4)
	far.Origin.Y += 0.05
	v.check(v.PlacePiece(0, far))
	v.Step()
	if rise := v.rootOf(4).Y - before.Y; rise < 0.049 || rise > 0.051 {
		t.Errorf("its wound rose by 0.05 m, and a strand's root by %g m", rise)
	}
}

func TestNoBloodComesFromBetweenAStumpAndItsPiece(t *testing.T) {
	v := newVictim(t, nil)
	for _, weapon := range []string{"sword", "axe", "rifle"} {
		v.Reset()
		blow := v.aim("forearm_l", 0.5)
		_, err := v.Strike(blow, v.weapon(weapon))
		v.check(err)
		if len(v.Pieces()) == 0 {
			v.check(v.Sever(blow, true))
		}
		v.placeAway()
		var view liquid.View
		for range 120 {
			v.Step()
			v.Internal(bridge.Key{}).Blood().Show(&view)
			for _, drop := range view.Drops {
				if drop.Center.X > 5 && drop.Center.X < 15 {
					t.Fatalf("after the %s a drop flies at %v", weapon, drop.Center)
				}
			}
		}
	}
}

func TestAPieceClearsTheStumpThatItStoodOn(t *testing.T) {
	test := func(v victim) {
		for _, at := range []string{"belly", "neck"} {
			v.Reset()
			v.check(v.Sever(v.aim(at, 0.5), false))
			ray := v.rayInto(false)
			v.run(60)
			apart := v.Pieces()[0].WorldCenter().Sub(ray.Origin)
			apart.Y = 0
			if radius := v.cuts()[0].Radius; apart.Len() < 2.5*radius {
				v.t.Errorf("the %s is %g m in radius, and its piece only %g m away", at, radius, apart.Len())
			}
		}
	}
	eachCharacter(t, withoutAtlas, test)
	t.Run("a giant", func(t *testing.T) { test(newRealVictim(t, modelFile{knight, 1}, withoutAtlas)) })
}

func TestWhatAPartHoldsOrWearsGoesWithIt(t *testing.T) {
	expect := func(v victim, at string, goes, stays []string) {
		v.Reset()
		v.check(v.Sever(v.aim(at, 0.5), false))
		for _, node := range slices.Concat(goes, stays) {
			part := v.Mesh().Parts()[slices.IndexFunc(v.Mesh().Parts(), func(p mesh.Part) bool { return p.Node == node })]
			taken := 0
			for i := range part.Triangles {
				taken += v.cuts().Owner(part.FirstTriangle+i, [3]float32{1})
			}
			// The rim of a helmet may be cut through.
			if slices.Contains(goes, node) && 5*taken < 4*part.Triangles || slices.Contains(stays, node) && taken > 0 {
				v.t.Errorf("a cut through the %s takes %d of the %d triangles of %s", at, taken, part.Triangles, node)
			}
		}
	}
	guard := newVictim(t, withoutAtlas)
	expect(guard, "forearm_r", []string{"Sword"}, []string{"Helmet"})
	expect(guard, "neck", []string{"Helmet"}, []string{"Sword"})
	t.Run("Knight", func(t *testing.T) {
		v := newRealVictim(t, modelFile{knight, knightScale}, withoutAtlas)
		expect(v, "forearm_r", []string{"1H_Sword", "2H_Sword"}, []string{"Round_Shield", "Knight_Helmet"})
		expect(v, "upper_arm_l", []string{"Round_Shield"}, []string{"1H_Sword", "Knight_Cape"})
		expect(v, "neck", []string{"Knight_Helmet"}, []string{"1H_Sword", "Round_Shield"})
	})
}

func TestTheSameBlowsMakeTheSameCutsInAnyPose(t *testing.T) {
	eachCharacter(t, nil, func(v victim) {
		remote := v
		var err error
		remote.Actor, err = sim.NewCharacter(v.Preset(), v.model.Mesh, nil)
		v.check(err)
		var pose mesh.Pose
		var clip *mesh.Clip
		if len(v.model.Clips) > 0 {
			clip = &v.model.Clips[0]
		}
		turned := vec.Affine{X: vec.Vec3{Z: -1}, Y: vec.Vec3{Y: 1}, Z: vec.Vec3{X: 1}, Origin: vec.Vec3{X: 7}}
		v.model.Mesh.Animate(clip, 0.4, turned, &pose)
		v.check(remote.SetPose(pose))
		// The axe takes the arm, which is then shot, and cut again.
		arm, forearm := v.aim("upper_arm_l", 0.7), v.aim("forearm_l", 0.5)
		for i, weapon := range []string{"axe", "axe", "axe", "sword", "rifle", "sword"} {
			blow := arm
			if i > 3 {
				blow = forearm
			}
			for _, actor := range []victim{v, remote} {
				_, err = actor.Strike(blow, v.weapon(weapon))
				v.check(err)
			}
			remote.run(3)
		}
		if len(v.cuts()) != 2 || v.Pieces()[1].Parent != 0 || !reflect.DeepEqual(v.cuts(), remote.cuts()) {
			v.t.Errorf("there are %d and %d cuts, or they differ", len(v.cuts()), len(remote.cuts()))
		}
		if v.Canvas().Digest() != remote.Canvas().Digest() {
			v.t.Error("the wounds differ")
		}
	})
}

func TestAWaistLetsOutGuts(t *testing.T) {
	eachCharacter(t, withoutAtlas, func(v victim) {
		v.check(v.Sever(v.aim("neck", 0.5), false))
		before := v.Guts().Len()
		v.check(v.Sever(v.aim("belly", 0.5), false))
		if before != 0 || v.Guts().Len() != v.Preset().Sever.SpillCount {
			v.t.Errorf("the neck lets out %d strands, and the waist %d", before, v.Guts().Len()-before)
		}
	})
}

func TestGutsHangOverTheLipOfAWaist(t *testing.T) {
	eachCharacter(t, withoutAtlas, func(v victim) {
		v.check(v.Sever(v.aim("belly", 0.5), false))
		cut, nearest := v.cuts()[0], float32(1)
		root := v.rootOf(0)
		for from, to := range cut.Edge() {
			line := terrain.NewLine(from.Point, to)
			nearest = min(nearest, line.Nearest(root).Sub(root).Len())
		}
		if nearest > 0.035 || cut.Height(root) <= 0 || root.Sub(cut.Center).Dot(v.Mesh().Facing()) <= 0 {
			v.t.Errorf("they hang from %v, %g m from the edge of a cut at %v", root, nearest, cut.Center)
		}
	})
}

func TestABeastsGutsHangFromItsUnderside(t *testing.T) {
	v := newRealVictim(t, modelFile{"$FLAYBENCH_MODELS/Fox.glb", 0.01}, withoutAtlas)
	for _, lean := range []float32{-0.3, 0, 0.3} {
		v.Reset()
		blow := v.aim("belly", 0.5)
		blow.Direction, blow.Blade = vec.Vec3{X: 1}, vec.Vec3{Y: 1, Z: lean}
		v.check(v.Sever(blow, false))
		if cut, root := v.cuts()[0], v.rootOf(0); root.Y > cut.Center.Y-0.5*cut.Radius {
			t.Errorf("they hang from %v, of a cut at %v that leans by %g", root, cut.Center, lean)
		}
	}
}

func TestAnAxeTakesAForearmInTwoToFourBlowsAndOnePistolShotNone(t *testing.T) {
	eachCharacter(t, nil, func(v victim) {
		for _, aim := range []mesh.Aim{{Along: 0.3}, {Along: 0.5, AroundDegrees: 90}, {Along: 0.7, AroundDegrees: 200}} {
			aim.At = "forearm_l"
			axe, pistol := v.blowsToSever(aim, "axe"), v.blowsToSever(aim, "pistol")
			if axe < 2 || axe > 4 || pistol < 2 {
				v.t.Errorf("at %+v it takes %d blows of the axe, and %d shots", aim, axe, pistol)
			}
		}
	})
}
