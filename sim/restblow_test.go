package sim_test

import (
	"encoding/hex"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/vec"
)

// posedFigure returns the mannequin at a moment of a clip, turned about Y by a quaternion's share.
func posedFigure(t *testing.T, figure *model.Model, presetName, clipName string, seconds, turn float32) *sim.Actor {
	t.Helper()
	preset, err := presets.Load(presetName)
	if err != nil {
		t.Fatal(err)
	}
	preset.Character.AtlasSize = 512
	actor, err := sim.NewCharacter(preset, figure.Mesh, nil)
	if err != nil {
		t.Fatal(err)
	}
	clip, _ := figure.Clip(clipName)
	rotation := vec.Quat{Y: turn, W: float32(math.Sqrt(float64(1 - turn*turn)))}
	var pose mesh.Pose
	figure.Mesh.Animate(clip, seconds, vec.Compose(vec.Vec3{X: 10 * turn}, rotation, vec.Vec3{X: 1, Y: 1, Z: 1}), &pose)
	if err := actor.SetPose(pose); err != nil {
		t.Fatal(err)
	}
	return actor
}

func loadFigure(t *testing.T) *model.Model {
	t.Helper()
	figure, err := model.Load(t.Context(), model.Mannequin, model.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return figure
}

func fromTheFront(x, y float32) vec.Ray {
	return vec.Ray{Origin: vec.Vec3{X: 0.4, Y: 1.5, Z: 2}, Direction: vec.Vec3{X: x - 0.4, Y: y - 1.5, Z: -2}}
}

func overTheWire(t *testing.T, blow sim.RestBlow) (received sim.RestBlow) {
	t.Helper()
	data, err := blow.AppendBinary(nil)
	if err != nil || len(data) != 40+24*int(blow.CutCount) {
		t.Fatalf("a blow takes %d bytes (%v)", len(data), err)
	}
	for _, damaged := range [][]byte{nil, data[:len(data)-1], append(slices.Clip(data), 0)} {
		if received.UnmarshalBinary(damaged) == nil {
			t.Fatalf("%d of a blow's %d bytes are accepted", len(damaged), len(data))
		}
	}
	if err := received.UnmarshalBinary(data); err != nil || received != blow {
		t.Fatalf("%+v arrives as %+v (%v)", blow, received, err)
	}
	return received
}

// Games store these bytes, and send them between versions.
func TestABlowsBytesAreAsReleased(t *testing.T) {
	blow := sim.RestBlow{At: sim.SkinPoint{Triangle: 1, U: 2, V: 3}, Direction: vec.Vec3{Z: -1}, Blade: vec.Vec3{X: 1}, Seed: 4, CutCount: 1}
	blow.Cuts[0] = [3]sim.SkinPoint{{Triangle: 5}, {U: 6}, {V: 7}}
	const released = "0100000002000300" + "0000000000000000000080bf" + "0000803f0000000000000000" + "04000000" + "01000000" +
		"0500000000000000" + "0000000006000000" + "0000000000000700"
	if got := hex.EncodeToString(must(blow.AppendBinary(nil))); got != released {
		t.Errorf("it is written as %s", got)
	}
}

func TestRestBlowsMakeTheSameWoundsInEveryPose(t *testing.T) {
	figure := loadFigure(t)
	for _, preset := range []string{"human", "realistic"} {
		server := posedFigure(t, figure, preset, "walk", 0.3, 0)
		client := posedFigure(t, figure, preset, "reach", 1.4, 0.6)
		random, landed := rand.New(rand.NewPCG(1, 2)), 0
		for i := range 40 {
			client.Step()
			name := server.Preset().WeaponNames()[i%len(server.Preset().WeaponNames())]
			weapon, _ := server.Preset().Weapon(name)
			x, y := 0.5*random.Float32()-0.25, 0.3+1.4*random.Float32()
			blow, ok := server.RestShot(fromTheFront(x, y))
			if i%3 == 0 {
				blow, ok = server.RestSlash(fromTheFront(-0.6, y), fromTheFront(0.6, y-x))
			}
			if !ok {
				continue
			}
			landed++
			here, err := server.Strike(blow, weapon)
			there, otherErr := client.Strike(overTheWire(t, blow), weapon)
			if err != nil || otherErr != nil || !here.Landed || here.DepthMM != there.DepthMM || here.UV != there.UV {
				t.Fatalf("%s, blow %d: %+v (%v) against %+v (%v)", preset, i, here, err, there, otherErr)
			}
			ours, _ := server.Canvas().StateDigest()
			theirs, _ := client.Canvas().StateDigest()
			if ours != theirs {
				t.Fatalf("%s: the wounds differ after blow %d, of a %s", preset, i, name)
			}
		}
		if landed < 20 {
			t.Errorf("%s: only %d blows landed", preset, landed)
		}
	}
}

func TestARestBlowIsMuchLikeTheBlowThatItNames(t *testing.T) {
	figure := loadFigure(t)
	for name, rays := range map[string][]vec.Ray{
		"rifle": {fromTheFront(0.02, 1.3)},
		"knife": {fromTheFront(-0.6, 1.1), fromTheFront(0.6, 1.15)},
	} {
		direct, named := posedFigure(t, figure, "realistic", "walk", 0.3, 0), posedFigure(t, figure, "realistic", "walk", 0.3, 0)
		weapon, _ := direct.Preset().Weapon(name)
		var want sim.Impact
		var blow sim.RestBlow
		if len(rays) == 1 {
			want = direct.Shoot(rays[0], weapon)
			blow, _ = named.RestShot(rays[0])
		} else {
			want = direct.Slash(rays[0], rays[1], weapon)
			blow, _ = named.RestSlash(rays[0], rays[1])
		}
		got, err := named.Strike(blow, weapon)
		ratio := named.Canvas().WoundedMM2() / direct.Canvas().WoundedMM2()
		if err != nil || math.Abs(ratio-1) > 0.25 || len(named.Masks().Masks()) != len(direct.Masks().Masks()) {
			t.Errorf("%s: %.2f times the area, and %d masks (%v)", name, ratio, len(named.Masks().Masks()), err)
		}
		if name == "knife" && blow.CutCount != 3 {
			t.Errorf("a slash across both arms and the belly has %d cuts", blow.CutCount)
		}
		if name == "rifle" && (got.Position.Sub(want.Position).Len() > 1e-4 || got.Normal.Dot(want.Normal) < 0.999) {
			t.Errorf("the shot reports %+v, want %+v", got.Spot, want.Spot)
		}
		if masks := named.Masks().Masks(); name == "rifle" && masks[1].Center.Sub(direct.Masks().Masks()[1].Center).Len() > 0.02 {
			t.Errorf("the shot leaves at %v, want %v", masks[1].Center, direct.Masks().Masks()[1].Center)
		}
	}
}

func TestBlowsFromStrangersAreChecked(t *testing.T) {
	actor := posedFigure(t, loadFigure(t), "realistic", "", 0, 0)
	weapon, _ := actor.Preset().Weapon("rifle")
	good, _ := actor.RestSlash(fromTheFront(-0.1, 1.2), fromTheFront(0.1, 1.2))
	triangles, untouched := uint32(actor.Mesh().TriangleCount()), actor.Digest()
	for name, spoil := range map[string]func(*sim.RestBlow){
		"triangle":     func(b *sim.RestBlow) { b.At.Triangle = triangles },
		"shares":       func(b *sim.RestBlow) { b.At.U, b.At.V = 40000, 40000 },
		"no direction": func(b *sim.RestBlow) { b.Direction = vec.Vec3{} },
		"direction":    func(b *sim.RestBlow) { b.Direction.X = float32(math.NaN()) },
		"blade":        func(b *sim.RestBlow) { b.Blade.Y = float32(math.Inf(1)) },
		"cuts":         func(b *sim.RestBlow) { b.CutCount = 7 },
		"a later cut":  func(b *sim.RestBlow) { b.CutCount, b.Cuts[1][2].Triangle = 2, math.MaxUint32 },
	} {
		blow := good
		spoil(&blow)
		if _, err := actor.Strike(blow, weapon); err == nil || actor.Digest() != untouched {
			t.Errorf("%s: the error is %v, and the actor is changed: %v", name, err, actor.Digest() != untouched)
		}
	}

	random := rand.New(rand.NewPCG(3, 4))
	anywhere := func() sim.SkinPoint {
		return sim.SkinPoint{Triangle: random.Uint32N(triangles), U: uint16(random.UintN(32768)), V: uint16(random.UintN(32768))}
	}
	for i := range uint32(8) {
		huge := vec.Vec3{X: 3e38, Y: -3e38, Z: 1e-40}
		blow := sim.RestBlow{At: anywhere(), Direction: huge, Blade: huge, CutCount: i % 2}
		blow.Cuts[0] = [3]sim.SkinPoint{anywhere(), anywhere(), anywhere()}
		if impact, err := actor.Strike(blow, weapon); err != nil || !impact.Position.Finite() {
			t.Errorf("%+v gives %+v (%v)", blow, impact, err)
		}
	}
}

func TestAnAimedSlashLiesAcrossThePartUntilTurned(t *testing.T) {
	figure := loadFigure(t)
	for degrees, want := range map[float32]vec.Vec3{0: {X: 1}, 90: {Y: 1}, 45: {X: 0.707, Y: 0.707}} {
		actor := posedFigure(t, figure, "human", "walk", 0.3, 0.5)
		weapon, _ := actor.Preset().Weapon("knife")
		blow, err := actor.Aim(mesh.Aim{At: "belly", Along: 0.7, SlashDegrees: degrees})
		if err != nil {
			t.Fatal(err)
		}
		if _, err := actor.Strike(blow, weapon); err != nil {
			t.Fatal(err)
		}
		center := actor.Masks().Masks()[0].RestCenter
		var tip vec.Vec3
		for texel, depth := range actor.Canvas().Depths() {
			if point, _ := actor.Atlas().Locate(texel); depth > 0 && point.Sub(center).Len() > tip.Len() {
				tip = point.Sub(center)
			}
		}
		flat := vec.Vec3{X: tip.X, Y: tip.Y}.UnitOr(vec.Vec3{})
		if math.Abs(float64(flat.Dot(want))) < 0.95 || math.Abs(float64(2000*tip.Len()/weapon.LengthMM)-1) > 0.25 {
			t.Errorf("at %g° the cut's tip is %v from its middle", degrees, tip)
		}
	}
}
