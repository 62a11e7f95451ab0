package presets_test

import (
	"strings"
	"testing"

	"github.com/flaybench/flaybench/internal/tables"
	"github.com/flaybench/flaybench/presets"
)

func parseZones(t *testing.T, text string) *presets.Preset {
	t.Helper()
	p, err := presets.Parse("zones.json", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	again, err := presets.Parse("zones.json", p.Encode())
	if err != nil || !again.Equal(p) {
		t.Fatalf("it doesn't read back: %v\n%s", err, p.Encode())
	}
	return p
}

func TestZonesInheritWhatTheyLeaveOut(t *testing.T) {
	p := parseZones(t, `{"format": 2, "extends": "realistic", "layers": {"torso": {"fat_mm": 30, "skin_mm": 3}},
		"zones": {"chest": {"muscle_mm": null}, "thigh": null, "hump": {"inherits": "torso", "joints": ["hump*"], "skin_mm": 8}}}`)
	for key, want := range map[string]float32{
		"zones.belly.fat_mm": 30, "zones.chest.fat_mm": 5, "zones.chest.skin_mm": 3, "zones.chest.muscle_mm": 7.3,
		"zones.thigh.fat_mm": 7.2, "zones.hump.skin_mm": 8, "zones.hump.fat_mm": 30,
	} {
		parameter, err := p.Parameter(key)
		if err != nil || float32(parameter.Number(p)) != want {
			t.Errorf("%s is %v (%v), want %v", key, parameter.Number(p), err, want)
		}
	}
	if text := string(p.Encode()); strings.Contains(text, "belly") {
		t.Errorf("a zone that only inherits is saved:\n%s", text)
	}
	p.SetParent(nil)
	parseZones(t, string(p.Encode()))
}

func TestBadZonesAreRefused(t *testing.T) {
	for zones, want := range map[string]string{
		`{"Hump": {}}`:                    "small letter",
		`{"hump": {"inherits": "tors"}}`:  "torso",
		`{"chest": {"inherits": "limb"}}`: "inherits",
		`{"chest": {"fat_mm": -1}}`:       "out of range",
		`{"hump": {"joints": "hump"}}`:    "list",
	} {
		_, err := presets.Parse("zones.json", []byte(`{"format": 2, "zones": `+zones+`}`))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", zones, err, want)
		}
	}
}

func TestParametersSayWhenTheyHaveNoEffect(t *testing.T) {
	p := parseZones(t, `{"format": 2, "extends": "realistic"}`)
	for key, want := range map[string][2]bool{ // without anatomy, and with
		"layers.limb.muscle_mm": {false, true}, "layers.head.marrow_mm": {false, true}, "layers.torso.fat_mm": {false, false},
		"zones.belly.muscle_mm": {true, false}, "zones.shin.muscle_mm": {true, true}, "anatomy.bone_scale": {true, false},
	} {
		parameter, _ := p.Parameter(key)
		if got := [2]bool{tables.NoEffect(parameter, p, false) != "", tables.NoEffect(parameter, p, true) != ""}; got != want {
			t.Errorf("%s is idle: %v, want %v", key, got, want)
		}
	}
}
