package script

import (
	"github.com/flaybench/flaybench/internal/base/keytable"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/vec"
)

type eventKey = keytable.Key[Event]

// New events start at the middle of the slab's face, which is chest height on a character.
var (
	middle         = vec.Vec3{Y: sim.SlabCenterY}
	spillDirection = vec.Vec3{X: 0.3, Y: 0.2, Z: 1}
)

// eventTypes gives the reader, the writer, the schema, the timeline's fields and the manual.
// After changing it, run go generate ./internal/report/schema.
var eventTypes = [...]keytable.Variant[Event]{
	Hit: {
		Name: "hit", Help: "Wounds the slab.", ActsOn: keytable.Wounds,
		Only:    keytable.Only{OnSlab: `a "hit" needs the slab's UVs; on a model use a "shot" with "from" and "direction"`},
		Keys:    []eventKey{uvKey, endUVKey, weaponKey},
		Example: Event{UV: vec.Vec2{X: 0.5, Y: 0.5}, Weapon: "pistol"},
	},
	Shot: {
		Name: "shot", Help: "Wounds a part of the body, or what a ray meets.", ActsOn: keytable.Wounds,
		Keys:    []eventKey{shotAimKey, weaponKey},
		Example: Event{Origin: middle.Add(vec.Vec3{Z: 3}), Direction: vec.Vec3{Z: -1}, Weapon: "pistol"},
	},
	Spill: {
		Name: "spill", Help: "Lets out strands of gut.", ActsOn: keytable.Guts,
		Keys:    []eventKey{atWoundKey, countKey, seedKey, anchorEveryKey},
		Example: Event{Origin: middle, Direction: spillDirection, Count: 4},
	},
	Clear: {Name: "clear", Help: "Removes all strands.", ActsOn: keytable.Guts},
	CutStrand: {
		Name: "cut_strand", Help: "Severs a strand.", ActsOn: keytable.Guts,
		Keys:    []eventKey{strandKey, indexKey("segment", "Segment")},
		Example: Event{Index: 8},
	},
	CutLink: {
		Name: "cut_link", Help: "Severs a link of a strand's mesentery.", ActsOn: keytable.Guts,
		Keys: []eventKey{strandKey, indexKey("link", "Link")},
	},
	Grab: {
		Name: "grab", Help: "Holds a node and pulls it to a point. A further grab moves the hand.", ActsOn: keytable.Guts,
		Keys:    []eventKey{strandKey, indexKey("node", "Node"), toKey},
		Example: Event{Index: 8, To: middle.Add(vec.Vec3{Z: 0.5})},
	},
	Release: {Name: "release", Help: "Lets go of the node that is held.", ActsOn: keytable.Guts},
	Play:    playEvent,
	Move:    moveEvent,
	Sever:   severEvent,
}

// pointKey is a required place in the world.
func pointKey(name, label, help string, value func(*Event) any) eventKey {
	return eventKey{Name: name, Label: label, Help: help, Unit: "m", Required: true, Min: -maxMetres, Max: maxMetres, Typical: 3, Value: value}
}
