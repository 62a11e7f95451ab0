package document

import (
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
}

// anchor makes the paths of a script from folder absolute, so that they lead to
// the same files wherever it is saved.
func anchor(s *script.Script, folder string) absolutePaths {
	were := absolutePaths{Model: filepath.IsAbs(s.Target.Model), Preset: filepath.IsAbs(s.Preset)}
	clips := s.Target.ClipsFrom
	were.Clips = len(clips) > 0 && !slices.ContainsFunc(clips, func(path string) bool { return !filepath.IsAbs(path) })
	s.Folder = folder
	s.Target.ClipsFrom = s.ClipPaths()
	s.Target.Model, s.Preset, s.Folder = s.ModelPath(), s.PresetPath(), ""
	return were
}

// relativeTo is the inverse of anchor. The result shares its events with s.
func relativeTo(folder string, s *script.Script, absolute absolutePaths) *script.Script {
	moved := *s
	if !absolute.Model {
		moved.Target.Model = relativePath(folder, s.Target.Model, model.Builtins()...)
	}
	if !absolute.Preset {
		moved.Preset = relativePath(folder, s.Preset, presets.Builtins()...)
	}
	if !absolute.Clips {
		moved.Target.ClipsFrom = nil
		for _, path := range s.Target.ClipsFrom {
			moved.Target.ClipsFrom = append(moved.Target.ClipsFrom, relativePath(folder, path))
		}
	}
	return &moved
}

func relativePath(folder, path string, builtins ...string) string {
	relative, err := filepath.Rel(folder, path)
	switch {
	case err != nil: // a built-in's name, or a file on another drive
		return path
	case slices.Contains(builtins, relative):
		return "./" + relative
	}
	return filepath.ToSlash(relative)
}
