package script

import (
	"github.com/flaybench/flaybench/internal/base/keytable"
	"github.com/flaybench/flaybench/sim/mesh"
)

var severEvent = keytable.Variant[Event]{
	Name: "sever", Help: "Cuts square across a part of the body, and takes off what lies beyond.", Format: 2, ActsOn: keytable.Wounds,
	Only:    keytable.Only{OnModel: `the slab has nothing to cut off; give the target a "model"`},
	Keys:    []eventKey{severAimKey, tornKey},
	Example: Event{Aim: mesh.Aim{At: "forearm_l", Along: halfway}},
}

var severAimKey = func() eventKey {
	tilt := slashDegreesKey
	tilt.Label, tilt.Help = "Tilt", "Turns the cut anticlockwise from square across the part."
	key := aimKey(tilt)
	key.Required = true
	return key
}()

var tornKey = eventKey{
	Name: "torn", Label: "Torn", Help: "Leaves ragged faces, as a blast does.",
	Value: func(e *Event) any { return &e.Torn },
}
