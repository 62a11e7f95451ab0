package shell

import (
	"cmp"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/internal/app/session"
	"github.com/flaybench/flaybench/internal/base/jsonfile"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

const (
	// mostListed bounds each of a gallery's lists of files, and mostExamined the files that are read to fill one.
	mostListed, mostExamined = 24, 200
	// presetSample is the script that a preset's thumbnail shows.
	presetSample = "bullet"
)

// gallery lists presets or scripts as thumbnails: the project's, the other recent ones, and the built-ins.
func (s *Shell) gallery(kind document.Kind, current string, choose func(pathOrName string)) (items []widgets.MenuItem) {
	s.session.RefreshThumbnails()
	list := func(heading string, references []string) {
		if len(references) > 0 {
			items = append(items, widgets.MenuItem{Label: heading})
		}
		for _, reference := range references {
			item := s.tile(kind, reference)
			item.Checked, item.Do = reference == current, func() { choose(reference) }
			items = append(items, item)
		}
	}
	folder := s.projectFolder()
	inFolder := filesOfKind(kind, jsonFilesIn(folder))
	recent := slices.DeleteFunc(s.Settings.ExistingRecent(), func(path string) bool { return slices.Contains(inFolder, path) })
	list("In "+folder, inFolder)
	list("Recent "+kind.String()+"s", filesOfKind(kind, recent))
	builtins, plain := kind.Builtins(), []string(nil)
	if kind == document.Preset {
		builtins, plain = splitPresets()
	}
	list("Built-in "+kind.String()+"s", builtins)
	list(plainHeading, plain)
	return items
}

const plainHeading = "Plainer, without anatomy, flowing blood or severing"

// splitPresets parts the built-in presets that have every feature from the rest.
var splitPresets = sync.OnceValues(func() (full, plain []string) {
	for _, name := range document.Preset.Builtins() {
		if preset, err := presets.Load(name); err == nil && preset.Anatomy.Fitted {
			full = append(full, name)
		} else {
			plain = append(plain, name)
		}
	}
	return full, plain
})

// presetNotes tell apart built-ins whose names mislead.
var presetNotes = map[string]string{
	"horror": "A zombie, with every feature",
	"zombie": "For a zombie that bleeds and loses limbs, choose horror",
}

func (s *Shell) tile(kind document.Kind, reference string) widgets.MenuItem {
	item, wanted := widgets.MenuItem{Label: reference}, session.Thumbnail{Preset: reference, Script: presetSample, CloseUp: true}
	if kind == document.Script {
		wanted = session.Thumbnail{Preset: cmp.Or(s.doc.File(document.Preset).Reference(), firstPreset), Script: reference}
	}
	switch {
	case filepath.IsAbs(reference):
		item.Label, item.Detail = filepath.Base(reference), reference
	case kind == document.Script:
		item.Detail = subjectOf(reference)
	default:
		item.Detail = presetNotes[reference]
	}
	item.Thumbnail = func(size image.Point) *image.RGBA {
		wanted.Size = size
		return s.session.Thumbnail(wanted)
	}
	return item
}

// projectFolder is that of the open preset or script, or else the one last used.
func (s *Shell) projectFolder() string {
	if path := cmp.Or(s.doc.File(document.Preset).Path, s.doc.File(document.Script).Path); path != "" {
		return filepath.Dir(path)
	}
	return s.folder
}

func jsonFilesIn(folder string) (paths []string) {
	entries, _ := os.ReadDir(folder) // One that cannot be read has nothing to offer.
	for _, entry := range entries {
		if isJSON(entry.Name()) && len(paths) < mostExamined {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths
}

func isJSON(path string) bool { return strings.EqualFold(filepath.Ext(path), ".json") }

// filesOfKind passes over other programs' JSON, and over any file so large that reading it would hold up the menu.
func filesOfKind(kind document.Kind, paths []string) []string {
	const largestBytes = 1 << 20
	paths = slices.DeleteFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		if err != nil || !isJSON(path) || !info.Mode().IsRegular() || info.Size() > largestBytes {
			return true
		}
		data, _ := jsonfile.ReadFile(path) // nothing doesn't parse either
		root, err := jsonfile.Parse(path, data)
		if err != nil || root.Object().Optional("format") == nil {
			return true
		}
		if kind == document.Script {
			return root.Kind("") != jsonfile.Script
		}
		return root.Kind(jsonfile.Preset) != jsonfile.Preset
	})
	return paths[:min(len(paths), mostListed)]
}
