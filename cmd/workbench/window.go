package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/flaybench/flaybench/internal/base/suggest"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/ui"
)

type windowCommand struct {
	Files []string `arg:"" optional:"" name:"file" help:"Presets, a script and a model, as files or built-ins. Several presets are compared."`
}

func (w *windowCommand) Run(ctx context.Context, parsed *kong.Context) error {
	// A misspelt sub-command ends up here too, and must not open a window.
	builtins := slices.Concat(presets.Builtins(), script.Builtins(), model.Builtins())
	known := slices.Clone(builtins)
	for _, command := range parsed.Model.Children {
		known = append(known, command.Name)
	}
	for _, file := range w.Files {
		_, err := os.Stat(file)
		if errors.Is(err, fs.ErrNotExist) && !slices.Contains(builtins, file) {
			return fmt.Errorf("%s is no file, built-in or sub-command; the nearest known name is %q", file, suggest.Nearest(file, known))
		}
	}
	ui.Run(ctx, w.Files, exit)
	return nil
}
