package script

import (
	"fmt"
	"slices"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
	"github.com/flaybench/flaybench/internal/base/keytable"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	maxClipFiles = 256
	maxDegrees   = 3600
)

var motionKeys = []targetKey{
	{
		Name: "clips_from", Format: 2, Help: "glTF files, by path from the script, whose clips are added. Joints are matched by name.",
		Value: func(t *Target) any { return &t.ClipsFrom }, Names: keytable.File, MaxItems: maxClipFiles,
	},
	{
		Name: "loop", Format: 2, Help: "With false, the clip plays once and holds its last pose.",
		Value: func(t *Target) any { return &t.Loop }, Flag: func(t *Target) *bool { return &t.HasLoop },
	},
	{
		Name: "root_motion", Format: 2, Help: "Each loop of a clip, and each new clip, starts where the body has got to.",
		Value: func(t *Target) any { return &t.RootMotion },
	},
	{
		Name: "stand", Format: 2, Help: "Turns the model to face +Z, and lifts it so that its default pose stands at y = 0.",
		Value: func(t *Target) any { return &t.Stand },
	},
	{
		Name: "position", Format: 2, Help: "Where the model is placed after that.", Unit: "m",
		Value: func(t *Target) any { return &t.Position }, Min: -maxMetres, Max: maxMetres,
	},
	{
		Name: "yaw_degrees", Format: 2, Help: "How far the model is turned after that, from +Z towards +X.", Unit: "°",
		Value: func(t *Target) any { return &t.YawDegrees }, Min: -maxDegrees, Max: maxDegrees,
	},
}

var playEvent = keytable.Variant[Event]{
	Name: "play", Help: "Starts another clip.", Format: 2, ActsOn: keytable.Body,
	Only: keytable.Only{OnModel: `the slab has no clips; give the target a "model"`},
	Keys: []eventKey{
		{
			Name: "clip", Label: "Clip", Help: "The animation. Without it the model goes to its default pose.",
			Value: func(e *Event) any { return &e.Clip }, Names: keytable.Clip, Switch: "Default pose",
			AfterRead: func(e *Event, value *jsonfile.Value) { e.clipPlace = value.Place() },
		},
		{
			Name: "loop", Label: "Loop", Help: "With false, the clip plays once and holds its last pose.",
			Value: func(e *Event) any { return &e.Loop }, Default: true,
		},
		{
			Name: "fade_ticks", Label: "Fade", Help: "How long the old clip takes to give way. With 0 the pose jumps.", Unit: "ticks",
			Value: func(e *Event) any { return &e.FadeTicks }, Max: MaxTicks, Typical: 60,
		},
	},
	Example: Event{Loop: true, FadeTicks: 10},
}

var moveEvent = keytable.Variant[Event]{
	Name: "move", Help: "Makes the body jump, with all that hangs from it.", Format: 2, ActsOn: keytable.Body,
	Only: keytable.Only{OnModel: `the slab cannot move; give the target a "model"`},
	Keys: []eventKey{
		{
			Name: "position", Label: "Position", Help: "Where to. Without it the body stays where it is.", Unit: "m",
			Value: func(e *Event) any { return &e.Position }, Min: -maxMetres, Max: maxMetres, Typical: 10,
			Switch: "Jump", Flag: func(e *Event) *bool { return &e.HasPosition },
		},
		{
			Name: "yaw_degrees", Label: "Yaw", Help: "Which way it then faces, from +Z towards +X. Without it the body doesn't turn.",
			Value: func(e *Event) any { return &e.YawDegrees }, Unit: "°", Min: -maxDegrees, Max: maxDegrees, Typical: 180,
			Switch: "Turn", Flag: func(e *Event) *bool { return &e.HasYaw },
		},
	},
	Example: Event{Position: vec.Vec3{X: 1}, HasPosition: true, HasYaw: true},
}

// ClipPaths returns Target.ClipsFrom as paths to open.
func (s *Script) ClipPaths() (paths []string) {
	for _, name := range s.Target.ClipsFrom {
		paths = append(paths, s.resolve(name))
	}
	return paths
}

// Clips names the clips that the script plays, each once and the target's first.
// The empty name is the default pose.
func (s *Script) Clips() []string {
	names := []string{s.Target.Clip}
	for i := range s.Events {
		if event := &s.Events[i]; event.Type == Play && !slices.Contains(names, event.Clip) {
			names = append(names, event.Clip)
		}
	}
	return names
}

// CheckClips reports every event whose clip is refused by find.
func (s internalScript) CheckClips(find func(name string) error) error {
	var faults jsonfile.Faults
	for i := 0; i < len(s.Events) && !faults.Full(); i++ {
		event := &s.Events[i]
		if event.Type != Play {
			continue
		}
		if err := find(event.Clip); err != nil {
			faults.Add(jsonfile.Fault{Place: event.clipPlace, Key: fmt.Sprintf("events[%d].clip", i), Cause: err.Error()})
		}
	}
	return faults.Err()
}
