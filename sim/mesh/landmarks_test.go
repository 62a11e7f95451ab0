package mesh_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// bone is a joint with a box of skin from its origin to its tip.
type bone struct {
	name, parent string
	from, to     vec.Vec3
	radius       float32
}

func at(x, y, z float32) vec.Vec3 { return vec.Vec3{X: x, Y: y, Z: z} }

// withMirrors adds a right bone for each whose name ends in ".L".
func withMirrors(bones ...bone) []bone {
	for _, b := range bones {
		if strings.HasSuffix(b.name, ".L") {
			b.name, b.parent = strings.Replace(b.name, ".L", ".R", 1), strings.Replace(b.parent, ".L", ".R", 1)
			b.from.X, b.to.X = -b.from.X, -b.to.X
			bones = append(bones, b)
		}
	}
	return bones
}

// rigOf builds a mesh, turned about Y, and renames its joints.
func rigOf(t rapid.TB, bones []bone, degrees float64, rename func(int, string) string) *mesh.Mesh {
	t.Helper()
	sin, cos := math.Sincos(degrees * math.Pi / 360)
	turn := vec.Compose(vec.Vec3{}, vec.Quat{Y: float32(sin), W: float32(cos)}, at(1, 1, 1))
	var g mesh.Geometry
	for i, b := range bones {
		parent := slices.IndexFunc(bones[:i], func(other bone) bool { return other.name == b.parent })
		joint := mesh.Joint{Name: rename(i, b.name), Parent: parent, Rotation: vec.Quat{W: 1}, Scale: at(1, 1, 1)}
		joint.Translation = turn.Point(b.from)
		if parent >= 0 {
			joint.Translation = joint.Translation.Sub(turn.Point(bones[parent].from))
		}
		g.Joints, g.Binds = append(g.Joints, joint), append(g.Binds, mesh.Bind{Joint: i, InverseBind: vec.Identity()})
		first := uint32(len(g.Positions))
		u, v := b.to.Sub(b.from).UnitOr(at(0, 1, 0)).Frame()
		for side, spoke := range []vec.Vec3{u.Add(v), v.Sub(u), u.Add(v).Neg(), u.Sub(v)} {
			foot := spoke.Scale(b.radius)
			g.Positions = append(g.Positions, turn.Point(foot), turn.Point(foot.Add(b.to.Sub(b.from))))
			own := mesh.Influence{Binds: [4]uint16{uint16(i)}, Weights: [4]float32{1}}
			g.Influences = append(g.Influences, own, own)
			if a, next := first+uint32(2*side), first+uint32(2*(side+1)%8); b.radius > 0 || i == 0 {
				g.Indices = append(g.Indices, a, next, a+1, next, next+1, a+1)
			}
		}
	}
	m, err := mesh.New(g)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

var (
	trunkBones = []bone{
		{"hips", "", at(0, 0.95, 0), at(0, 1.1, 0), 0.13},
		{"belly", "hips", at(0, 1.08, 0), at(0, 1.25, 0), 0.12},
		{"chest", "belly", at(0, 1.25, 0), at(0, 1.5, 0), 0.14},
		{"neck", "chest", at(0, 1.5, 0), at(0, 1.6, 0), 0.05},
		{"head", "neck", at(0, 1.6, 0), at(0, 1.8, 0), 0.09},
		{"collar.L", "chest", at(0.05, 1.45, 0), at(0.18, 1.45, 0), 0.04},
		{"upper_arm.L", "collar.L", at(0.18, 1.45, 0), at(0.46, 1.45, 0), 0.045},
		{"forearm.L", "upper_arm.L", at(0.46, 1.45, 0), at(0.72, 1.45, 0), 0.035},
		{"hand.L", "forearm.L", at(0.72, 1.45, 0), at(0.82, 1.45, 0), 0.03},
		{"thigh.L", "hips", at(0.1, 0.93, 0), at(0.1, 0.5, 0), 0.07},
		{"shin.L", "thigh.L", at(0.1, 0.5, 0), at(0.1, 0.04, 0), 0.05},
		{"foot.L", "shin.L", at(0.1, 0.04, 0), at(0.1, 0.04, 0.2), 0.04},
	}
	person = withMirrors(trunkBones...)
	// A game's rig has twist bones, controls and pigtails besides.
	gamePerson = withMirrors(append(slices.Clone(trunkBones),
		bone{"upperarm_twist_01.L", "upper_arm.L", at(0.3, 1.45, 0), at(0.44, 1.45, 0), 0.046},
		bone{"calf_twist_01.L", "shin.L", at(0.1, 0.3, 0), at(0.1, 0.1, 0), 0.051},
		bone{"ik_foot.L", "", at(0.1, 0.04, 0), at(0.1, 0.04, 0.2), 0},
		bone{"pigtail.L", "head", at(0.1, 1.75, 0), at(0.2, 1.2, -0.1), 0.03},
	)...)
	horse = withMirrors(
		bone{"hips", "", at(0, 1.3, -0.6), at(0, 1.3, -0.3), 0.25},
		bone{"belly", "hips", at(0, 1.3, -0.3), at(0, 1.3, 0.1), 0.27},
		bone{"chest", "belly", at(0, 1.3, 0.1), at(0, 1.3, 0.6), 0.27},
		bone{"neck", "chest", at(0, 1.4, 0.6), at(0, 1.9, 0.9), 0.1},
		bone{"head", "neck", at(0, 1.9, 0.9), at(0, 1.8, 1.45), 0.13},
		bone{"tail", "hips", at(0, 1.4, -0.7), at(0, 0.7, -1.2), 0.05},
		bone{"upper_arm.L", "chest", at(0.2, 1.1, 0.5), at(0.2, 0.6, 0.5), 0.07},
		bone{"forearm.L", "upper_arm.L", at(0.2, 0.6, 0.5), at(0.2, 0.1, 0.5), 0.04},
		bone{"hand.L", "forearm.L", at(0.2, 0.1, 0.5), at(0.2, 0, 0.5), 0.05},
		bone{"thigh.L", "hips", at(0.2, 1.1, -0.55), at(0.2, 0.6, -0.55), 0.07},
		bone{"shin.L", "thigh.L", at(0.2, 0.6, -0.55), at(0.2, 0.1, -0.55), 0.04},
		bone{"foot.L", "shin.L", at(0.2, 0.1, -0.55), at(0.2, 0, -0.55), 0.05},
	)
)

// A convention spells hips, belly, chest, neck, head, collar, upper arm, forearm, hand, thigh, shin and foot.
type convention struct{ names, left, right string }

func (c convention) rename(i int, name string) string {
	if c.names == "" {
		return fmt.Sprint("Bone.", i)
	}
	side := map[bool]string{true: c.left, false: c.right}[strings.HasSuffix(name, ".L")]
	known := slices.IndexFunc(trunkBones, func(b bone) bool { return b.name == strings.Replace(name, ".R", ".L", 1) })
	if known < 0 {
		return name
	}
	return strings.ReplaceAll(strings.Split(c.names, ",")[known], "%", side)
}

var conventions = map[string]convention{
	"unnamed": {},
	"Mixamo":  {"m:Hips,m:Spine,m:Spine2,m:Neck,m:Head,m:%Shoulder,m:%Arm,m:%ForeArm,m:%Hand,m:%UpLeg,m:%Leg,m:%Foot", "Left", "Right"},
	"Unreal":  {"pelvis,spine_01,spine_03,neck_01,head,clavicle_%,upperarm_%,lowerarm_%,hand_%,thigh_%,calf_%,foot_%", "l", "r"},
	"Rigify":  {"spine,spine.001,spine.003,spine.004,spine.006,shoulder.%,upper_arm.%,forearm.%,hand.%,thigh.%,shin.%,foot.%", "L", "R"},
	"Biped": {
		"Bip01 Pelvis,Bip01 Spine,Bip01 Spine1,Bip01 Neck,Bip01 Head,Bip01 % Clavicle," +
			"Bip01 % UpperArm,Bip01 % Forearm,Bip01 % Hand,Bip01 % Thigh,Bip01 % Calf,Bip01 % Foot", "L", "R",
	},
	"mirrored":   {"Hips,Spine,Chest,Neck,Head,%Shoulder,%Arm,%ForeArm,%Hand,%UpLeg,%Leg,%Foot", "Right", "Left"},
	"Daz":        {"hip,abdomen,chest,neck,head,%Collar,%Shldr,%ForeArm,%Hand,%Thigh,%Shin,%Foot", "l", "r"},
	"by joints":  {"pelvis,spine1,spine3,neck,head,%_collar,%_shoulder,%_elbow,%_wrist,%_hip,%_knee,%_ankle", "left", "right"},
	"hands only": {"a,b,c,d,e,f%,g%,h%,Hand.%,i%,j%,Foot.%", "L", "R"},
	"four legs":  {"Hips,Back,Ribs,Neck,Head,-,Leg1.%,Leg2.%,Paw.%,Leg3.%,Leg4.%,Paw2.%", "L", "R"},
	"forelegs":   {"a,b,c,d,e,-,front_thigh.%,front_shin.%,front_foot.%,thigh.%,shin.%,foot.%", "L", "R"},
}

func TestLandmarksAreFoundOnEveryKindOfRig(t *testing.T) {
	spelling := strings.NewReplacer("_l", ".L", "_r", ".R")
	for body, bones := range map[string][]bone{"person": person, "game person": gamePerson, "horse": horse} {
		for name, c := range conventions {
			forHorses := name == "four legs" || name == "forelegs"
			if forHorses && body != "horse" || name == "mirrored" && body == "horse" {
				continue
			}
			for _, degrees := range []float64{0, 180, 37, -90} {
				m := rigOf(t, bones, degrees, c.rename)
				var got, want []string
				for _, landmark := range m.Landmarks() {
					got = append(got, bones[landmark.Joint].name)
				}
				for _, landmark := range mesh.LandmarkNames() {
					want = append(want, spelling.Replace(landmark))
				}
				sin, cos := math.Sincos(degrees * math.Pi / 180)
				if !slices.Equal(got, want) || m.Facing().Sub(at(float32(sin), 0, float32(cos))).Len() > 1e-3 {
					t.Errorf("%s, %s, turned by %g°: it faces %v, and has %v", body, name, degrees, m.Facing(), got)
				}
			}
		}
	}
}

func TestAimsFollowThePartsOwnAxes(t *testing.T) {
	upright, onAllFours := rigOf(t, person, 0, convention{}.rename), rigOf(t, horse, 0, convention{}.rename)
	for _, c := range []struct {
		body *mesh.Mesh
		aim  mesh.Aim
		want vec.Vec3
	}{
		{upright, mesh.Aim{At: "head", Along: 0.25}, at(0, 1.65, 0.09)},
		{upright, mesh.Aim{At: "head", Along: 0.5, AroundDegrees: 90}, at(0.09, 1.7, 0)},
		{upright, mesh.Aim{At: "head", Along: 0.5, AroundDegrees: -540}, at(0, 1.7, -0.09)},
		{upright, mesh.Aim{At: "forearm_l", Along: 0.5, AroundDegrees: 90}, at(0.59, 1.415, 0)},
		{upright, mesh.Aim{At: "forearm_r", Along: 0.25}, at(-0.525, 1.45, 0.035)},
		{upright, mesh.Aim{At: "shin_l", Along: 0.75, AroundDegrees: 90}, at(0.05, 0.155, 0)}, // past the other leg
		{upright, mesh.Aim{At: "Bone.8", Along: 0.5}, at(0.77, 1.45, 0.03)},
		{onAllFours, mesh.Aim{At: "forearm_l", Along: 0.5}, at(0.2, 0.35, 0.54)},
	} {
		bearing, err := c.body.Internal(bridge.Key{}).Locate(c.aim, nil)
		if err != nil || bearing.Hit.Point.Sub(c.want).Len() > 1e-3 || bearing.Direction.Dot(bearing.Hit.Normal) > -0.99 {
			t.Errorf("%+v leads to %v along %v, want %v (%v)", c.aim, bearing.Hit.Point, bearing.Direction, c.want, err)
		}
	}
	if belly, _ := onAllFours.Internal(bridge.Key{}).Locate(mesh.Aim{At: "belly", Along: 0.5}, nil); belly.Hit.Normal.Y > -0.99 {
		t.Errorf("the front of a horse's belly faces %v", belly.Hit.Normal)
	}
}

func TestCorrectionsTurnABodyRound(t *testing.T) {
	m := rigOf(t, person, 0, convention{}.rename)
	turned, err := m.WithLandmarks(map[string]string{"thigh_r": "Bone.9"})
	if err != nil || turned.Facing() != at(0, 0, -1) || len(turned.Landmarks()) != 12 {
		t.Fatalf("with one thigh on the other side: %v, %v (%v)", turned.Facing(), turned.Landmarks(), err)
	}
}

func chosen(m *mesh.Mesh) map[string]int {
	joints := map[string]int{}
	for _, landmark := range m.Landmarks() {
		joints[landmark.Name] = landmark.Joint
	}
	return joints
}

// An exported model names its landmarks, and must be aimed at as its source is.
func TestNamingTheGuessesChangesNothing(t *testing.T) {
	for _, name := range characters {
		t.Run(name, func(t *testing.T) {
			m := load(t, name)
			g := m.Geometry()
			g.Landmarks = chosen(m)
			named, err := mesh.New(g)
			if err != nil || !slices.Equal(named.Landmarks(), m.Landmarks()) || named.Facing() != m.Facing() {
				t.Errorf("they were\n%v\nand become\n%v (%v)", m.Landmarks(), named.Landmarks(), err)
			}
		})
	}
}

func TestAnySkeletonCanBeAimedAt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		bones := slices.Clone(rapid.SampledFrom([][]bone{person, gamePerson, horse}).Draw(t, "body"))
		index := rapid.IntRange(0, len(bones)-1)
		for range rapid.IntRange(0, 12).Draw(t, "changes") {
			b, other := &bones[index.Draw(t, "bone")], bones[index.Draw(t, "other")]
			switch rapid.IntRange(0, 4).Draw(t, "change") {
			case 0:
				b.parent = other.name
			case 1:
				b.radius = 0
			case 2:
				b.from = other.from
			case 3:
				b.to = b.from
			default:
				b.name = other.name
			}
		}
		g := rigOf(t, bones, 0, conventions[rapid.SampledFrom([]string{"unnamed", "Mixamo", "Rigify"}).Draw(t, "names")].rename).Geometry()
		g.Landmarks = rapid.MapOfN(rapid.SampledFrom(mesh.LandmarkNames()), index, 0, 3).Draw(t, "chosen")
		m, err := mesh.New(g)
		if err != nil {
			t.Fatal(err)
		}
		if facing := m.Facing(); facing.Y != 0 || !(math.Abs(float64(facing.Len())-1) < 1e-5) {
			t.Fatalf("it faces %v", facing)
		}
		aim := mesh.Aim{Along: rapid.Float32Range(0, 1).Draw(t, "along"), AroundDegrees: rapid.Float32Range(-400, 400).Draw(t, "around")}
		for _, aim.At = range append(mesh.LandmarkNames(), g.Joints[index.Draw(t, "joint")].Name) {
			bearing, err := m.Internal(bridge.Key{}).Locate(aim, nil)
			_, found := chosen(m)[aim.At]
			sound := bearing.Hit.Point.Finite() && bearing.Direction.Len() > 0.99 && bearing.Blade.Finite()
			if err == nil && !sound || err != nil && found {
				t.Fatalf("%+v gives %+v (%v)", aim, bearing, err)
			}
		}
	})
}
