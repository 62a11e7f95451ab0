// Package script holds hit scripts: a target, a length, and what happens to
// the target on which tick.
//
// A [Script] is plain data. Any number of goroutines may read one that nobody
// is changing.
package script

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
	"github.com/flaybench/flaybench/internal/base/keytable"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// Limits on a script.
const (
	// MaxTicks is one hour.
	MaxTicks  = 216_000
	MaxEvents = 100_000
)

// builtinModels is model.Builtins, repeated so that reading a script needs no glTF.
var builtinModels = []string{"mannequin", "guard"}

// Script is a fight that can be replayed under any preset.
type Script struct {
	// Schema is the file's "$schema" for text editors, kept so that saving loses nothing.
	Schema string
	// Preset names the preset that the script is meant for: a built-in, a path, or nothing.
	Preset string
	Target Target
	// Ticks is the length, in sixtieths of a second.
	Ticks int
	// Events may be in any order of ticks. Those of one tick apply in list order.
	Events       []Event
	Expectations []Expectation
	// Cameras have different names. The window opens the script on the first.
	Cameras []Camera
	// Folder is where relative paths in Preset and Target start. [Load] sets it.
	Folder string
}

// Target is what gets wounded: the slab or, if Model is set, a character.
type Target struct {
	// Region gives the slab its layers.
	Region tissue.Region
	// Zone, if set, makes the slab a piece of that zone of the preset instead, with its bones.
	Zone string

	// Model is "mannequin", "guard" or the path of a glTF file.
	Model string
	// Clip names the animation. Without one the model stands in its default pose.
	Clip string
	// Scale multiplies the size of a model that was not made in metres. 0 means 1.
	Scale float32
	// Regions overrides the guessed region of named joints and their children.
	Regions map[string]tissue.Region
	// Parts overrides the kinds of the parts that match each pattern, under atlas version 2.
	Parts map[string]mesh.Kind
	// KindMasks gives the parts that match each pattern an image that paints their kinds.
	KindMasks map[string]string
	// Landmarks overrides the guessed joint of named landmarks.
	Landmarks map[string]string
	// Velocity carries the model along, in metres a second, for clips that walk on the spot.
	Velocity vec.Vec3

	// ClipsFrom lists glTF files whose clips are added to the model's own.
	ClipsFrom []string
	// Loop says whether Clip loops, if HasLoop. Otherwise it does.
	Loop, HasLoop bool
	// RootMotion starts each loop of a clip where the last one ended.
	RootMotion bool
	// Stand turns the model to face +Z and puts its feet at y = 0. Position and YawDegrees place it after that.
	Stand      bool
	Position   vec.Vec3
	YawDegrees float32
}

// Equal reports whether two targets are the same.
func (t Target) Equal(other Target) bool { return keytable.Equal(&t, &other) }

// Clone returns a copy that shares nothing with s.
func (s *Script) Clone() *Script {
	clone := *s
	keytable.Unshare(&clone.Target)
	clone.Expectations = slices.Clone(s.Expectations)
	clone.Cameras = slices.Clone(s.Cameras)
	clone.Events = slices.Clone(s.Events)
	for i := range clone.Events {
		keytable.Unshare(&clone.Events[i])
	}
	return &clone
}

// Equal reports whether two scripts would save as the same file.
func (s *Script) Equal(other *Script) bool {
	return s.Schema == other.Schema && s.Preset == other.Preset && s.Target.Equal(other.Target) &&
		s.Ticks == other.Ticks && slices.EqualFunc(s.Events, other.Events, Event.Equal) &&
		slices.Equal(s.Expectations, other.Expectations) && slices.Equal(s.Cameras, other.Cameras)
}

// PresetPath returns Preset in the form that [presets.Load] takes.
func (s *Script) PresetPath() string { return s.resolve(s.Preset, presets.Builtins()...) }

// ModelPath returns Target.Model as a built-in's name or a path to open.
func (s *Script) ModelPath() string { return s.resolve(s.Target.Model, builtinModels...) }

func (s *Script) resolve(name string, builtins ...string) string {
	if name == "" || slices.Contains(builtins, name) {
		return name
	}
	// Scripts travel between systems, so either slash separates folders.
	path := filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(s.Folder, path)
}

// Validate reports everything that a file could not hold. Scripts from [Load]
// and [Parse] are always valid.
func (s *Script) Validate() error {
	_, err := Parse("", s.Encode())
	return jsonfile.WithoutPlaces(err)
}

// CheckWeapons reports every event whose weapon the preset lacks.
func (s *Script) CheckWeapons(p *presets.Preset) error {
	var faults jsonfile.Faults
	verdicts := map[string]error{"": nil}
	for i, event := range s.Events {
		err, judged := verdicts[event.Weapon]
		if !judged && !faults.Full() {
			_, err = p.Weapon(event.Weapon)
			verdicts[event.Weapon] = err
		}
		if err != nil {
			faults.Add(jsonfile.Fault{Place: event.weaponPlace, Key: "events[" + string(jsonfile.Int(i)) + "].weapon", Cause: err.Error()})
		}
	}
	return faults.Err()
}
