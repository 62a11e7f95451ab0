package model

import (
	"fmt"
	"maps"
	"testing"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

func TestCustomPropertiesOverrideTheGuess(t *testing.T) {
	kind := func(name string) string { return fmt.Sprintf(`,"extras":{"flaybench_kind":%s}`, name) }
	for _, c := range []struct {
		primitive, node, mesh, material, parent string
		want                                    mesh.Kind
		warning                                 string
	}{
		{want: mesh.Prop},
		{parent: kind(`"cloth"`), want: mesh.Cloth},
		{parent: kind(`"cloth"`), material: kind(`"armor"`), want: mesh.Armor},
		{material: kind(`"armor"`), mesh: kind(`"hidden"`), want: mesh.Hidden},
		{mesh: kind(`"hidden"`), node: kind(`" Flesh"`), want: mesh.Flesh},
		{node: kind(`"flesh"`), primitive: kind(`"passable"`), want: mesh.Passable},
		{node: kind(`"armour"`), want: mesh.Prop, warning: `"armor"`},
		{node: kind(`3`), want: mesh.Prop, warning: "nodes[2].extras.flaybench_kind"},
		{node: `,"extras":[1]`, want: mesh.Prop},
	} {
		m := mustParse(t, sample{keys: fmt.Sprintf(`"scenes":[{"nodes":[0,1]}],
			"nodes":[{"name":"Body","mesh":0},{"children":[2]%s},{"name":"Sword","mesh":1%s}],"materials":[{"name":"Steel"%s}],
			"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]},{"primitives":[{"attributes":{"POSITION":0},"material":0%s}]%s}]`,
			c.parent, c.node, c.material, c.primitive, c.mesh)}.glb())
		if got := m.Mesh.Parts()[1].Kind; got != c.want {
			t.Errorf("%+v gives %s", c, got)
		}
		wantWarning(t, m, c.warning)
	}
}

func TestWhatIsSeenThroughIsPassable(t *testing.T) {
	for material, want := range map[string]mesh.Kind{
		`"alphaMode":"BLEND"`: mesh.Flesh,
		`"alphaMode":"BLEND","pbrMetallicRoughness":{"baseColorFactor":[1,1,1,0.6]}`: mesh.Passable,
		`"alphaMode":"MASK","pbrMetallicRoughness":{"baseColorFactor":[1,1,1,0.1]}`:  mesh.Passable,
		`"pbrMetallicRoughness":{"baseColorFactor":[1,1,1,0.1]}`:                     mesh.Flesh,
		`"extensions":{"KHR_materials_transmission":{"transmissionFactor":1}}`:       mesh.Passable,
	} {
		m := mustParse(t, sample{keys: `"materials":[{` + material + `}],
			"meshes":[{"primitives":[{"attributes":{"POSITION":0}},{"attributes":{"POSITION":0},"material":0}]}]`}.glb())
		if got := m.Mesh.Parts()[1].Kind; got != want {
			t.Errorf("%s gives %s", material, got)
		}
	}
}

func TestACutOutIsSolidWhereItsTextureIs(t *testing.T) {
	// Only the top right of the image's four texels is opaque, and u runs to 2 along the first edge.
	for sampler, want := range map[string]string{
		`"magFilter":9728`:               "..##..##",
		`"magFilter":9728,"wrapS":33071`: "..######",
		`"magFilter":9728,"wrapS":33648`: "..####..",
		`"magFilter":9729`:               "..##..##",
	} {
		for _, mode := range []string{"MASK", "BLEND"} {
			m := mustParse(t, sample{
				keys: fmt.Sprintf(`"images":[{"uri":%q}],"textures":[{"source":0,"sampler":0}],"samplers":[{%s}],
					"materials":[{"alphaMode":%q,"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}]`,
					dataURI(orangePNG()), sampler, mode),
				primitive: `"attributes":{"POSITION":0,"TEXCOORD_0":1},"material":0`,
				accessors: floats(1, 3, "VEC2"), data: []any{[]float32{0, 0.25, 2, 0.25, 0, 1}},
			}.glb())
			got := []byte("........")
			for i := range got {
				along := (float32(i) + 0.5) / 8
				if m.Mesh.Parts()[0].Solid(0, [3]float32{1 - along, along}) {
					got[i] = '#'
				}
			}
			if string(got) != want {
				t.Errorf("%s with %s gives %s, want %s", mode, sampler, got, want)
			}
		}
	}
}

func TestAPartIsShownAtTheScaleThatItsClipHolds(t *testing.T) {
	m := mustParse(t, sample{
		keys: `"nodes":[{"mesh":0,"scale":[0.001,0.001,0.001]}],
			"animations":[{"samplers":[{"input":1,"output":2}],"channels":[{"sampler":0,"target":{"node":0,"path":"scale"}}]}]`,
		accessors: floats(1, 4, "SCALAR") + floats(2, 4, "VEC3"),
		data:      []any{[]float32{0, 1, 2, 3}, []float32{0, 0, 0, 3, 3, 3, 2, 2, 2, 2, 2, 2}},
	}.glb())
	if _, high := m.Mesh.Internal(bridge.Key{}).AtFullSize().Bounds(); high != (vec.Vec3{X: 2, Y: 2}) {
		t.Errorf("at full size it reaches %v", high)
	}
}

func TestKindsOfRealCharacters(t *testing.T) {
	for file, want := range map[string]map[string]mesh.Kind{
		"Knight.glb": {
			"1H_Sword": mesh.Prop, "1H_Sword_Offhand": mesh.Prop, "2H_Sword": mesh.Prop,
			"Badge_Shield": mesh.Prop, "Rectangle_Shield": mesh.Prop, "Round_Shield": mesh.Prop, "Spike_Shield": mesh.Prop,
			"Knight_Helmet": mesh.Armor, "Knight_Cape": mesh.Cloth,
		},
		"kenney-character/character.glb": {}, "alien.glb": {}, "robot.glb": {},
	} {
		got := map[string]mesh.Kind{}
		for _, part := range mustLoad(t, realModel(t, file)).Mesh.Parts() {
			if part.Kind != mesh.Flesh {
				got[part.Node] = part.Kind
			}
		}
		if !maps.Equal(got, want) {
			t.Errorf("in %s all is flesh but %v, want %v", file, got, want)
		}
	}
}
