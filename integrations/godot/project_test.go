package godot

import (
	"archive/zip"
	"bufio"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/flaybench/flaybench/internal/testing/systest"
)

// project is the built demo, with the scripts of testdata.
type project struct {
	folder, workbench, display string
}

func newProject(t *testing.T) *project {
	t.Helper()
	if _, err := exec.LookPath("godot"); err != nil {
		t.Skip("godot is not on the path")
	}
	systest.Require(t)
	built := t.TempDir()
	p := &project{folder: filepath.Join(built, "demo"), workbench: filepath.Join(built, "workbench"), display: startDisplay(t)}
	systest.Run(t, "go", "-C", "../..", "run", "./tools/dist", "-godot", "-only=linux", "-out", built)
	systest.Run(t, "go", "build", "-o", p.workbench, "../../cmd/workbench")
	archive, err := zip.OpenReader(filepath.Join(built, "flaybench-godot-demo.zip"))
	check(t, err)
	check(t, os.CopyFS(p.folder, archive))
	check(t, archive.Close())
	check(t, os.CopyFS(p.folder, os.DirFS("testdata")))
	return p
}

func startDisplay(t *testing.T) string {
	t.Helper()
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "640x480x24")
	numbers, err := server.StdoutPipe()
	check(t, err)
	check(t, server.Start())
	t.Cleanup(func() {
		check(t, server.Process.Signal(os.Interrupt))
		_ = server.Wait() // it was interrupted
	})
	number, err := bufio.NewReader(numbers).ReadString('\n')
	check(t, err)
	return ":" + strings.TrimSpace(number)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (p *project) path(name string) string { return filepath.Join(p.folder, name) }

func (p *project) writeJSON(t *testing.T, name string, value any) {
	t.Helper()
	text, err := json.Marshal(value)
	check(t, err)
	check(t, os.WriteFile(p.path(name), text, 0o600))
}

var complaint = regexp.MustCompile(`(?m)^(?:\w+ )?(?:ERROR|WARNING): .*`)

// godot returns what Godot prints. It must complain of each of the expected things, and of nothing else.
func (p *project) godot(t *testing.T, arguments []string, expected ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, "godot", slices.Concat([]string{"--audio-driver", "Dummy"}, arguments)...)
	command.Dir = p.folder
	home := filepath.Dir(p.workbench)
	command.Env = append(os.Environ(), "DISPLAY="+p.display, "XDG_DATA_HOME="+home, "XDG_CONFIG_HOME="+home)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v from godot %v:\n%s", err, arguments, output)
	}
	for _, line := range complaint.FindAllString(string(output), -1) {
		excuses := func(text string) bool { return strings.Contains(line, text) }
		if !slices.ContainsFunc(expected, excuses) && !excuses("V-Sync") {
			t.Fatalf("godot %v:\n%s", arguments, output)
		}
	}
	for _, text := range expected {
		if !strings.Contains(string(output), text) {
			t.Errorf("Godot did not say %q:\n%s", text, output)
		}
	}
	return string(output)
}

var headless = []string{"--headless", "--fixed-fps", "60"}

// play runs a script of testdata/tests with an argument, and decodes what it gives to finish.
func play[T any](t *testing.T, p *project, flags []string, script string, argument any, expected ...string) (result T) {
	t.Helper()
	text, err := json.Marshal(argument)
	check(t, err)
	output := p.godot(t, slices.Concat(flags, []string{"--script", "res://tests/" + script, "--", string(text)}), expected...)
	_, printed, _ := strings.Cut(output, "RESULT ")
	if err := json.NewDecoder(strings.NewReader(printed)).Decode(&result); err != nil {
		t.Fatalf("%v in\n%s", err, output)
	}
	return result
}

func (p *project) runWorkbench(t *testing.T, arguments ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), p.workbench, arguments...)
	command.Dir = p.folder
	return systest.Output(t, command)
}

type report struct {
	Digest string
	Hits   []struct {
		Tick       int
		At, Normal []float32
	}
}

// replay takes paths as Godot has them.
func (p *project) replay(t *testing.T, preset, script string) (r report) {
	t.Helper()
	preset, script = strings.TrimPrefix(preset, "res://"), strings.TrimPrefix(script, "res://")
	check(t, json.Unmarshal([]byte(p.runWorkbench(t, "replay", "--json", "--preset", preset, "--script", script)), &r))
	return r
}
