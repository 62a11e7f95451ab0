// Package overwrite holds the rule that no command, and no dialog of the
// window, writes over a file that its work was made from.
package overwrite

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/flaybench/flaybench/internal/base/savefile"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
)

// Role says what a file is to a scene, in the words of a message.
type Role string

// The roles.
const (
	Preset    Role = "the preset"
	Parent    Role = "the preset's parent"
	Image     Role = "the preset's image"
	Script    Role = "the script"
	Model     Role = "the model"
	Clips     Role = "the clips"
	KindMask  Role = "the mask"
	ModelData Role = "the model's file"
)

// Input is a file that some work reads.
type Input struct {
	Role Role
	Path string
}

// Inputs are all the files that some work reads.
type Inputs []Input

// InputsOf lists the files of a scene, whose model may still be missing. Only the
// caller knows the script's path; that may be a built-in's name, or empty.
func InputsOf(scene replay.Scene, scriptPath string) (inputs Inputs) {
	add := func(role Role, path string, builtins ...string) {
		if path != "" && !slices.Contains(builtins, path) {
			inputs = append(inputs, Input{role, path})
		}
	}
	add(Script, scriptPath, script.Builtins()...)
	add(Preset, scene.Preset.Source(), presets.Builtins()...)
	for parent := scene.Preset.Parent(); parent != nil; parent = parent.Parent() {
		add(Parent, parent.Source(), presets.Builtins()...)
	}
	for _, path := range scene.Preset.Files() {
		if !slices.ContainsFunc(inputs, func(input Input) bool { return input.Path == path }) {
			add(Image, path)
		}
	}
	add(Model, scene.Script.ModelPath(), model.Builtins()...)
	for _, path := range scene.Script.ClipPaths() {
		add(Clips, path)
	}
	for _, path := range slices.Sorted(maps.Values(scene.Script.KindMaskPaths())) {
		add(KindMask, path)
	}
	if scene.Model != nil {
		for _, path := range scene.Model.Files {
			add(ModelData, path)
		}
	}
	return inputs
}

// Without leaves out the files of one role, for work that is meant to save over them.
func (inputs Inputs) Without(role Role) Inputs {
	return slices.DeleteFunc(slices.Clone(inputs), func(input Input) bool { return input.Role == role })
}

// Find returns the input that a path leads to, by whatever spelling or link.
func (inputs Inputs) Find(path string) (Input, bool) {
	index := slices.IndexFunc(inputs, func(input Input) bool { return SameFile(path, input.Path) })
	if index < 0 {
		return Input{}, false
	}
	return inputs[index], true
}

// Protect refuses a path that leads to an input.
func (inputs Inputs) Protect(path string) error {
	if input, found := inputs.Find(path); found {
		return fmt.Errorf("cannot write %s: that would destroy %s %s, which is an input", path, input.Role, input.Path)
	}
	return nil
}

// Check refuses, before the work starts, outputs that are inputs, that are
// each other, or that cannot be saved. It passes over empty paths.
func (inputs Inputs) Check(outputs ...string) error {
	outputs = slices.DeleteFunc(slices.Clone(outputs), func(path string) bool { return path == "" })
	faults := []error{savefile.Check(outputs...)}
	for i, path := range outputs {
		faults = append(faults, inputs.Protect(path))
		if slices.ContainsFunc(outputs[:i], func(earlier string) bool { return samePlace(earlier, path) }) {
			faults = append(faults, fmt.Errorf("cannot write %s: two outputs would go to that one file", path))
		}
	}
	return errors.Join(faults...)
}

// SameFile reports whether two paths lead to one ordinary file. A terminal or a
// pipe loses nothing by being both read and written.
func SameFile(a, b string) bool {
	info, same := sameEntry(a, b)
	return same && info.Mode().IsRegular()
}

// samePlace is [SameFile] for files that need not exist yet.
func samePlace(a, b string) bool {
	folderA, nameA := filepath.Split(a)
	folderB, nameB := filepath.Split(b)
	_, sameFolder := sameEntry(folderA+".", folderB+".")
	return sameFolder && nameA == nameB || SameFile(a, b)
}

func sameEntry(a, b string) (os.FileInfo, bool) {
	infoA, err := os.Stat(a)
	if err != nil {
		return nil, false
	}
	infoB, err := os.Stat(b)
	return infoA, err == nil && os.SameFile(infoA, infoB)
}
