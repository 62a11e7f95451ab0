package released

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/qmuntal/gltf"

	"github.com/flaybench/flaybench/sim/model"
)

// pinsFile has a line for each fight: its name, then stage=digest for each stage.
const pinsFile = "testdata/digests.txt"

var pin = flag.Bool("pin", false, "append the fights that "+pinsFile+" lacks; for use in a release's source")

func TestAwkwardMeshesKeepTheirDigests(t *testing.T) {
	documents := awkwardModels()
	for _, name := range slices.Sorted(maps.Keys(documents)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), name+".glb")
			must(0, gltf.SaveBinary(documents[name], path))
			m := must(model.Load(t.Context(), path, model.Options{}))
			checkPins(t, name+"/human", outcome(t, m, "human", 160))
			checkPins(t, name+"/reference", outcome(t, m, "reference", 64))
			checkPins(t, name+"/realistic", outcome(t, m, "realistic", 128))
		})
	}
}

func TestRealModelsKeepTheirDigests(t *testing.T) {
	const models, characters = "FLAYBENCH_MODELS", "FLAYBENCH_CHARACTERS"
	for _, source := range []struct {
		variable, file string
		scale          float32
	}{
		{models, "CesiumMan.glb", 1},
		{models, "Fox.glb", 0.01},
		{models, "InterpolationTest.glb", 0.1},
		{models, "Knight.glb", 0.75},
		{models, "NegativeScaleTest.glb", 0.2},
		{models, "SimpleSparseAccessor.gltf", 0.1},
		{models, "alien.glb", 1},
		{models, "box-with-spaces/Box With Spaces.gltf", 0.2},
		{models, "fan/Mesh_PrimitiveMode_12.gltf", 1},
		{models, "greenman.glb", 1},
		{models, "interleaved/Buffer_Interleaved_03.gltf", 1},
		{models, "kenney-character/character.glb", 1},
		{models, "lumberjack.glb", 1},
		{models, "robot.glb", 0.4},
		{models, "strip/Mesh_PrimitiveMode_04.gltf", 1},
		{characters, "cryptovoxels.vrm", 1},
		{characters, "human-male.glb", 1},
		{characters, "kaiju-animations.glb", 1},
	} {
		name, _, _ := strings.Cut(source.file, "/")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			folder := os.Getenv(source.variable)
			if folder == "" {
				t.Skip(source.variable + " is not set")
			}
			m := must(model.Load(t.Context(), filepath.Join(folder, source.file), model.Options{Scale: source.scale}))
			checkPins(t, name+"/zombie", outcome(t, m, "zombie", 384))
			checkPins(t, name+"/horror", outcome(t, m, "horror", 256))
		})
	}
}

func checkPins(t *testing.T, fight string, digests map[string]string) {
	t.Helper()
	var got []string
	for _, stage := range slices.Sorted(maps.Keys(digests)) {
		got = append(got, stage+"="+digests[stage])
	}
	for line := range strings.Lines(string(must(os.ReadFile(pinsFile)))) {
		if pins, found := strings.CutPrefix(line, fight+" "); found {
			if want := strings.Fields(pins); !slices.Equal(got, want) {
				lost := slices.DeleteFunc(want, func(pin string) bool { return slices.Contains(got, pin) })
				t.Errorf("%s no longer gives the released %v", fight, lost)
			}
			return
		}
	}
	if !*pin {
		t.Fatalf("%s is not pinned", fight)
	}
	file := must(os.OpenFile(pinsFile, os.O_APPEND|os.O_WRONLY, 0))
	must(fmt.Fprintln(file, fight, strings.Join(got, " ")))
	must(0, file.Close())
}
