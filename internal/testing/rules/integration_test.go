package rules

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/internal/testing/systest"
)

func TestTheManualsGameRunsInAnotherModule(t *testing.T) {
	systest.Require(t)
	clone, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	_, program, _ := strings.Cut(read(t, "../../../docs/integration.md"), "```go\n")
	program, _, _ = strings.Cut(program, "```")
	game, path := t.TempDir(), strings.TrimSuffix(module, "/")
	// Starting from our own requirements, the game needs no download.
	for name, text := range map[string]string{
		"main.go": program, "go.sum": read(t, "../../../go.sum"), "go.mod": strings.Replace(read(t, "../../../go.mod"), path, "game", 1),
	} {
		if err := os.WriteFile(filepath.Join(game, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	run := func(arguments ...string) string {
		command := exec.CommandContext(t.Context(), "go", arguments...)
		command.Dir, command.Env = game, append(os.Environ(), "CGO_ENABLED=0")
		return systest.Output(t, command)
	}
	run("mod", "edit", "-require", path+"@v0.0.0", "-replace", path+"="+clone)
	masksOnly := filepath.Join(game, "masks.json")
	if err := os.WriteFile(masksOnly, []byte(`{"format": 2, "extends": "zombie", "character": {"atlas_size": 0}}`), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, preset := range []string{filepath.Join(clone, "presets/builtin/zombie.json"), masksOnly} {
		output := run("run", ".", preset, "mannequin")
		if !regexp.MustCompile(`(?s)^shot in the torso\n.*link torn at .*\ndigest [0-9a-f]{16}\n$`).MatchString(output) {
			t.Errorf("under %s the game printed:\n%s", preset, output)
		}
	}
}
