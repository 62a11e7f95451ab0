package settings_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/flaybench/flaybench/internal/app/settings"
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
