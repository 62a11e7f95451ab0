package settings_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/flaybench/flaybench/internal/app/settings"
	"github.com/flaybench/flaybench/internal/testing/tamper"
)

func TestTwoWindowsKeepEachOthersRecentFiles(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	first, _ := settings.Load(dir)
	second, _ := settings.Load(dir)
	first.AddRecent("a")
	second.AddRecent("b")
	second.Window.WidthDP, second.Layout.SizesDP["plot"] = 1400, 180
	for _, s := range []settings.Settings{first, second} {
		if err := s.Save(dir); err != nil {
			t.Fatal(err)
		}
	}
	got, err := settings.Load(dir)
	if err != nil || !slices.Equal(got.Recent, []string{"b", "a"}) || got.Window.WidthDP != 1400 || got.Layout.SizesDP["plot"] != 180 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestRecentFilesAreFewAndDistinct(t *testing.T) {
	var s settings.Settings
	for i := range 30 {
		s.AddRecent(fmt.Sprint(i))
	}
	s.AddRecent("28")
	if len(s.Recent) != 12 || !slices.Equal(s.Recent[:3], []string{"28", "29", "27"}) {
		t.Errorf("got %v", s.Recent)
	}
}

func TestADamagedFileGivesAnErrorAndUsableSettings(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "settings.json"), []byte(`{"window": {"wid`), 0o600); err != nil {
		t.Fatal(err)
	}
	s, err := settings.Load(dir)
	if err == nil || s.Layout.Open == nil || s.Layout.SizesDP == nil {
		t.Errorf("got %+v, %v", s, err)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add([]byte(`{"window": {"width_dp": 1400, "height_dp": 900, "maximized": true}, "recent": ["a", "b"],
		"layout": {"sizes_dp": {"plot": 180}, "open": {"Guts": true}},
		"last": {"preset": "toon", "script": "fight", "tick": 9, "view": {"format": 2, "ticks": 1}}}`), []byte{})
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, data, edits []byte) {
		if err := os.WriteFile(filepath.Join(dir, "settings.json"), tamper.JSON(data, edits), 0o600); err != nil {
			t.Fatal(err)
		}
		s, _ := settings.Load(dir) // the result is usable even after an error
		s.Layout.SizesDP["plot"], s.Layout.Open["Guts"] = 1, true
		s.AddRecent("c")
		if err := s.Save(dir); err != nil {
			t.Fatal(err)
		}
		if again, err := settings.Load(dir); err != nil || again.Recent[0] != "c" || max(again.Window.WidthDP, again.Window.HeightDP) > 8192 {
			t.Fatalf("got %+v, %v", again, err)
		}
	})
}
