package script

import (
	"github.com/flaybench/flaybench/internal/base/keytable"
	"github.com/flaybench/flaybench/sim/mesh"
)

var severEvent = keytable.Variant[Event]{
	Name: "sever", Help: "Cuts a part off: square across it, or along a slash.", Format: 2, ActsOn: keytable.Wounds,
	Only:    keytable.Only{OnModel: `the slab has nothing to cut off; give the target a "model"`},
	Keys:    []eventKey{shotAimKey, tornKey},
	Example: Event{Aim: mesh.Aim{At: "forearm_l", Along: halfway}},
}

var tornKey = eventKey{
	Name: "torn", Label: "Torn", Help: "Leaves ragged faces, as a blast does.",
	Value: func(e *Event) any { return &e.Torn },
}
