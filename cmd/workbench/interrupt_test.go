//go:build unix

package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// Reading a pipe stands for all work that cannot be cancelled: it would never end.
func TestAnInterruptEndsWorkThatIgnoresIt(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		pipe := filepath.Join(t.TempDir(), "script.json")
		if err := syscall.Mkfifo(pipe, 0o600); err != nil {
			t.Fatal(err)
		}
		var log strings.Builder
		command := exec.CommandContext(t.Context(), "workbench", "replay", "--script", pipe)
		command.Stderr = &log
		if err := command.Start(); err != nil {
			t.Fatal(err)
		}
		writer, err := os.OpenFile(pipe, os.O_WRONLY, 0) // returns once the command is reading
		if err != nil {
			t.Fatal(err)
		}
		if err := command.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		err = errors.Join(command.Wait(), writer.Close())
		if command.ProcessState.ExitCode() != exitInterrupted || log.String() != "interrupted\n" {
			t.Errorf("after %v: %v, %q", signal, err, &log)
		}
	}
}
