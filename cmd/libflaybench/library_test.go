//go:build cgo && linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/internal/testing/systest"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
)

func TestFromC(t *testing.T) {
	systest.Require(t)
	folder := t.TempDir()
	systest.Run(t, "go", "build", "-buildmode=c-shared", "-o", filepath.Join(folder, "libflaybench.so"), ".")
	compileAlone := func(t *testing.T, source string, libraries ...string) string {
		t.Helper()
		program := filepath.Join(folder, strings.TrimSuffix(filepath.Base(source), ".c"))
		flags := []string{"-std=c99", "-O2", "-pedantic", "-Wall", "-Wextra", "-Werror", "-I.", "-o", program, source}
		systest.Run(t, "cc", slices.Concat(flags, libraries, []string{"-lm", "-pthread"})...)
		return program
	}
	compile := func(t *testing.T, source string, libraries ...string) string {
		t.Helper()
		return compileAlone(t, source, append(libraries, "-L"+folder, "-Wl,-rpath,"+folder, "-lflaybench")...)
	}
	presetFile := filepath.Join(folder, "für Zoë.json")
	if err := os.WriteFile(presetFile, []byte(`{"format": 1, "viscera": {"seed": 3}}`), 0o600); err != nil {
		t.Fatal(err)
	}

	t.Run("example", func(t *testing.T) {
		example := compile(t, "example/replay.c")
		wantDigest(t, systest.Run(t, example), "human", "peel")
		for _, name := range script.Builtins() {
			if isFirstFormat(t, name) {
				wantDigest(t, systest.Run(t, example, "zombie", name), "zombie", name)
				continue
			}
			output, err := exec.CommandContext(t.Context(), example, "zombie", name).CombinedOutput()
			if err == nil || !strings.Contains(string(output), "use flay_playback_open") {
				t.Errorf("%s is not refused: %v\n%s", name, err, output)
			}
		}
		for _, preset := range append(presets.Builtins(), presetFile) {
			for _, path := range []string{"testdata/slab.json", "testdata/character.json"} {
				wantDigest(t, systest.Run(t, example, preset, path), preset, path)
			}
		}
		output, err := exec.CommandContext(t.Context(), example, "testdata/slab.json").CombinedOutput()
		if err == nil || !strings.Contains(string(output), "testdata/slab.json:1:1: this is a hit script") {
			t.Errorf("a script given as the preset: %v\n%s", err, output)
		}
	})
	t.Run("playback", func(t *testing.T) {
		example := compile(t, "example/playback.c")
		for _, path := range append(script.Builtins(), "testdata/slab.json", "testdata/character.json", "testdata/motion.json") {
			wantDigest(t, systest.Run(t, example, "horror", path), "horror", path)
		}
		systest.Run(t, compile(t, "testdata/playback_keys.c"))
	})
	t.Run("drawing", func(t *testing.T) {
		wantWoundedFigure(t, systest.Run(t, compile(t, "example/draw.c", "-lEGL", "-lGLESv2"), "../../shaders/flaybench.glsl"))
	})
	t.Run("draw list", func(t *testing.T) {
		example := compile(t, "example/draw_list.c", "-lEGL", "-lGLESv2")
		for _, preset := range []string{"realistic", "human"} {
			wantWoundedFigure(t, systest.Run(t, example, "../../shaders/flaybench.glsl", preset))
		}
	})
	t.Run("engine", func(t *testing.T) { systest.Run(t, compile(t, "testdata/engine.c")) })
	t.Run("game", func(t *testing.T) { systest.Run(t, compile(t, "testdata/game.c"), presetFile) })
	t.Run("blood", func(t *testing.T) { systest.Run(t, compile(t, "testdata/blood.c")) })
	t.Run("aim", func(t *testing.T) { systest.Run(t, compile(t, "testdata/aim.c")) })
	t.Run("sever", func(t *testing.T) { systest.Run(t, compile(t, "testdata/sever.c")) })
	t.Run("packed", func(t *testing.T) { systest.Run(t, compile(t, "testdata/packed.c")) })
	t.Run("motion", func(t *testing.T) {
		wantDigest(t, systest.Run(t, compile(t, "testdata/motion.c")), "human", "testdata/motion.json")
	})
	t.Run("mistakes", func(t *testing.T) { systest.Run(t, compile(t, "testdata/mistakes.c")) })
	t.Run("parts", func(t *testing.T) { systest.Run(t, compile(t, "testdata/parts.c")) })
	t.Run("dangling", func(t *testing.T) { systest.Run(t, compile(t, "testdata/dangling.c")) })
	t.Run("plug-in", func(t *testing.T) {
		output := systest.Run(t, compileAlone(t, "testdata/plugin.c", "-ldl"), filepath.Join(folder, "libflaybench.so"))
		wantDigest(t, output, "human", "testdata/plugin.json")
	})
}

func isFirstFormat(t *testing.T, name string) bool {
	t.Helper()
	s, err := script.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Contains(string(s.Encode()), `"format": 1,`)
}

func wantDigest(t *testing.T, output, presetPath, scriptPath string) {
	t.Helper()
	scene, err := replay.Load(t.Context(), presetPath, scriptPath)
	if err != nil {
		t.Fatal(err)
	}
	player, err := replay.NewPlayer(scene)
	if err != nil || player.Seek(t.Context(), scene.Script.Ticks) != nil {
		t.Fatal(err)
	}
	if want := fmt.Sprintf("digest %016x\n", player.Actor().Digest()); !strings.HasSuffix(output, want) {
		t.Errorf("%s under %s: C ends with %q, want %q", scriptPath, presetPath, output[max(len(output)-len(want), 0):], want)
	}
}

func wantWoundedFigure(t *testing.T, ppm string) {
	t.Helper()
	_, pixels, _ := strings.Cut(ppm, "\n")
	var skin, blood int
	for pixel := range slices.Chunk([]byte(pixels), 3) {
		switch red, green := pixel[0], pixel[1]; {
		case red > 60 && red/2 > green:
			blood++
		case red > green:
			skin++
		}
	}
	if skin < 100_000 || blood < 2000 || blood > skin/2 {
		t.Errorf("the picture has %d pixels of skin and %d of blood", skin, blood)
	}
}
