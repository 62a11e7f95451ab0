//go:build cgo && linux

package csharp

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/internal/testing/systest"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
)

func TestUnderMono(t *testing.T) {
	systest.Require(t)
	folder := t.TempDir()
	in := func(name string) string { return filepath.Join(folder, name) }
	systest.Run(t, "go", "build", "-buildmode=c-shared", "-o", in("libflaybench.so"), headerFolder)
	strict := []string{"-langversion:7.2", "-warn:4", "-warnaserror", "-optimize"}
	sources, _ := filepath.Glob("Runtime/*.cs")
	library := []string{"-target:library", "-unsafe", "-doc:" + in("Flaybench.xml"), "-nowarn:1591", "-out:" + in("Flaybench.dll")}
	systest.Run(t, "mcs", slices.Concat(strict, library, sources)...)
	run := func(t *testing.T, source string, arguments ...string) string {
		t.Helper()
		program := in(strings.TrimSuffix(filepath.Base(source), ".cs") + ".exe")
		systest.Run(t, "mcs", append(strict, "-r:"+in("Flaybench.dll"), "-out:"+program, source)...)
		return systest.Run(t, "mono", append([]string{program}, arguments...)...)
	}

	t.Run("scripts", func(t *testing.T) {
		digests := strings.Fields(run(t, "testdata/Replay.cs", append([]string{"realistic"}, script.Builtins()...)...))
		for i, name := range script.Builtins() {
			if want := digestOf(t, "realistic", name); digests[i] != want {
				t.Errorf("%s ends with %s, want %s", name, digests[i], want)
			}
		}
	})
	t.Run("game", func(t *testing.T) { run(t, "testdata/Game.cs", folder) })
	t.Run("manual", func(t *testing.T) {
		_, program, _ := strings.Cut(read(t, "../../docs/csharp.md"), "```csharp\n")
		program, _, _ = strings.Cut(program, "```")
		if err := os.WriteFile(in("Manual.cs"), []byte(program), 0o600); err != nil {
			t.Fatal(err)
		}
		if output := run(t, in("Manual.cs")); !strings.Contains(output, "Torso") || !strings.Contains(output, "Crater") {
			t.Errorf("the program printed:\n%s", output)
		}
	})
	t.Run("layouts", func(t *testing.T) {
		compile := exec.CommandContext(t.Context(), "cc", "-fsyntax-only", "-I"+headerFolder, "-x", "c", "-")
		compile.Stdin = strings.NewReader(layoutAssertions(t, run(t, "testdata/Layouts.cs")))
		systest.Output(t, compile)
	})
}

// layoutAssertions makes C of lines that each have a struct's name, size and offsets.
func layoutAssertions(t *testing.T, layouts string) string {
	t.Helper()
	var source strings.Builder
	source.WriteString("#include \"flaybench.h\"\n")
	header := notDeclarations.ReplaceAllString(read(t, headerFolder+"/flaybench.h"), " ")
	for _, found := range regexp.MustCompile(`typedef struct \{([^}]*)\} (\w+);`).FindAllStringSubmatch(header, -1) {
		_, line, _ := strings.Cut("\n"+layouts, "\n"+structName(found[2])+" ")
		numbers := strings.Fields(line)
		fmt.Fprintf(&source, "_Static_assert(sizeof(%s) == %s, \"size\");\n", found[2], numbers[0])
		for i, member := range variablesIn(strings.ReplaceAll(found[1], ";", ",")) {
			fmt.Fprintf(&source, "_Static_assert(offsetof(%s, %s) == %s, \"offset\");\n", found[2], member.name, numbers[1+i])
		}
	}
	return source.String()
}

func digestOf(t *testing.T, presetPath, scriptPath string) string {
	t.Helper()
	scene, err := replay.Load(t.Context(), presetPath, scriptPath)
	if err != nil {
		t.Fatal(err)
	}
	player, err := replay.NewPlayer(scene)
	if err != nil || player.Seek(t.Context(), scene.Script.Ticks) != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf("%016x", player.Actor().Digest())
}
