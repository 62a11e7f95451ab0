package shell

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/sim/script"
)

// sitWith opens one of the small models from the artist's own folder, where the others are too.
func sitWith(t *testing.T, name string) *artist {
	t.Helper()
	skipIfShort(t)
	a := sitDown(t, writeFile(t, "small.json", `{"format": 1, "character": {"atlas_size": 64}}`))
	if err := os.CopyFS(a.path("cases"), os.DirFS("../../../sim/model/testdata/cases")); err != nil {
		t.Fatal(err)
	}
	a.Size.Y = 900
	a.choose("File", "Open a model…")
	a.name(a.path(filepath.Join("cases", name)))
	a.await(" triangles")
	return a
}

func TestAnOpenedModelStandsAndWalksOn(t *testing.T) {
	for name, travels := range map[string]bool{"travels.gltf": true, "on-the-spot.gltf": false} {
		target := sitWith(t, name).doc.Script().Target
		if !target.Stand || target.Clip != "walk" || target.RootMotion != travels || target.HasLoop {
			t.Errorf("%s opens as %+v", name, target)
		}
	}
}

func TestMotionIsSetUpSavedAndReplayed(t *testing.T) {
	a := sitWith(t, "centred.gltf")
	a.Click("Motion section")
	a.Click("Stand")
	a.await("Warning")
	a.Click("Stand")
	a.Enter("Yaw", "90")
	a.Click("Add clips from a file…")
	a.name(a.path("cases/clips-only.gltf"))
	a.await("sidestep")
	a.saveAndReplay()
	saved, _ := os.ReadFile(a.path("my fight.json"))
	for _, want := range []string{`"clips_from": ["cases/clips-only.gltf"]`, `"yaw_degrees": 90`, `"stand": true`} {
		if !strings.Contains(string(saved), want) {
			t.Errorf("%s is not in:\n%s", want, saved)
		}
	}
}

func TestADeathChosenOnTheTimelinePlaysOnce(t *testing.T) {
	skipIfShort(t)
	guard, _ := filepath.Abs("../../../sim/model/guard.glb")
	a := sitDown(t, writeFile(t, "masks.json", `{"format": 1, "character": {"atlas_size": 0}}`),
		writeFile(t, "fight.json", `{"format": 1, "ticks": 9, "target": {"model": "`+filepath.ToSlash(guard)+`"}}`))
	a.showSidebar(false) // which has a Clip too
	a.Send()
	a.choose("Add event", "Play")
	a.look()
	a.choose("Clip", "death")
	if plays := a.events(script.Play); len(plays) != 1 || plays[0].Clip != "death" || plays[0].Loop {
		t.Errorf("the script plays %+v", plays)
	}
}
