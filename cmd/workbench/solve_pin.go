package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/internal/base/savefile"
	"github.com/flaybench/flaybench/internal/report/tune"
	"github.com/flaybench/flaybench/sim/script"
)

// checkPin refuses a pin that "check" would not run as it was solved.
func (s *solveCommand) checkPin() error {
	switch {
	case !s.Pin:
		return nil
	case s.Out == "":
		return errors.New("add --out, to name the preset that the script is to check")
	case s.Model != "" || s.Scale != nil:
		return errors.New("a script is checked on its own target, so leave out --model and --scale")
	case slices.Contains(script.Builtins(), s.Script):
		return fmt.Errorf("%s is a built-in script, which cannot be changed", s.Script)
	}
	return savefile.Check(s.Script)
}

// pin saves the script with a goal, and with the answer's file as its preset.
func (s *solveCommand) pin(c *console, goal script.Expectation) error {
	// It is read again, since it may have been edited during a long search.
	pinned, err := script.Load(s.Script)
	if err != nil {
		return err
	}
	preset, err := filepath.Abs(s.Out)
	if err != nil {
		return err
	}
	pinned.Preset = document.RelativePath(pinned.Folder, preset, document.Preset.Builtins()...)
	tune.Pin(pinned, goal)
	if err := savefile.Write(s.Script, pinned.Encode()); err != nil {
		return err
	}
	fmt.Fprintf(c.log, "%s now expects it under %s.\n", s.Script, pinned.Preset)
	return nil
}
