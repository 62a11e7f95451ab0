package mesh

import (
	"slices"
	"strings"
	"testing"
)

func knightParts(t *testing.T) *Mesh {
	t.Helper()
	g := ball(4, 1, 0)
	for i, names := range [][3]string{
		{"Body", "Cube", "skin"}, {"Body", "Cube", "steel"}, {"Round_Shield", "Disc", "steel"}, {"Spike_Shield", "Disc.001", "wood"},
	} {
		g.Parts = append(g.Parts, Part{FirstTriangle: 8 * i, Triangles: 8, Node: names[0], Mesh: names[1], Material: names[2]})
	}
	return mustMake(t, g)
}

func TestThePatternWithTheMostLiteralsWins(t *testing.T) {
	m := knightParts(t)
	for _, c := range []struct {
		patterns map[string]Kind
		want     []Kind
	}{
		{map[string]Kind{"*_Shield": Hidden, "Round*Shield": Prop}, []Kind{Flesh, Flesh, Prop, Hidden}},
		{map[string]Kind{"*": Cloth, "steel": Armor, "Disc.*": Prop}, []Kind{Cloth, Armor, Armor, Prop}},
		{map[string]Kind{"Body/steel": Armor, "steel": Prop}, []Kind{Flesh, Armor, Prop, Flesh}},
		{map[string]Kind{"Body": Cloth, "Cube": Cloth, "**o*d**": Cloth}, []Kind{Cloth, Cloth, Cloth, Cloth}},
		{map[string]Kind{"Body": Cloth, "Cube": Armor, "Body/*": Prop}, []Kind{Prop, Prop, Flesh, Flesh}},
	} {
		variant, err := m.WithKinds(c.patterns)
		if err != nil {
			t.Fatal(err)
		}
		var got []Kind
		for triangle := 7; triangle < m.TriangleCount(); triangle += 8 {
			got = append(got, variant.TriangleKind(triangle))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%v gives %v, want %v", c.patterns, got, c.want)
		}
		if again, _ := m.WithKinds(c.patterns); again != variant {
			t.Errorf("%v gives a new mesh each time", c.patterns)
		}
	}
	if kindsOf(m.Parts()) != "\x00\x00\x00\x00" {
		t.Error("the mesh itself has changed")
	}
}

func TestPatternsThatTieOrMissAreErrors(t *testing.T) {
	for cause, patterns := range map[string]map[string]Kind{
		`"Body" (cloth) and "skin" (flesh) match the part "Body"`:          {"Body": Cloth, "skin": Flesh},
		`matches no node, mesh or material; the nearest is "Round_Shield"`: {"Round_Sheild": Prop},
		`"Bod*ody" matches no`: {"Bod*ody": Prop},
		`"" matches no`:        {"": Prop},
		"there are only 6":     {"Body": KindCount},
	} {
		if _, err := knightParts(t).WithKinds(patterns); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%v gives %v", patterns, err)
		}
	}
}

func TestPartsMustCoverTheTriangles(t *testing.T) {
	for _, parts := range [][]Part{
		{{Triangles: 31}}, {{Triangles: 16}, {FirstTriangle: 15, Triangles: 16}}, {{}, {Triangles: 32}}, {{Triangles: 32, Kind: KindCount}},
	} {
		g := ball(4, 1, 0)
		g.Parts = parts
		if _, err := New(g); err == nil {
			t.Errorf("%+v is accepted", parts)
		}
	}
}
