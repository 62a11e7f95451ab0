package shell

import (
	"encoding/json"
	"maps"
	"os"
	"testing"

	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/sim/mesh"
)

func sitDownToCase(t *testing.T, name, parts string) *artist {
	t.Helper()
	model, err := os.ReadFile("../../../sim/model/testdata/cases/" + name + ".gltf")
	if err != nil {
		t.Fatal(err)
	}
	path, _ := json.Marshal(writeFile(t, name+".gltf", string(model)))
	a := sitDown(t, writeFile(t, "small.json", `{"format": 2, "character": {"atlas_size": 128, "atlas_version": 2}}`),
		writeFile(t, "blank.json", `{"format": 2, "ticks": 5, "target": {"model": `+string(path)+`, "parts": {`+parts+`}}}`))
	a.session.Clock.Pause()
	a.look()
	return a
}

func (a *artist) wantParts(want map[string]mesh.Kind) {
	a.t.Helper()
	if got := a.doc.Script().Target.Parts; !maps.Equal(got, want) {
		a.t.Errorf("target.parts is %v, want %v", got, want)
	}
}

func TestAPartIsClickedInTheViewport(t *testing.T) {
	a := sitDownToCase(t, "sleeve", "")
	a.Key("P", 0)
	equal(t, "overlays", a.viewport.View().Options.Overlays, render.Parts)
	middle := a.Center("Viewport")
	a.ClickAt(middle)
	equal(t, "the highlighted part", a.viewport.View().Options.HighlightedPart, 2)
	a.Click("Hidden")
	a.wantParts(map[string]mesh.Kind{"Shirt": mesh.Hidden})

	a.Key("W", 0)
	a.look()
	a.ClickAt(middle)
	if hits := a.look().Recording.Hits; len(hits) != 1 || !hits[0].Landed || hits[0].Kind != mesh.Flesh {
		t.Errorf("with the shirt hidden, a click gives %+v", hits)
	}
	a.saveAndReplay()
}

func TestPartsAreChangedInTheList(t *testing.T) {
	a := sitDownToCase(t, "stacked-lods", `"*Body_LOD1": "prop"`)
	a.Click("Target section")
	a.Click("Parts section")
	a.Click("Show Body_LOD2")
	a.wantParts(map[string]mesh.Kind{"*Body_LOD1": mesh.Prop, "Body_LOD2": mesh.Flesh})
	a.choose("Kind of Body_LOD2", "Automatic")
	a.Click("Hide Body_LOD1") // by its node alone it would tie with the pattern
	a.wantParts(map[string]mesh.Kind{"*Body_LOD1": mesh.Prop, "Body_LOD1/skin": mesh.Hidden})
	a.Click("Body_LOD0")
	a.Click("Automatic")
	a.Click("Show Body_LOD1")
	a.wantParts(map[string]mesh.Kind{"*Body_LOD1": mesh.Prop})
}
