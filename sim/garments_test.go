package sim_test

import (
	"context"
	"math"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// The parts of the case "sleeve". Its shirt ends at a height of 1.5 m.
const sleeveBody, sleeveShirt = 0, 1

var (
	theShot  = presets.Weapon{Wound: flay.Wound{RadiusMM: 30, DepthMM: 10}}
	theGuard = sync.OnceValue(func() *model.Model { return must(model.Load(context.Background(), model.Guard, model.Options{})) })
	sleeve   = sync.OnceValue(func() *model.Model { return loadCase("sleeve") })
)

func inSleeve(kinds map[string]mesh.Kind) *sim.Actor {
	return must(sim.NewCharacter(withParts(), must(sleeve().Mesh.WithKinds(kinds)), nil))
}

func dressedGuard(t *testing.T) *sim.Actor {
	t.Helper()
	if testing.Short() {
		t.Skip("the guard takes a while to fit")
	}
	return must(sim.NewCharacter(withParts(), theGuard().Mesh, nil))
}

func strikeWith(actor *sim.Actor, aim mesh.Aim, weapon string) sim.Impact {
	return must(actor.Strike(must(actor.Aim(aim)), must(actor.Preset().Weapon(weapon))))
}

// holedTexels returns where the shirt has holes, in the rest pose.
func holedTexels(actor *sim.Actor) (points []vec.Vec3) {
	atlas := actor.Atlas()
	for texel := range atlas.Size() * atlas.Size() {
		if atlas.AreaMM2(texel) == 0 || actor.Mesh().TrianglePart(atlas.Triangle(texel)) != sleeveShirt {
			continue
		}
		if actor.Canvas().Internal(bridge.Key{}).GarmentLeftMM(texel%atlas.Size(), texel/atlas.Size()) == 0 {
			point, _ := atlas.Locate(texel)
			points = append(points, point)
		}
	}
	return points
}

// farthestFrom returns how far, seen from the front, any point below a height lies from all of some others.
func farthestFrom(points, others []vec.Vec3, below float32) (farthest float32) {
	for _, point := range points {
		nearest := float32(1)
		for _, other := range others {
			nearest = min(nearest, vec.Vec2{X: point.X - other.X, Y: point.Y - other.Y}.Len())
		}
		if point.Y < below {
			farthest = max(farthest, nearest)
		}
	}
	return farthest
}

func TestAShotHolesAShirtAndWoundsTheBodyUnderIt(t *testing.T) {
	bare, dressed := inSleeve(map[string]mesh.Kind{"Shirt": mesh.Passable}), inSleeve(nil)
	onSkin, onShirt := bare.Shoot(fromFront(0.005, 1.21), theShot), dressed.Shoot(fromFront(0.005, 1.21), theShot)
	if onShirt.Kind != mesh.Cloth || onShirt.Part != sleeveShirt || onShirt.DeepestLayer != onSkin.DeepestLayer {
		t.Errorf("it gives %+v", onShirt)
	}
	if share := dressed.Canvas().WoundedMM2() / bare.Canvas().WoundedMM2(); math.Abs(share-1) > 0.08 {
		t.Errorf("the wound has %.2f of the area that it has on bare skin", share)
	}
	if holes, wounds := holedTexels(dressed), woundedTexels(dressed, sleeveShirt); len(holes) == 0 || len(wounds) > 0 {
		t.Errorf("the shirt has %d texels of hole, and %d of wound", len(holes), len(wounds))
	}
}

func TestEveryWoundLiesUnderItsHole(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"pistol", "shotgun", "knife", "axe", "drawn"} {
		// The last two lie across the hem, with their middles on the shirt and on the skin.
		for _, height := range []float32{1.2, 1.492, 1.508} {
			if testing.Short() && height != 1.492 {
				continue
			}
			actor, x := inSleeve(nil), 0.06*random.Float32()-0.03
			if name == "drawn" {
				actor.Slash(fromFront(x-0.05, height-0.05), fromFront(x+0.05, height+0.05), must(actor.Preset().Weapon("knife")))
			} else {
				actor.Shoot(fromFront(x, height), must(actor.Preset().Weapon(name)))
			}
			wounds, holes := woundedTexels(actor, sleeveBody), holedTexels(actor)
			covered, stray := farthestFrom(wounds, holes, 1.497), farthestFrom(holes, wounds, 2)
			if len(wounds) == 0 || covered > 0.004 || stray > 0.012 {
				t.Errorf("%s at %g: of %d texels, one lies %g m from a hole, and a hole %g m from all", name, height, len(wounds), covered, stray)
			}
		}
	}
}

func TestABlastAcrossAHemIsOneWound(t *testing.T) {
	bare := inSleeve(map[string]mesh.Kind{"Shirt": mesh.Passable})
	bare.Shoot(fromFront(0, 1.49), theShot)
	for _, height := range []float32{1.49, 1.51} {
		actor := inSleeve(nil)
		actor.Shoot(fromFront(0, height), theShot)
		if share := actor.Canvas().WoundedMM2() / bare.Canvas().WoundedMM2(); math.Abs(share-1) > 0.2 {
			t.Errorf("at %g it has %.2f of the area that it has on bare skin", height, share)
		}
	}
}

func TestArmorShieldsOnlyWhatItCovers(t *testing.T) {
	actor := inSleeve(map[string]mesh.Kind{"Shirt": mesh.Armor})
	actor.Shoot(fromFront(0, 1.505), presets.Weapon{Wound: flay.Wound{RadiusMM: 30, DepthMM: 6}})
	wounds := woundedTexels(actor, sleeveBody)
	for _, point := range wounds {
		if point.Y < 1.494 {
			t.Fatalf("the body is wounded at %v", point)
		}
	}
	if len(wounds) < 50 {
		t.Errorf("only %d texels are wounded above the plate", len(wounds))
	}
}

func TestAHelmetStopsTheFirstPistolShotAndWearsThrough(t *testing.T) {
	for _, around := range []float32{0, 70, 180, 250} {
		actor, aim := dressedGuard(t), mesh.Aim{At: "head", Along: 0.9, AroundDegrees: around}
		first := strikeWith(actor, aim, "pistol")
		if first.Kind != mesh.Armor || first.DepthMM != 0 || first.DeepestLayer != tissue.Skin || actor.Canvas().WoundedMM2() != 0 {
			t.Errorf("at %g° the first shot gives %+v", around, first)
		}
		if len(actor.Masks().Masks()) > 0 || actor.Digest() == dressedGuard(t).Digest() {
			t.Errorf("at %g° it must leave a dent, and no gore", around)
		}
		shots := 2
		for shots < 7 && strikeWith(actor, aim, "pistol").DepthMM == 0 {
			shots++
		}
		if shots == 7 {
			t.Errorf("at %g° six shots don't get through", around)
		}
	}
}

func TestAHelmetHasNoWeakSpot(t *testing.T) {
	actor := dressedGuard(t)
	for _, along := range []float32{0.9, 0.93, 0.96, 0.99} {
		for around := float32(0); around < 360; around += 7.5 {
			actor.Reset()
			impact := strikeWith(actor, mesh.Aim{At: "head", Along: along, AroundDegrees: around}, "pistol")
			if impact.Kind == mesh.Armor && impact.DepthMM > 0 {
				t.Errorf("at %g and %g° a pistol wounds %.0f mm², %g mm deep", along, around, actor.Canvas().WoundedMM2(), impact.DepthMM)
			}
		}
	}
}

func TestOnlyWhatStandsForALimbImpliesFlesh(t *testing.T) {
	actor := dressedGuard(t)
	for _, part := range actor.Mesh().Parts() {
		lined := 0
		for i := range part.Triangles {
			if !actor.Canvas().Internal(bridge.Key{}).Outfit().At(part.FirstTriangle+i, [3]float32{1}).Hollow {
				lined++
			}
		}
		share := float32(lined) / float32(part.Triangles)
		if (part.Node == "Shirt" || part.Node == "Helmet") && lined > 0 || part.Node == "Boots" && share < 0.8 {
			t.Errorf("%d of the %d triangles of %s imply flesh", lined, part.Triangles, part.Node)
		}
	}
}

// A hole with no flesh under it would show the inside of the far side.
func TestNoShotAtTheWaistFindsTheTrousersEmpty(t *testing.T) {
	actor := dressedGuard(t)
	for y := float32(0.94); y < 1.14; y += 0.007 {
		for _, x := range []float32{-0.08, 0.02, 0.05} {
			actor.Reset()
			if impact := actor.Shoot(fromFront(x, y), presets.Weapon{Wound: flay.Wound{RadiusMM: 6, DepthMM: 10}}); impact.DepthMM == 0 {
				t.Errorf("the shot at %g, %g reaches no flesh", x, y)
			}
		}
	}
}

func TestFleshIsImpliedUnderTrousers(t *testing.T) {
	actor := dressedGuard(t)
	impact := strikeWith(actor, mesh.Aim{At: "thigh_l", Along: 0.5}, "rifle")
	if impact.Kind != mesh.Cloth || impact.DeepestLayer != tissue.Muscle || actor.Canvas().WoundedMM2() < 2000 {
		t.Errorf("it gives %+v, over %.0f mm²", impact, actor.Canvas().WoundedMM2())
	}
}

func TestAClubBruisesThroughAShirtAndTearsNothing(t *testing.T) {
	actor := inSleeve(nil)
	impact := actor.Shoot(fromFront(0, 1.2), must(actor.Preset().Weapon("club")))
	if impact.DepthMM != 0 || len(holedTexels(actor))+len(actor.Masks().Masks()) > 0 {
		t.Errorf("it gives %+v, with a hole or a mask", impact)
	}
	if _, touched := actor.Canvas().StateDigest(); !touched {
		t.Error("there is no bruise")
	}
}

func TestAGarmentThatIsOffShieldsNothing(t *testing.T) {
	actor := inSleeve(map[string]mesh.Kind{"Shirt": mesh.Armor})
	must(0, actor.SetPartKind(sleeveShirt, mesh.Hidden))
	if impact := actor.Shoot(fromFront(0, 1.2), must(actor.Preset().Weapon("pistol"))); impact.Kind != mesh.Flesh || impact.DepthMM < 4 {
		t.Errorf("it gives %+v", impact)
	}
}

func TestGarmentsAreListedFromTheOutsideIn(t *testing.T) {
	actor := inSleeve(map[string]mesh.Kind{"Shirt": mesh.Armor})
	var left []float32
	for range 3 {
		actor.Internal(bridge.Key{}).EachGarment(fromFront(0.01, 1.2), func(part int, kind mesh.Kind, leftMM float32) {
			if part != sleeveShirt || kind != mesh.Armor {
				t.Fatalf("it passes part %d, of %s", part, kind)
			}
			left = append(left, leftMM)
		})
		actor.Shoot(fromFront(0.01, 1.2), must(actor.Preset().Weapon("pistol")))
	}
	// A pistol's 6 mm take 1.5 mm of a plate that is four times as tough.
	if len(left) != 3 || left[0] != 2.5 || math.Abs(float64(left[1]-1)) > 0.1 || left[2] != 0 {
		t.Errorf("%v mm are left", left)
	}
}

func TestTearsAreTheSameInAnyPoseAndAfterASave(t *testing.T) {
	still, walking, restored := dressedGuard(t), posedFigure(t, theGuard(), "realistic", "walk", 0.3, 0.4), dressedGuard(t)
	random := rand.New(rand.NewPCG(3, 4))
	for i, landmark := range append(theGuard().Mesh.Landmarks(), theGuard().Mesh.Landmarks()...) {
		blow := must(still.Aim(mesh.Aim{At: landmark.Name, Along: random.Float32(), AroundDegrees: 360 * random.Float32()}))
		weapon := must(still.Preset().Weapon(still.Preset().WeaponNames()[i%7]))
		if i == 12 {
			must(0, restored.UnmarshalBinary(must(still.MarshalBinary())))
		}
		for _, actor := range []*sim.Actor{still, walking, restored} {
			must(actor.Strike(blow, weapon))
		}
	}
	if restored.Digest() != still.Digest() || walking.Canvas().Digest() != still.Canvas().Digest() {
		t.Error("the actors differ")
	}
	plain := withParts()
	plain.Flay.Garments.Layered = false
	if must(sim.NewCharacter(plain, theGuard().Mesh, nil)).UnmarshalBinary(must(still.MarshalBinary())) == nil {
		t.Error("an actor without layered garments takes tears for bruises")
	}
}

func BenchmarkBlowOnTheGuard(b *testing.B) {
	for _, name := range []string{"plain", "layered"} {
		b.Run(name, func(b *testing.B) {
			preset := must(presets.Load("realistic"))
			preset.Flay.Garments.Layered = name == "layered"
			actor, blows := must(sim.NewCharacter(preset, theGuard().Mesh, nil)), 0
			for b.Loop() {
				actor.Reset()
				actor.Shoot(fromFront(0.05, 1.3), must(preset.Weapon(preset.WeaponNames()[blows%7])))
				blows++
			}
		})
	}
}

func TestClothThatHolesCutFreeIsGone(t *testing.T) {
	const shots, ringRadius = 12, 0.035
	actor, punch := inSleeve(nil), presets.Weapon{Wound: flay.Wound{RadiusMM: 12, DepthMM: 3}}
	holedWithin := func(from, to float32) (count int) {
		for _, point := range holedTexels(actor) {
			if off := (vec.Vec2{X: point.X, Y: point.Y - 1.21}).Len(); off >= from && off < to {
				count++
			}
		}
		return count
	}
	for shot := range shots {
		if shot == shots-2 && holedWithin(0, 0.012) > 0 {
			t.Error("a flap that still hangs is gone")
		}
		sin, cos := math.Sincos(2 * math.Pi * float64(shot) / shots)
		actor.Shoot(fromFront(float32(ringRadius*cos), float32(1.21+ringRadius*sin)), punch)
	}
	if middle, beyond := holedWithin(0, 0.012), holedWithin(0.06, 1); middle == 0 || beyond > 0 {
		t.Errorf("%d texels are gone in the middle of the ring, and %d beyond it", middle, beyond)
	}
}
