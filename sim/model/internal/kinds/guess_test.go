package kinds

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// piece is one part of a test's model: an octahedron that is size long, and a tenth as thick if slender.
type piece struct {
	// path lists the nodes from the root down to its own, and then its material after a colon.
	path string
	size float32
	// bone, if set, is the path of the joint that carries it. With bends, the root carries half.
	bone                              string
	bends, slender, insideOut, glassy bool
	want                              mesh.Kind
}

type builder struct {
	mesh.Geometry
	joints    map[string]int
	materials []string
	clues     []Clue
}

func (b *builder) joint(path string) int {
	if known, ok := b.joints[path]; ok {
		return known
	}
	parent, slash := -1, strings.LastIndex(path, "/")
	if slash >= 0 {
		parent = b.joint(path[:slash])
	}
	b.joints[path] = len(b.Joints)
	b.Binds = append(b.Binds, mesh.Bind{Joint: len(b.Joints), InverseBind: vec.Identity()})
	joint := mesh.Joint{Name: path[slash+1:], Parent: parent, Rotation: vec.Quat{W: 1}, Scale: vec.Vec3{X: 1, Y: 1, Z: 1}}
	b.Joints = append(b.Joints, joint)
	return b.joints[path]
}

func (b *builder) add(p piece) {
	path, material, _ := strings.Cut("root/"+p.path, ":")
	node := b.joint(path)
	influence := mesh.Influence{Binds: [4]uint16{uint16(node)}, Weights: [4]float32{1}}
	if p.bone != "" {
		influence.Binds[0] = uint16(b.joint("root/" + p.bone))
	}
	if p.bends {
		influence.Weights = [4]float32{0.6, 0.4}
	}
	long := cmp.Or(p.size, 1)
	thick := long
	if p.slender {
		thick /= 10
	}
	first := uint32(len(b.Positions))
	b.Positions = append(b.Positions, []vec.Vec3{{X: thick}, {Y: long}, {Z: thick}, {X: -thick}, {Y: -long}, {Z: -thick}}...)
	b.Influences = append(b.Influences, slices.Repeat([]mesh.Influence{influence}, 6)...)
	corners := []uint32{0, 1, 2, 2, 1, 3, 3, 1, 5, 5, 1, 0, 2, 4, 0, 3, 4, 2, 5, 4, 3, 0, 4, 5}
	if p.insideOut {
		slices.Reverse(corners)
	}
	b.Parts = append(b.Parts, mesh.Part{FirstTriangle: len(b.Indices) / 3, Triangles: 8, Node: b.Joints[node].Name, Material: material})
	for _, corner := range corners {
		b.Indices = append(b.Indices, first+corner)
	}
	b.materials = append(b.materials, material)
	b.clues = append(b.clues, Clue{Node: node, Material: slices.Index(b.materials, material), Glassy: p.glassy})
}

func check(t *testing.T, pieces ...piece) {
	t.Helper()
	b := builder{joints: map[string]int{}}
	for _, p := range pieces {
		b.add(p)
	}
	m, err := mesh.New(b.Geometry)
	if err != nil {
		t.Fatal(err)
	}
	for i, got := range Guess(m, b.clues) {
		if got != pieces[i].want {
			t.Errorf("%s is %s, want %s", pieces[i].path, got, pieces[i].want)
		}
	}
}

func TestNames(t *testing.T) {
	for kind, names := range [mesh.KindCount]string{
		mesh.Flesh: `Cube.003 Elbow Chair Capsule Swordsman Hairy_Troll Bodyguard Wolf3D_Teeth EyeLeft Explode1 Template
			Тело Spine_low x:Face_00_SKIN`,
		mesh.Cloth: `T-Shirt tshirt Wolf3D_Outfit_Top SM_Pants01 sword_belt LeftBoot Cape.001 x:N00_001_01_Bottoms_01_CLOTH
			Legs:Jeans Jacket:Body Coat_Skin02`,
		mesh.Armor:    `Knight_Helmet Breastplate Armor_Chest L_Pauldron chainmail Visor BodyArmour`,
		mesh.Prop:     `1H_Sword Longsword AK47Rifle Round_Shield Axe_Head Staff:cloth Weapon_R`,
		mesh.Passable: `Hair001 HairCards Wolf3D_Glasses Eyelashes Beard x:N00_000_Hair_00_HAIR Body_Outline`,
		mesh.Hidden:   `UCX_Body_00 Body_LOD1 BodyLod2 body-colonly`,
	} {
		for name := range strings.FieldsSeq(names) {
			check(t, piece{path: "Body:Tan"}, piece{path: name, want: mesh.Kind(kind)})
		}
	}
}

func TestModels(t *testing.T) {
	const arm, hand = "spine/forearm.R", "spine/forearm.R/hand.R"
	skinned := []piece{{path: "A", bone: arm, size: 0.2, bends: true}, {path: "B", bone: hand, size: 0.1, bends: true}}
	for name, pieces := range map[string][]piece{
		"named after its weapon": {{path: "Axe_Warrior_1a"}, {path: "Axe_Warrior_Legs"}, {path: "Axe_Warrior_Axe", want: mesh.Prop}},
		"a body that bends":      {{path: "Axe_Warrior_Body", bends: true}, {path: "Eyes"}, {path: "Axe", want: mesh.Prop}},
		"a group named so":       {{path: "Shield_Maiden/A"}, {path: "Shield_Maiden/B"}},
		"one material on all":    {{path: "A:Armor"}, {path: "B:Armor"}},
		"nothing else":           {{path: "Gun_Man", size: 2}, {path: "Gun", want: mesh.Prop}},
		"materials of one object": {
			{path: "Shirt:Skin"}, {path: "Shirt:Blue", want: mesh.Cloth},
			{path: "Head:Face"}, {path: "Head:Hair", want: mesh.Passable},
			{path: "Helmet:Steel", want: mesh.Armor}, {path: "Helmet:Tint", glassy: true, want: mesh.Passable},
		},
		"a ghost":         {{path: "Body", glassy: true}, {path: "Eyes"}, {path: "Aura", glassy: true, want: mesh.Passable}},
		"in a group":      {{path: "Body"}, {path: "Sword/Object_12", want: mesh.Prop}, {path: "Hair/Plane", want: mesh.Passable}},
		"in a socket":     {{path: "Body"}, {path: "hand.l/handslot.l/Cylinder", size: 0.1, want: mesh.Prop}},
		"in a hand":       append(skinned[:2:2], piece{path: hand + "/Cube", size: 0.05, want: mesh.Prop}),
		"skinned to it":   append(skinned[:2:2], piece{path: "Cube", bone: hand, slender: true, want: mesh.Prop}),
		"a rigid hand":    append(skinned[:1:1], piece{path: hand + "/Cube", size: 0.3}),
		"rigid fingers":   {{path: "torso"}, {path: "torso/hand", size: 0.1}, {path: "torso/hand/Cube", size: 0.05}},
		"a hull":          {{path: "A"}, {path: "B", size: 1.02, insideOut: true, want: mesh.Passable}},
		"a mouth":         {{path: "A"}, {path: "B", size: 0.1, insideOut: true}},
		"a flipped body":  {{path: "A", insideOut: true}, {path: "B", size: 0.1}},
		"levels in group": {{path: "LOD2/Body", want: mesh.Hidden}, {path: "LOD1/Body"}, {path: "LOD1/Hat", want: mesh.Cloth}},
		"a merged level":  {{path: "Head_LOD0"}, {path: "Torso_LOD0"}, {path: "Merged_LOD3", want: mesh.Hidden}},
		"no finer level":  {{path: "Body_LOD1"}, {path: "Sword_LOD0", size: 0.3, want: mesh.Prop}},
		"high and low":    {{path: "Orc_low", want: mesh.Hidden}, {path: "Orc_high"}},
		"upper and lower": {{path: "Spine_low", size: 0.5}, {path: "Spine_high"}},
	} {
		t.Run(name, func(t *testing.T) { check(t, pieces...) })
	}
}
