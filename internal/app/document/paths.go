package document

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/script"
)

// absolutePaths says which paths a script's author wrote as absolute ones.
// Saving keeps them so, and makes the others relative to the script.
type absolutePaths struct {
	Model  bool `json:"model,omitempty"`
	Preset bool `json:"preset,omitempty"`
	// Clips is true if all of clips_from were.
	Clips bool `json:"clips,omitempty"`
	// Masks is true if all of kind_masks were.
	Masks bool `json:"masks,omitempty"`
}

// anchor makes the paths of a script from folder absolute, so that they lead to
// the same files wherever it is saved.
func anchor(s *script.Script, folder string) absolutePaths {
	were := absolutePaths{Model: filepath.IsAbs(s.Target.Model), Preset: filepath.IsAbs(s.Preset)}
	were.Clips, were.Masks = allAbsolute(s.Target.ClipsFrom), allAbsolute(slices.Collect(maps.Values(s.Target.KindMasks)))
	s.Folder = folder
	s.Target.ClipsFrom, s.Target.KindMasks = s.ClipPaths(), s.KindMaskPaths()
	s.Target.Model, s.Preset, s.Folder = s.ModelPath(), s.PresetPath(), ""
	return were
}

func allAbsolute(paths []string) bool {
	return len(paths) > 0 && !slices.ContainsFunc(paths, func(path string) bool { return !filepath.IsAbs(path) })
}

// relativeTo is the inverse of anchor. The result shares its events with s.
func relativeTo(folder string, s *script.Script, absolute absolutePaths) *script.Script {
	moved := *s
	if !absolute.Model {
		moved.Target.Model = RelativePath(folder, s.Target.Model, model.Builtins()...)
	}
	if !absolute.Preset {
		moved.Preset = RelativePath(folder, s.Preset, presets.Builtins()...)
	}
	if !absolute.Clips {
		moved.Target.ClipsFrom = nil
		for _, path := range s.Target.ClipsFrom {
			moved.Target.ClipsFrom = append(moved.Target.ClipsFrom, RelativePath(folder, path))
		}
	}
	if !absolute.Masks {
		moved.Target.KindMasks = maps.Clone(s.Target.KindMasks)
		for pattern, path := range s.Target.KindMasks {
			moved.Target.KindMasks[pattern] = RelativePath(folder, path)
		}
	}
	return &moved
}

// RelativePath writes an absolute path as a script in folder does, so that it is not taken for one of the built-ins.
func RelativePath(folder, path string, builtins ...string) string {
	relative, err := filepath.Rel(folder, path)
	switch {
	case err != nil: // a built-in's name, or a file on another drive
		return path
	case slices.Contains(builtins, relative):
		return "./" + relative
	}
	return filepath.ToSlash(relative)
}
