package script

import (
	"fmt"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
	"github.com/flaybench/flaybench/internal/base/keytable"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// Type is the kind of an [Event].
type Type uint8

// The types of event.
const (
	// Hit wounds the slab at a UV.
	Hit Type = iota
	// Shot wounds whatever a ray meets.
	Shot
	// Spill lets out strands of gut.
	Spill
	// Clear removes all strands.
	Clear
	// CutStrand severs one segment of a strand.
	CutStrand
	// CutLink severs one link of a strand's mesentery.
	CutLink
	// Grab holds a node and pulls it to a point. A further grab moves the hand.
	Grab
	// Release lets go.
	Release
	// Play starts another clip.
	Play
	// Move makes the body jump to another place.
	Move
	// Sever cuts off a part of the body.
	Sever
)

// entry describes the type and its keys.
func (t Type) entry() *keytable.Variant[Event] {
	if int(t) >= len(eventTypes) {
		return &keytable.Variant[Event]{Name: fmt.Sprintf("Type(%d)", t), ActsOn: keytable.Guts}
	}
	return &eventTypes[t]
}

// String returns the type's name as files spell it.
func (t Type) String() string { return t.entry().Name }

// Wounds reports whether events of this type strike the target, as opposed to moving it or its guts.
func (t Type) Wounds() bool { return t.entry().ActsOn == keytable.Wounds }

// Event is one thing that happens. Which fields count depends on Type.
// Positions are in world space: metres, +Y up.
type Event struct {
	Tick int
	Type Type

	// UV is where a Hit lands.
	UV vec.Vec2
	// Origin and Direction are the ray of a Shot, or where a Spill starts and heads.
	Origin, Direction vec.Vec3
	// Dragged makes a slash of a Hit, from UV to EndUV, or of a Shot, from where
	// its ray lands to where a ray along EndDirection does.
	Dragged      bool
	EndUV        vec.Vec2
	EndDirection vec.Vec3

	// Aim, if its At is set, places a Shot, a Spill or a Sever on the body, in place of
	// Origin and Direction. EndAim likewise makes a slash of an aimed Shot.
	Aim, EndAim mesh.Aim

	// Weapon names the preset's weapon. Without one, a Hit or Shot is a round
	// crater of Radius, in UV units if RadiusInUV and otherwise in millimetres.
	Weapon     string
	Radius     float32
	RadiusInUV bool
	DepthMM    float32

	// AtWound starts a Spill at the latest wound, in place of Origin and Direction.
	AtWound bool
	// Count is the number of strands in a Spill.
	Count int
	// Seed is a Spill's own seed if HasSeed. Otherwise it comes from the preset.
	Seed    uint32
	HasSeed bool
	// AnchorEvery holds one spacing of links for all strands of a Spill, or one
	// for each. With none it comes from the preset.
	AnchorEvery []int

	// Strand and Index, both from 0, choose the segment to CutStrand, the link to
	// CutLink or the node to Grab. If there is none such, nothing happens.
	Strand, Index int
	// To is where a Grab pulls.
	To vec.Vec3

	// Torn makes the faces of a Sever ragged.
	Torn bool

	// Clip is what a Play starts, over FadeTicks. Without Loop it plays once and holds.
	Clip      string
	Loop      bool
	FadeTicks int
	// Position and YawDegrees are where a Move puts the body. Each counts only if it Has it.
	Position            vec.Vec3
	YawDegrees          float32
	HasPosition, HasYaw bool

	clipPlace             jsonfile.Place
	weaponPlace, aimPlace jsonfile.Place
}

// Equal reports whether two events are the same.
func (e Event) Equal(o Event) bool { return keytable.Equal(&e, &o) }
