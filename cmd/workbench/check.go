package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
	"github.com/flaybench/flaybench/internal/base/modelfile"
	"github.com/flaybench/flaybench/internal/export"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
)

type checkCommand struct {
	Paths  []string `arg:"" name:"file" help:"Presets, scripts, models, built-ins, or folders to search for them."`
	Preset string   `short:"p" placeholder:"P" help:"Run the scripts under this preset, in place of their own."`
}

func (k *checkCommand) Run(ctx context.Context, c *console) error {
	var checked, failed int
	for _, argument := range k.Paths {
		paths, err := filesAt(argument)
		if err != nil {
			fmt.Fprintln(c.log, err)
			checked, failed = checked+1, failed+1
		}
		for _, path := range paths {
			what, err := k.check(ctx, c, path)
			if ctx.Err() != nil {
				return ctx.Err()
			}
			checked++
			if err != nil {
				failed++
				fmt.Fprintf(c.out, "FAIL  %s\n", path)
				fmt.Fprintln(c.log, err)
			} else {
				fmt.Fprintf(c.out, "ok    %s: %s\n", path, what)
			}
		}
	}
	if failed > 0 {
		return fmt.Errorf("%d of %d failed", failed, checked)
	}
	return nil
}

// check returns what the file is, if it is good.
func (k *checkCommand) check(ctx context.Context, c *console, path string) (string, error) {
	switch {
	case slices.Contains(model.Builtins(), path) || modelfile.Is(path):
		m, err := model.Load(ctx, path, model.Options{})
		c.warnOf(m)
		return "model", err
	case slices.Contains(script.Builtins(), path) || !slices.Contains(presets.Builtins(), path) && jsonfile.KindOf(path) == jsonfile.Script:
		return k.checkScript(ctx, c, path)
	default:
		_, err := presets.Load(path)
		return "preset", err
	}
}

func (k *checkCommand) checkScript(ctx context.Context, c *console, path string) (string, error) {
	scene, err := replay.Load(ctx, k.Preset, path)
	if err != nil {
		return "", err
	}
	c.warnOf(scene.Model)
	c.warnOfScene(scene, path)
	expectations := scene.Script.Expectations
	if len(expectations) == 0 {
		return "script", nil
	}
	recording, err := c.record(ctx, scene)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	preset := cmp.Or(k.Preset, scene.Script.Preset, "reference")
	var misses []error
	for i, expectation := range expectations {
		if met, _ := recording.Judge(expectation); !met {
			misses = append(misses, fmt.Errorf("%s: expect[%d]: %s, under %s", path, i, verdict(recording, expectation), preset))
		}
	}
	return fmt.Sprintf("script, %d of %[1]d expectations met under %s", len(expectations), preset), errors.Join(misses...)
}

// filesAt returns the presets, scripts and models in a folder and those below
// it, or any other argument as it is.
func filesAt(argument string) (paths []string, err error) {
	if info, err := os.Stat(argument); err != nil || !info.IsDir() {
		return []string{argument}, nil // its reader says what is wrong with it
	}
	// The final separator makes the walk follow an argument that is a link.
	root := filepath.Clean(argument) + string(filepath.Separator)
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		name := strings.ToLower(filepath.Base(path))
		switch hidden := path != root && strings.HasPrefix(name, "."); {
		case err != nil:
			return err
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || entry.IsDir() || strings.HasSuffix(name, ".schema.json") || name == export.ManifestName:
		case strings.HasSuffix(name, ".json") || modelfile.Loads(path):
			paths = append(paths, path)
		}
		return nil
	})
	if err == nil && len(paths) == 0 {
		err = fmt.Errorf("%s: there is no preset, script or model in this folder", argument)
	}
	return paths, err
}
