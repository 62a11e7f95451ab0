package sim_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/internal/liquid"
	"github.com/flaybench/flaybench/sim/internal/sever"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/vec"
)

// victim is a character under the realistic preset.
type victim struct {
	*sim.Actor
	t     *testing.T
	model *model.Model
}

func newVictim(t *testing.T, change func(*presets.Preset)) victim {
	t.Helper()
	return newVictimOf(t, modelFile{model.Guard, 1}, change)
}

type modelFile struct {
	path  string
	scale float32
}

// victimModels lets tests share what is fitted to each.
var victimModels = map[modelFile]*model.Model{}

func newVictimOf(t *testing.T, file modelFile, change func(*presets.Preset)) victim {
	t.Helper()
	v := victim{t: t}
	preset, err := presets.Load("realistic")
	v.check(err)
	if change != nil {
		change(preset)
	}
	if testing.Short() && preset.Character.AtlasSize > 0 {
		t.Skip("it needs an atlas")
	}
	if victimModels[file] == nil {
		victimModels[file], err = model.Load(t.Context(), file.path, model.Options{Scale: file.scale})
		v.check(err)
	}
	v.model = victimModels[file]
	v.Actor, err = sim.NewCharacter(preset, v.model.Mesh, nil)
	v.check(err)
	return v
}

func withoutAtlas(p *presets.Preset) { p.Character.AtlasSize = 0 }

func (v victim) check(err error) {
	v.t.Helper()
	if err != nil {
		v.t.Fatal(err)
	}
}

func (v victim) aim(at string, along float32) sim.RestBlow {
	v.t.Helper()
	blow, err := v.Aim(mesh.Aim{At: at, Along: along})
	v.check(err)
	return blow
}

func (v victim) rayAt(at string, along float32) vec.Ray {
	v.t.Helper()
	spot, path, err := v.Locate(mesh.Aim{At: at, Along: along})
	v.check(err)
	return vec.Ray{Origin: spot.Position.Sub(path), Direction: path}
}

func (v victim) weapon(name string) presets.Weapon {
	v.t.Helper()
	weapon, err := v.Preset().Weapon(name)
	v.check(err)
	return weapon
}

func (v victim) cuts() sever.Cuts { return v.Internal(bridge.Key{}).Severed().Cuts() }

func (v victim) run(ticks int) {
	for range ticks {
		v.Step()
	}
}

func (v victim) jointsOf(piece int) (names []string) {
	for _, joint := range v.Pieces()[piece].Joints {
		names = append(names, v.Mesh().Geometry().Joints[joint].Name)
	}
	return names
}

func TestACutTakesOnlyThePartThatWasStruck(t *testing.T) {
	v := newVictim(t, withoutAtlas)
	left, right, capsules := v.rayAt("shin_l", 0.5), v.rayAt("shin_r", 0.5), len(v.Colliders())
	v.check(v.Sever(v.aim("thigh_l", 0.5), false))
	v.Step()
	if !slices.ContainsFunc(v.Events(), func(e sim.Event) bool { return e.Kind == sim.Severed && e.Index == 0 }) {
		t.Errorf("the events are %v", v.Events())
	}
	v.run(300)
	if _, met := v.Pick(left); met {
		t.Error("a shot lands where the shin used to be")
	}
	if _, met := v.Pick(right); !met {
		t.Error("the other shin is gone too")
	}
	if _, err := v.Aim(mesh.Aim{At: "shin_l", Along: 0.5}); !errors.Is(err, sim.ErrCutOff) {
		t.Error("the shin can still be aimed at")
	}
	joints := strings.Join(v.jointsOf(0), " ")
	if !strings.Contains(joints, "foot.L") || strings.Contains(joints, ".R") || len(v.Colliders()) >= capsules {
		t.Errorf("the piece has the joints %s, and %d of %d capsules are left", joints, len(v.Colliders()), capsules)
	}
	if p := v.Pieces()[0]; !p.AtRest || p.WorldCenter().Y < 0.02 || p.WorldCenter().Y > 0.15 || p.MassKG < 5 || p.MassKG > 14 {
		t.Errorf("a leg of %g kg lies at %v; at rest: %t", p.MassKG, p.WorldCenter(), p.AtRest)
	}
}

// blowsToSever strikes a healed body in one place until a part comes off, and gives up at 7.
func (v victim) blowsToSever(aim mesh.Aim, weapon string) (blows int) {
	v.t.Helper()
	v.Reset()
	blow, err := v.Aim(aim)
	v.check(err)
	for blows = 1; blows < 7; blows++ {
		impact, err := v.Strike(blow, v.weapon(weapon))
		v.check(err)
		if impact.Severed {
			break
		}
	}
	return blows
}

func TestBoneHoldsAgainstTheBlowThatIsSaidToBareIt(t *testing.T) {
	v := newVictim(t, nil)
	axe, blow := v.weapon("axe"), v.aim("forearm_l", 0.37)
	for axe.DepthMM = 10; axe.DepthMM < 40; axe.DepthMM++ {
		v.Reset()
		for range 2 {
			impact, err := v.Strike(blow, axe)
			v.check(err)
			if impact.BoneReached && impact.Severed {
				t.Errorf("one blow %g mm deep does both", axe.DepthMM)
			}
		}
	}
}

func TestWeaponsTakeAForearm(t *testing.T) {
	v := newVictim(t, nil)
	for weapon, want := range map[string][2]int{"sword": {1, 1}, "axe": {2, 4}, "pistol": {5, 7}, "club": {7, 7}} {
		blows := v.blowsToSever(mesh.Aim{At: "forearm_l", Along: 0.5}, weapon)
		if blows < want[0] || blows > want[1] || blows < 7 && v.Pieces()[0].Torn != (weapon != "sword") {
			t.Errorf("%s: it took %d blows, not %v", weapon, blows, want)
		}
	}
}

func TestASweepCutsEachPartThatItCrossesAlongItsPlane(t *testing.T) {
	v := newVictim(t, nil)
	eye := vec.Vec3{Y: 0.3, Z: 2}
	from, to := vec.Vec3{X: -0.3, Y: 0.25}.Sub(eye), vec.Vec3{X: 0.3, Y: 0.35}.Sub(eye)
	v.Slash(vec.Ray{Origin: eye, Direction: from}, vec.Ray{Origin: eye, Direction: to}, v.weapon("sword"))
	if len(v.Pieces()) != 2 {
		t.Fatalf("there are %d pieces", len(v.Pieces()))
	}
	for _, cut := range v.cuts() {
		if cosine := cut.Normal.Dot(to.Cross(from).UnitOr(vec.Vec3{})); cosine*cosine < 0.995 {
			t.Errorf("the normal of a cut is %v", cut.Normal)
		}
	}
}

func TestAPieceCanBeShotCutAgainAndPlaced(t *testing.T) {
	v := newVictim(t, nil)
	v.check(v.Sever(v.aim("thigh_l", 0.4), false))
	far := vec.Identity()
	far.Origin = vec.Vec3{X: 10, Y: 3}
	v.check(v.PlacePiece(0, far))
	v.run(5)
	ray := vec.Ray{Origin: v.Pieces()[0].WorldCenter().Add(vec.Vec3{Z: 1}), Direction: vec.Vec3{Z: -1}}
	if impact := v.Shoot(ray, v.weapon("rifle")); !impact.Landed || impact.Position.X < 9 || v.Canvas().WoundedMM2() == 0 {
		t.Fatalf("the shot did %+v", impact)
	}
	whole := v.Pieces()[0].MassKG
	blow, _ := v.RestShot(ray)
	v.check(v.Sever(blow, true))
	v.run(5)
	first, second := v.Pieces()[0], v.Pieces()[1]
	if sum := first.MassKG + second.MassKG; sum < 0.9*whole || sum > 1.1*whole || first.Transform != far || second.WorldCenter().X < 9 {
		t.Errorf("%g kg became %g kg at %v and %g kg at %v", whole, first.MassKG, first.WorldCenter(), second.MassKG, second.WorldCenter())
	}
	far.X.X = 2
	if v.PlacePiece(0, far) == nil || v.PlacePiece(2, vec.Identity()) == nil {
		t.Error("a piece was stretched, or one that doesn't exist was placed")
	}
}

func TestCutsAreSavedAndSent(t *testing.T) {
	v, restored, remote := newVictim(t, withoutAtlas), newVictim(t, withoutAtlas), newVictim(t, withoutAtlas)
	whole := v.Digest()
	v.check(v.Sever(v.aim("neck", 0.5), true))
	v.check(v.Sever(v.aim("belly", 0.5), false))
	if v.Guts().Len() == 0 || v.Digest() == whole {
		t.Error("a cut through the waist lets out no guts, or is not in the digest")
	}
	saved, _ := v.MarshalBinary()
	v.check(restored.UnmarshalBinary(saved))
	for _, piece := range v.Pieces() {
		var blow sim.RestBlow
		sent, _ := piece.Blow.AppendBinary(nil)
		v.check(blow.UnmarshalBinary(sent))
		v.check(remote.Sever(blow, piece.Torn))
	}
	for _, actor := range []victim{v, restored, remote} {
		actor.run(40)
		if actor.Digest() != v.Digest() {
			t.Error("the digests differ")
		}
	}
	if v.Reset(); v.Digest() != whole || len(v.Pieces()) > 0 {
		t.Error("a reset leaves cuts")
	}
}

func TestACutThatCannotBeMadeChangesNothing(t *testing.T) {
	v := newVictim(t, func(p *presets.Preset) { p.Character.AtlasSize, p.Sever.MaxPieces = 0, 2 })
	refuse := func(blow sim.RestBlow, cause string) {
		t.Helper()
		before, _ := v.MarshalBinary()
		err := v.Sever(blow, false)
		if after, _ := v.MarshalBinary(); err == nil || !strings.Contains(err.Error(), cause) || !bytes.Equal(before, after) {
			t.Errorf("got %v, want %q and no change", err, cause)
		}
	}
	lengthwise, _ := v.Aim(mesh.Aim{At: "thigh_l", Along: 0.5, SlashDegrees: 90})
	refuse(lengthwise, "along the part")
	refuse(sim.RestBlow{}, "invalid blow")
	blow := v.aim("forearm_l", 0.5)
	v.check(v.Sever(blow, false))
	refuse(blow, "the cut")
	v.check(v.Sever(v.aim("neck", 0.5), false))
	refuse(v.aim("shin_l", 0.5), "sever.max_pieces")
}

func TestAPresetMayAllowAsManyPiecesAsABodyHolds(t *testing.T) {
	preset := presets.Default()
	for _, count := range []int{sever.MaxPieces, sever.MaxPieces + 1} {
		preset.Sever.MaxPieces = count
		if err := preset.Validate(); (err == nil) != (count == sever.MaxPieces) {
			t.Errorf("%d pieces give %v", count, err)
		}
	}
}

func TestAStumpSpurtsAndItsPieceBleedsWhereItLies(t *testing.T) {
	v := newVictim(t, nil)
	v.check(v.Sever(v.aim("forearm_l", 0.5), false))
	far := vec.Identity()
	far.Origin = vec.Vec3{X: 20, Y: 1}
	v.check(v.PlacePiece(0, far))
	v.run(240)
	var near, away int
	var view liquid.View
	v.Internal(bridge.Key{}).Blood().Show(&view)
	for _, stain := range view.Stains {
		if stain.Volume > 0 && stain.Center.X > 19 {
			away++
		} else if stain.Volume > 0 {
			near++
		}
	}
	if near < 10 || away == 0 {
		t.Errorf("%d stains lie by the body, and %d under the piece", near, away)
	}
}

// The suite runs on each processor that it can emulate.
func TestCutsGiveTheSameBitsEverywhere(t *testing.T) {
	v := newVictim(t, func(p *presets.Preset) { p.Character.AtlasSize, p.Sever.SpillCount = 0, 0 })
	v.check(v.Sever(v.aim("upper_arm_r", 0.6), true))
	v.run(120)
	if got := v.Pieces()[0].WorldCenter(); got != (vec.Vec3{X: -0.35493565, Y: 0.061936807, Z: -0.7656797}) {
		t.Errorf("the arm lies at %#v", got)
	}
}
