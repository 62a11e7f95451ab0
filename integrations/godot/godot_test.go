package godot

import (
	"os"
	"slices"
	"testing"

	"github.com/flaybench/flaybench/sim/script"
)

func TestInGodot(t *testing.T) {
	p := newProject(t)
	characters := p.addCharacters(t)
	p.addTexturedPreset(t)
	p.godot(t, []string{"--headless", "--import"})

	t.Run("scripts give the workbench's digests", p.testDigests)
	t.Run("hits land within 2 mm", func(t *testing.T) { p.testHits(t, characters) })
	t.Run("a game's calls", p.testGame)
	t.Run("an exported pack", p.testPack)
	for _, renderer := range []string{"gl_compatibility", "forward_plus"} {
		t.Run(renderer, func(t *testing.T) { p.testPictures(t, renderer) })
	}
}

// run is a body that plays a script. Without a scene it is the script's own.
type run struct{ Preset, Script, Scene string }

var guardRun = run{"res://looks/textured.json", "res://wounds.json", "res://guard.glb"}

func (p *project) checkDigests(t *testing.T, runs []run, digests []string) {
	t.Helper()
	for i, r := range runs {
		if want := p.replay(t, r.Preset, r.Script).Digest; digests[i] != want {
			t.Errorf("%v gives %s, and the workbench %s", r, digests[i], want)
		}
	}
}

func (p *project) testDigests(t *testing.T) {
	runs := []run{guardRun, {Preset: "horror", Script: "assault"}}
	for _, name := range script.Builtins() {
		runs = append(runs, run{Preset: "reference", Script: name})
	}
	// At this rate a frame is never a whole number of ticks.
	p.checkDigests(t, runs, play[[]string](t, p, []string{"--headless", "--fixed-fps", "23"}, "digests.gd", runs))
}

func (p *project) testGame(t *testing.T) {
	complaints := []string{`unknown weapon "pistle"`, "fat_mm", `matches "Hat"`, "must be an instance of a glTF file", "realistik"}
	for _, failure := range play[[]string](t, p, headless, "game.gd", nil, complaints...) {
		t.Error(failure)
	}
}

// addTexturedPreset writes a preset that needs a parent and an image from other folders.
func (p *project) addTexturedPreset(t *testing.T) {
	t.Helper()
	check(t, os.Mkdir(p.path("looks"), 0o700))
	writeSquare(t, p.path("muscle.png"))
	textures := map[string]any{"muscle": map[string]any{"color": "../muscle.png"}}
	p.writeJSON(t, "looks/textured.json", map[string]any{"format": 2, "extends": "../gore.json", "textures": textures})
}

// The game is the pack and the libraries, and nothing else of the project.
func (p *project) testPack(t *testing.T) {
	game := *p
	game.folder = t.TempDir()
	p.godot(t, []string{"--headless", "--export-pack", "Linux", game.path("game.pck")})
	check(t, os.CopyFS(game.path("addons/flaybench/bin"), os.DirFS(p.path("addons/flaybench/bin"))))
	runs := []run{guardRun}
	p.checkDigests(t, runs, play[[]string](t, &game, slices.Concat(headless, []string{"--main-pack", "game.pck"}), "digests.gd", runs))
}
