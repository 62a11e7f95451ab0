package sim

import (
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/internal/fnv"
	"github.com/flaybench/flaybench/sim/internal/sever"
	"github.com/flaybench/flaybench/sim/internal/wire"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// severing is the component that holds a character's cuts and pieces.
type severing struct {
	*sever.Body
	notes []cutNote // by cut
	// cracks holds where the latest blows reached bone, in the rest pose.
	cracks []vec.Vec3

	listed     []Piece      // scratch
	gutsJoints []vec.Affine // scratch
	gashes     []gash       // those of the stroke in hand
	// While a blow strikes a piece, the character has piecePose, and its own is put aside.
	piecePose, aside mesh.Pose
}

// cutNote is what the actor knows of a cut beyond its shape.
type cutNote struct {
	blow RestBlow
	torn bool
	zone string
	// fresh is set until the step that announces it, and face is where it was made.
	fresh bool
	face  vec.Vec3
}

func (*severing) tag() fnv.Tag           { return fnv.Pieces }
func (*severing) retune(*presets.Preset) {}

func (s *severing) StateDigest() (uint64, bool) {
	digest, cut := s.Body.StateDigest()
	hash := fnv.Hash(digest)
	for _, crack := range s.cracks {
		hash = hash.Vec3(crack)
	}
	return uint64(hash), cut || len(s.cracks) > 0
}

func (*severing) step(*Actor) {} // pieces have moved already, for the guts that hang from them

func (s *severing) movePieces(a *Actor) {
	if s == nil || len(s.notes) == 0 {
		return
	}
	for i := range s.notes {
		if s.notes[i].fresh {
			s.announce(a, i)
		}
	}
	s.Step(a.guts.GroundY)
}

// announce also gives a piece the speed of its stump, which only the pose after the cut tells.
func (s *severing) announce(a *Actor, index int) {
	const fastest = 15 // metres a second; more is a jump
	note, piece := &s.notes[index], &s.Pieces()[index]
	face := Spot{Position: note.face, Normal: vec.Vec3{Y: 1}, Joint: piece.Cut.Joint}
	if piece.Cut.Parent == 0 {
		face = a.character.stumpOf(index)
	}
	if velocity := face.Position.Sub(note.face).Scale(TicksPerSecond); velocity.Len() < fastest {
		s.Push(index, piece.WorldCenter(), velocity)
	}
	note.fresh = false
	a.pending = append(a.pending, Event{Kind: Severed, Spot: face, Region: a.character.regions[face.Joint], Index: index})
}

func (s *severing) saveVersion() int {
	if len(s.notes)+len(s.cracks) == 0 {
		return unsaved
	}
	return 2
}

func (s *severing) save(data []byte) []byte {
	w := wire.Writer{Data: data}
	w.Int(len(s.cracks))
	for _, crack := range s.cracks {
		w.Vec3(crack)
	}
	w.Int(len(s.notes))
	for i := range s.notes {
		note := &s.notes[i]
		for _, field := range [...][]byte{neverFails(note.blow.AppendBinary(nil)), []byte(note.zone)} {
			w.Int(len(field))
			w.Data = append(w.Data, field...)
		}
		w.Bool(note.torn)
		w.Bool(note.fresh)
		w.Vec3(note.face)
	}
	return neverFails(s.AppendBinary(w.Data))
}

func (s *severing) restore(data []byte, version int) error {
	s.notes, s.cracks = s.notes[:0], s.cracks[:0]
	if version == unsaved {
		return s.UnmarshalBinary(nil)
	}
	r := wire.Reader{Data: data}
	for range r.Int(0, mostCracks) {
		s.cracks = append(s.cracks, r.Vec3())
	}
	for range r.Int(0, sever.MaxPieces) {
		var note cutNote
		r.Require(note.blow.UnmarshalBinary(r.Bytes(r.Count(1))) == nil)
		note.zone = string(r.Bytes(r.Count(1)))
		note.torn, note.fresh, note.face = r.Bool(), r.Bool(), r.Vec3()
		s.notes = append(s.notes, note)
	}
	if !r.More() || s.UnmarshalBinary(r.Data) != nil || len(s.Cuts()) != len(s.notes) {
		return wire.ErrDamaged
	}
	return nil
}

// cuts returns none for a character that can't be cut.
func (c *character) cuts() sever.Cuts {
	if c.severing == nil {
		return nil
	}
	return c.severing.Cuts()
}
