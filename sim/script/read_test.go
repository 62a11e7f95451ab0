package script_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
)

func parse(text string) (*script.Script, error) { return script.Parse("s.json", []byte(text)) }

// fileWith returns a script of 60 ticks that has further keys on its second line.
func fileWith(keys string) string { return `{"format": 1, "ticks": 60,` + "\n" + keys + "}" }

func event(keys string) string { return `"events": [{"tick": 0, ` + keys + `}]` }

func TestEachKeyReachesItsField(t *testing.T) {
	got, err := parse(fileWith(`"events": [
		{"tick": 0, "type": "hit", "uv": [0, 1], "radius_uv": 4, "depth_mm": 1000},
		{"tick": 59.0, "type": "hit", "uv": [0.5, 0.25], "weapon": "pistol"},
		{"tick": 4e1, "type": "spill", "origin": [0, 1.4, 0], "direction": [0.3, 0.2, 1], "count": 2,
			"seed": 4294967295, "anchor_every": [0, 64]},
		{"tick": 1, "type": "spill", "at_wound": true, "count": 1024},
		{"tick": 2, "type": "shot", "from": [0, 1.42, 3], "direction": [0, 0, -1], "radius_mm": 10000, "depth_mm": 0}]`))
	want := &script.Script{Ticks: 60, Events: []script.Event{
		{Type: script.Hit, UV: vec.Vec2{Y: 1}, Radius: 4, RadiusInUV: true, DepthMM: 1000},
		{Tick: 59, Type: script.Hit, UV: vec.Vec2{X: 0.5, Y: 0.25}, Weapon: "pistol"},
		{
			Tick: 40, Type: script.Spill, Origin: vec.Vec3{Y: 1.4}, Direction: vec.Vec3{X: 0.3, Y: 0.2, Z: 1},
			Count: 2, Seed: 1<<32 - 1, HasSeed: true, AnchorEvery: []int{0, 64},
		},
		{Tick: 1, Type: script.Spill, AtWound: true, Count: 1024},
		{Tick: 2, Type: script.Shot, Origin: vec.Vec3{Y: 1.42, Z: 3}, Direction: vec.Vec3{Z: -1}, Radius: 10_000},
	}}
	if err != nil || !got.Equal(want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestOnlyFormatAndTicksAreRequired(t *testing.T) {
	s, err := parse(`{"format": 1, "ticks": 216000}`)
	if err != nil || s.Ticks != 216_000 || s.Target.Model != "" || s.Target.Region.String() != "limb" {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestEachFaultIsReportedOnceWithItsKeyAndCause(t *testing.T) {
	const (
		onModel = `"target": {"model": "mannequin"}, `
		hit     = `"type": "hit", "uv": [0.5, 0.5], `
		shot    = `"type": "shot", "from": [0, 0, 0], "direction": [0, 0, 1], `
		spill   = `"type": "spill", "at_wound": true, `
	)
	for keys, want := range map[string]string{
		`"event": []`:      `event: unknown key "event"; the nearest known key is "events"`,
		`"events": {}`:     `events: expected a list`,
		`"events": [null]`: `events[0]: expected an object`,
		`"events": [{"tick": 60, "type": "clear"}]`:                   `events[0].tick: tick 60 is past the end`,
		`"target": {"region": "leg"}`:                                 `target.region: expected one of limb, torso, head`,
		`"target": {"clip": "walk"}`:                                  `target.clip: this belongs to a "model"`,
		`"target": {"model": ""}`:                                     `target.model: expected "mannequin", "guard" or the path`,
		`"target": {"model": "m", "scale": 0}`:                        `target.scale: 0 is out of range`,
		`"target": {"model": "art\new\robot.glb"}`:                    `target.model: a backslash must be doubled`,
		`"preset": "tuning\brute.json"`:                               `preset: a backslash must be doubled`,
		event(`"type": "stab", "uv": 1`):                              `events[0].type: expected one of hit, shot`,
		event(`"type": "hit", "uv": [0.5, 1.5], "weapon": "w"`):       `events[0].uv[1]: 1.5 is out of range`,
		event(hit + `"depth_mm": 1`):                                  `events[0]: the size is missing`,
		event(hit + `"weapon": "w", "depth_mm": 1`):                   `events[0].depth_mm: the size comes from the "weapon"`,
		event(hit + `"radius_uv": 1, "radius_mm": 1, "depth_mm": 1`):  `events[0].radius_mm: give "radius_uv" or "radius_mm", not both`,
		onModel + event(hit+`"weapon": "w"`):                          `events[0].type: a "hit" needs the slab's UVs; on a model use a "shot"`,
		onModel + event(shot+`"radius_uv": 1, "depth_mm": 1`):         `events[0].radius_uv: a model has no UV radius; give a "shot"`,
		event(shot + `"end_direction": [0, 0, 0], "weapon": "w"`):     `events[0].end_direction: a ray needs a direction`,
		event(spill + `"count": 1025`):                                `events[0].count: 1025 is out of range`,
		event(spill + `"count": 3, "anchor_every": [4, 12]`):          `events[0].anchor_every: expected one number, or a list of 3`,
		`"expect": [{"measure": "bone_hit"}]`:                         `expect[0]: give "min", "max" or both`,
		`"expect": [{"measure": "bone_hit", "min": 6, "max": 4}]`:     `expect[0].max: 4 is below "min"`,
		`"expect": [{"measure": "digest", "equals": "abc"}]`:          `expect[0].equals: expected a digest of 16`,
		`"events": [` + strings.Repeat("0,", script.MaxEvents) + `0]`: `events: there are 100001, and the limit is 100000`,
	} {
		_, err := parse(fileWith(keys))
		got := fmt.Sprint(err)
		if !strings.HasPrefix(got, "s.json:2:") || !strings.Contains(got, want) || strings.Contains(got, "\n") {
			t.Errorf("%.200s\n got %v\nwant %s", keys, err, want)
		}
	}
}

func TestAPresetIsNoScript(t *testing.T) {
	for _, text := range []string{string(presets.Default().Encode()), `{"format": 1, "masks": {}}`} {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), "this is a preset") {
			t.Errorf("got %v", err)
		}
	}
}

func TestUnknownWeaponIsFoundWhereItIsNamed(t *testing.T) {
	s, err := parse(fileWith(event(`"type": "hit", "uv": [0, 0], "weapon": "pistl"`)))
	if err != nil {
		t.Fatal(err)
	}
	const want = `s.json:2:53: events[0].weapon: unknown weapon "pistl"; the nearest known weapon is "pistol"`
	if err := s.CheckWeapons(presets.Default()); err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}

func TestPathsStartAtTheScript(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "für Zoë.json")
	if err := os.WriteFile(path, []byte(fileWith(`"preset": "human", "target": {"model": "art\\héros 2.glb"}`)), 0o600); err != nil {
		t.Fatal(err)
	}
	s, err := script.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	if s.PresetPath() != "human" || s.ModelPath() != filepath.Join(folder, "art", "héros 2.glb") {
		t.Errorf("got %q and %q", s.PresetPath(), s.ModelPath())
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(fileWith(`"target": {"model": "m", "scale": 2, "velocity": [0, 0, 1], "regions": {"a": "head"}},
		"events": [{"tick": 1, "type": "grab", "strand": 0, "node": 3, "to": [0, 1, 0]}, {"tick": 2, "type": "cut_link", "strand": 0, "link": 1}],
		"expect": [{"measure": "fat_cm2", "tick": 9, "min": 1}, {"measure": "digest", "equals": "0123456789abcdef"}]`)))
	for _, name := range script.Builtins() {
		s, err := script.Load(name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(s.Encode())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := script.Parse("s.json", data)
		if err == nil {
			wantRoundTrip(t, s)
		} else if !strings.HasPrefix(err.Error(), "s.json:") {
			t.Errorf("the message names no file: %v", err)
		}
	})
}
