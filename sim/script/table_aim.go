package script

import (
	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/base/jsonfile"
	"github.com/flaybench/flaybench/internal/base/keytable"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	halfway = float32(0.5)
	// maxLengths bounds what is measured in lengths of a body part.
	maxLengths = 1000
)

var shotAimKey = func() eventKey {
	key := aimKey(slashDegreesKey, headingKey, endAimKey)
	key.Switch, key.Without = "Ray", []eventKey{fromKey, rayDirectionKey, endDirectionKey}
	key.StartWithout = func(e *Event) { e.Origin, e.Direction = middle.Add(vec.Vec3{Z: 3}), vec.Vec3{Z: -1} }
	return key
}()

var spillAimKey = func() eventKey {
	key := aimKey()
	key.Switch, key.Without = "Point", []eventKey{spillOriginKey, spillDirectionKey}
	key.StartWithout = func(e *Event) { e.Origin, e.Direction = middle, spillDirection }
	return key
}()

// aimKey names a place on the body, with more keys for what happens there.
func aimKey(more ...eventKey) eventKey {
	key := placeKey("", "", func(e *Event) *mesh.Aim { return &e.Aim })
	key.Label, key.Help = "Aim", "A landmark, or the name of a joint."
	key.AfterRead = func(e *Event, value *jsonfile.Value) { e.aimPlace = value.Place() }
	key.With = append(key.With, more...)
	return key
}

var endAimKey = func() eventKey {
	key := placeKey("end_", "End: ", func(e *Event) *mesh.Aim { return &e.EndAim })
	key.Label, key.Help, key.Switch = "Slash to", "Makes it a slash that ends on this landmark or joint.", "No slash"
	return key
}()

func placeKey(prefix, labelPrefix string, aim func(*Event) *mesh.Aim) eventKey {
	return eventKey{
		Name: prefix + "aim", Format: 2, Value: func(e *Event) any { return &aim(e).At },
		Names: keytable.BodyPart, Choices: mesh.LandmarkNames(), IfZero: "expected the name of a landmark or a joint",
		Only:  keytable.Only{OnModel: `the slab has no body to aim at; give the target a "model"`},
		Start: func(e *Event) { aim(e).Along = halfway },
		With: []eventKey{
			{
				Name: prefix + "along", Label: labelPrefix + "Along", Help: "From 0, at the part's end nearer the hips, to 1.",
				Value: func(e *Event) any { return &aim(e).Along }, Max: 1, Default: halfway,
			},
			{
				Name: prefix + "around_degrees", Label: labelPrefix + "Around", Unit: "°",
				Help:  "0 is the part's front. On an upright chest, 90 is the character's left.",
				Value: func(e *Event) any { return &aim(e).AroundDegrees }, Min: -3600, Max: 3600, Typical: 180,
			},
			{
				Name: prefix + "offset", Label: labelPrefix + "Offset",
				Help:  "Moves on to the nearest surface this far round, along and out of the part, in lengths of it.",
				Value: func(e *Event) any { return &aim(e).Offset }, Min: -maxLengths, Max: maxLengths, Typical: 1,
			},
		},
	}
}

var slashDegreesKey = eventKey{
	Name: "slash_degrees", Label: "Slash turn", Unit: "°", Help: "Turns a slashing weapon's cut anticlockwise from square across the part.",
	Value: func(e *Event) any { return &e.Aim.SlashDegrees }, Min: -3600, Max: 3600, Typical: 180,
}

var headingKey = eventKey{
	Name: "heading", Label: "Heading", Help: "The shot's path, measured as the offset is. Without it the shot comes straight at the part.",
	Value: func(e *Event) any { return &e.Aim.Heading }, Min: -maxMetres, Max: maxMetres, Typical: 10,
}

var landmarksKey = targetKey{
	Name: "landmarks", Help: "Joints by landmark, in place of the guess.", Format: 2,
	Value: func(t *Target) any { return &t.Landmarks },
}

// CheckAims reports every event whose landmark or joint a mesh lacks.
func (s internalScript) CheckAims(body *mesh.Mesh) error {
	var faults jsonfile.Faults
	verdicts := map[string]error{"": nil}
	for i, event := range s.Events {
		for key, name := range [...]string{event.Aim.At, event.EndAim.At} {
			err, judged := verdicts[name]
			if !judged && !faults.Full() {
				err = body.Internal(bridge.Key{}).CheckAim(name)
				verdicts[name] = err
			}
			if err != nil && event.Aim.At != "" {
				path := "events[" + string(jsonfile.Int(i)) + [...]string{"].aim", "].end_aim"}[key]
				faults.Add(jsonfile.Fault{Place: event.aimPlace, Key: path, Cause: err.Error()})
			}
		}
	}
	return faults.Err()
}
