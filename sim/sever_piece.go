package sim

import (
	"fmt"

	"github.com/flaybench/flaybench/sim/vec"
)

// Piece is a part that has been cut off: a rigid body, in the pose that it was cut in.
// Its slices are shared: never write to them.
type Piece struct {
	// Tick and Zone say when and where it was cut.
	Tick int
	Zone string
	// Parent is the index of the piece that it was cut from, or −1 for the body.
	Parent int
	// Joint carries the stump, and Joints lists those that went with the piece, whole or in part.
	Joint  int
	Joints []int
	// Blow and Torn make the same cut with [Actor.Sever], in another actor that has had the earlier ones.
	Blow RestBlow
	Torn bool

	MassKG float32
	// Center is the flesh's centre of mass, and Hull the corners of a convex shape to
	// collide with. Both are in the piece's own space, and change if it is cut again.
	Center vec.Vec3
	Hull   []vec.Vec3

	// Transform takes that space to the world. It neither scales nor mirrors.
	Transform vec.Affine
	// Velocity is that of the centre, and Spin is in radians a second about its own direction.
	Velocity, Spin vec.Vec3
	// AtRest is set once it lies still, and Placed while the game moves it.
	AtRest, Placed bool
}

// WorldCenter returns where the centre of mass is.
func (p *Piece) WorldCenter() vec.Vec3 { return p.Transform.Point(p.Center) }

// Pieces lists the parts that have been cut off, in order. The list is the
// actor's own, and valid until the next call.
func (a *Actor) Pieces() []Piece {
	s := a.characterOrNone().severing
	if s == nil {
		return nil
	}
	s.listed = s.listed[:0]
	for i, p := range s.Pieces() {
		note := &s.notes[i]
		s.listed = append(s.listed, Piece{
			Tick: p.Tick, Zone: note.zone, Parent: p.Cut.Parent - 1, Joint: p.Cut.Joint, Joints: p.Joints, Blow: note.blow, Torn: note.torn,
			MassKG: p.MassKG, Center: p.Center, Hull: p.Hull,
			Transform: p.Transform, Velocity: p.Velocity, Spin: p.Spin, AtRest: p.AtRest, Placed: p.Placed,
		})
	}
	return s.listed
}

// PlacePiece hands a piece, by its index, to the game's own physics: from now
// on it is wherever the last call put it. The transform takes the piece's own
// space to the world, and must not scale or mirror it.
func (a *Actor) PlacePiece(piece int, transform vec.Affine) error {
	s := a.characterOrNone().severing
	if s == nil {
		return fmt.Errorf("there is no piece %d: the actor has none", piece)
	}
	return s.Place(piece, transform)
}
