//go:build linux && cgo

package main

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/flaybench/flaybench/internal/testing/systest"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/script"
)

// desktop is a virtual display with a folder to work in.
type desktop struct {
	t      *testing.T
	folder string
	env    []string
}

func newDesktop(t *testing.T) *desktop {
	t.Helper()
	systest.Require(t)
	// The server picks a free display, and names it when it is ready.
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset")
	output, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt)
		_ = server.Wait()
	})
	number, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		t.Fatal("Xvfb did not start: ", err)
	}
	folder := t.TempDir()
	return &desktop{t, folder, append(os.Environ(), "DISPLAY=:"+strings.TrimSpace(number),
		"WAYLAND_DISPLAY=", "XDG_RUNTIME_DIR="+folder, "XDG_CONFIG_HOME="+folder)}
}

func (d *desktop) command(program string, arguments ...string) *exec.Cmd {
	command := exec.CommandContext(d.t.Context(), program, arguments...)
	command.Dir, command.Env = d.folder, d.env
	return command
}

func (d *desktop) open(files ...string) *exec.Cmd {
	d.t.Helper()
	window := d.command("workbench", files...)
	window.Stderr = d.t.Output()
	if err := window.Start(); err != nil {
		d.t.Fatal(err)
	}
	return window
}

// repeat makes a gesture until it has its effect, since a window that is not yet ready ignores it.
func (d *desktop) repeat(gesture, effect string, happened func() bool) {
	d.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !happened(); time.Sleep(500 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.t.Fatalf("%q never led to %s", gesture, effect)
		}
		systest.Output(d.t, d.command("xdotool", strings.Fields(gesture)...))
	}
}

func (d *desktop) repeatUntilTitled(gesture, pattern string) {
	d.t.Helper()
	d.repeat(gesture, "the title "+pattern, func() bool { return d.command("xdotool", "search", "--name", pattern).Run() == nil })
}

func TestTheRealWindowKeepsWorkThroughAKill(t *testing.T) {
	d := newDesktop(t)
	presetPath, scriptPath := filepath.Join(d.folder, "mine.json"), filepath.Join(d.folder, "fight.json")
	for path, content := range map[string]string{presetPath: `{"format": 1}`, scriptPath: `{"format": 1, "ticks": 60}`} {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	const (
		clickSlab = "mousemove 655 240 click 1"
		dragFat   = "mousemove 100 191 mousedown 1 sleep 0.2 mousemove 160 191 sleep 0.2 mouseup 1"
	)
	window := d.open("mine.json", "fight.json")
	d.repeatUntilTitled(clickSlab, `fight\*`)
	d.repeatUntilTitled(dragFat, `mine\*`)
	d.repeat("sleep 0", "an autosave of both", func() bool {
		files, _ := filepath.Glob(filepath.Join(d.folder, "flaybench", "recovery", "*.json"))
		if len(files) == 0 {
			return false
		}
		content, _ := os.ReadFile(files[0])
		return strings.Count(string(content), "fat_mm") > 3 // the saved preset and the edited one
	})
	_ = window.Process.Kill()
	_ = window.Wait()

	window = d.open()
	d.repeatUntilTitled("key Return", `mine\*.*fight\*`)
	d.repeatUntilTitled("key ctrl+s", `mine .*fight `)
	systest.Output(t, d.command("xdotool", "key", "ctrl+q"))
	if err := window.Wait(); err != nil {
		t.Errorf("quitting: %v", err)
	}

	preset, err := presets.Load(presetPath)
	if err != nil || preset.Layers == presets.Default().Layers {
		t.Errorf("the drag did not reach the preset's file: %v", err)
	}
	fight, err := script.Load(scriptPath)
	if err != nil || len(fight.Events) == 0 {
		t.Errorf("the click did not reach the script's file: %v", err)
	}
}

func TestShortcutsWorkOnARussianKeyboard(t *testing.T) {
	d := newDesktop(t)
	systest.Output(t, d.command("setxkbmap", "ru"))
	window := d.open("reference", "peel")
	const keyCodeOfN, keyCodeOfQ = "57", "24"
	d.repeatUntilTitled("mousemove 655 240 key ctrl+"+keyCodeOfN, "untitled")
	systest.Output(t, d.command("xdotool", "key", "ctrl+"+keyCodeOfQ))
	if err := window.Wait(); err != nil {
		t.Errorf("quitting: %v", err)
	}
}
