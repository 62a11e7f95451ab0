// Package systest serves tests that need programs from outside Go.
package systest

import (
	"bytes"
	"os"
	"os/exec"
	"testing"
)

// Require skips the test unless make test has installed those programs.
func Require(t *testing.T) {
	t.Helper()
	if os.Getenv("FLAYBENCH_SYSTEM_TESTS") != "1" {
		t.Skip("needs outside programs: run make test, or set FLAYBENCH_SYSTEM_TESTS=1")
	}
}

// Run runs a program that must succeed, and returns its standard output.
func Run(t *testing.T, program string, arguments ...string) string {
	t.Helper()
	return Output(t, exec.CommandContext(t.Context(), program, arguments...))
}

// Output is [Run] for a command with its own input, folder or environment.
func Output(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	var complaints bytes.Buffer
	command.Stderr = &complaints
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%.300s: %v\n%s%s", command, err, output, &complaints)
	}
	return string(output)
}
