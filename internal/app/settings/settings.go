// Package settings remembers recent files, what was on show, the layout and the
// window's size in the user's configuration folder.
package settings

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/flaybench/flaybench/internal/base/savefile"
)

const (
	fileName  = "settings.json"
	maxRecent = 12
	// maxWindowDP keeps a mistyped size from asking for a window that no system can make.
	maxWindowDP = 8192
)

// Settings are one user's preferences. A zero field means "not chosen yet".
type Settings struct {
	Window Window `json:"window"`
	Layout Layout `json:"layout"`
	// Recent holds absolute paths, the latest first.
	Recent []string `json:"recent,omitempty"`
	Last   Last     `json:"last,omitzero"`
}

// Last is what was on show when a window last closed.
type Last struct {
	// Preset and Script are absolute paths or built-in names, or empty for what was never saved.
	Preset string `json:"preset,omitempty"`
	Script string `json:"script,omitempty"`
	// View is a script without events, which holds the target and the camera.
	View   json.RawMessage `json:"view,omitempty"`
	Tick   int             `json:"tick,omitempty"`
	Paused bool            `json:"paused,omitempty"`
	Weapon string          `json:"weapon,omitempty"`
	// Compared holds the presets of the other panes, and LineUp the models of a line-up.
	Compared []string `json:"compared,omitempty"`
	LineUp   []string `json:"line_up,omitempty"`
}

// Window is the size of the window.
type Window struct {
	WidthDP   int  `json:"width_dp,omitempty"`
	HeightDP  int  `json:"height_dp,omitempty"`
	Maximized bool `json:"maximized,omitempty"`
}

// Layout is the arrangement of the panels, under names that the window chooses.
type Layout struct {
	// SizesDP holds the size of each panel that was resized.
	SizesDP map[string]float32 `json:"sizes_dp,omitempty"`
	// Open says of each section or panel that was toggled whether it is open.
	Open map[string]bool `json:"open,omitempty"`
}

// Dir returns the program's folder in the user's configuration folder.
func Dir() (string, error) {
	dir, err := os.UserConfigDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, "flaybench"), nil
}

// RecoveryDir returns the folder for autosaves under dir. They are not kept in
// a cache folder, which the system may empty.
func RecoveryDir(dir string) string { return filepath.Join(dir, "recovery") }

// Load reads the settings kept in dir. The result is usable, with maps that are
// not nil, even when an error says why the file could not be read.
func Load(dir string) (Settings, error) {
	path := filepath.Join(dir, fileName)
	data, err := os.ReadFile(path)
	var s Settings
	if err == nil {
		if err = json.Unmarshal(data, &s); err != nil {
			s, err = Settings{}, fmt.Errorf("%s: %w", path, err)
		}
	} else if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	s.Window.WidthDP, s.Window.HeightDP = min(s.Window.WidthDP, maxWindowDP), min(s.Window.HeightDP, maxWindowDP)
	if s.Layout.SizesDP == nil {
		s.Layout.SizesDP = map[string]float32{}
	}
	if s.Layout.Open == nil {
		s.Layout.Open = map[string]bool{}
	}
	return s, err
}

// Save writes the settings into dir. Recent files that another window has
// saved meanwhile are kept, after this window's own.
func (s *Settings) Save(dir string) error {
	merged := *s
	merged.Recent = slices.Clone(s.Recent)
	others, _ := Load(dir) // A damaged file has nothing worth keeping.
	for _, path := range others.Recent {
		if len(merged.Recent) < maxRecent && !slices.Contains(merged.Recent, path) {
			merged.Recent = append(merged.Recent, path)
		}
	}
	data, err := json.MarshalIndent(merged, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	return savefile.Write(filepath.Join(dir, fileName), append(data, '\n'))
}

// AddRecent puts an absolute path at the head of the recent files.
func (s *Settings) AddRecent(path string) {
	others := slices.DeleteFunc(slices.Clone(s.Recent), func(p string) bool { return p == path })
	s.Recent = slices.Insert(others[:min(len(others), maxRecent-1)], 0, path)
}

// ExistingRecent returns the recent files that are still there.
func (s *Settings) ExistingRecent() []string {
	return slices.DeleteFunc(slices.Clone(s.Recent), func(path string) bool {
		_, err := os.Stat(path)
		return err != nil
	})
}
