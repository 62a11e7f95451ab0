package sever

import (
	"errors"
	"fmt"
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/fnv"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

var (
	errLengthwise = errors.New("the cut runs along the part, and not across it")
	errSliver     = errors.New("the cut would take off no more than a sliver")
)

// MaxPieces is the most cuts that a body can take.
const MaxPieces = 16

// Body is the cuts and pieces of one character.
type Body struct {
	mesh   *mesh.Mesh
	cuts   Cuts
	pieces []Piece
	// shape is a hash of all that changes only with a cut.
	shape fnv.Hash
}

// NewBody returns a body that is whole.
func NewBody(m *mesh.Mesh) *Body { return &Body{mesh: m} }

// Cuts returns the cuts so far. Do not change the list.
func (b *Body) Cuts() Cuts { return b.cuts }

// Pieces returns the piece of each cut. Do not change the list. A nil body has none.
func (b *Body) Pieces() []Piece {
	if b == nil {
		return nil
	}
	return b.pieces
}

// Sever cuts through a hit, with the body in a pose. The plane's origin is ignored.
// After an error nothing has changed.
func (b *Body) Sever(at mesh.Hit, plane Plane, pose mesh.Pose, tick int) error {
	if len(b.cuts) >= MaxPieces {
		return fmt.Errorf("the body has %d pieces, which is the most that it can", MaxPieces)
	}
	const leastCosine, retreats = 0.35, 4
	axis := Axis(b.mesh, at)
	if plane.Normal.Dot(axis) < 0 {
		plane.Normal = plane.Normal.Neg()
	}
	if !(plane.Normal.Dot(axis) >= leastCosine) {
		return errLengthwise
	}
	plane.Origin = at.RestPoint
	err := b.cutAt(at, plane, pose, tick)
	// At the very tip of a part it moves inwards. Beside an earlier cut that would only shave the stump.
	for retreat := 0; err != nil && retreat < retreats && !b.cuts.Beside(at.RestPoint); retreat++ {
		plane.Origin = plane.Origin.Sub(axis.Scale(sizeOf(b.mesh) / 200))
		err = b.cutAt(at, plane, pose, tick)
	}
	return err
}

func (b *Body) cutAt(at mesh.Hit, plane Plane, pose mesh.Pose, tick int) error {
	cut, err := divide(b.mesh, b.cuts, at, plane)
	if err != nil {
		return err
	}
	var piece Piece
	if cut.Parent > 0 {
		piece = b.pieces[cut.Parent-1]
	} else {
		piece.Pose, piece.Transform = freeze(pose, cut.Joint)
	}
	s := newScales(b.mesh, piece.Pose)
	defer s.finish()
	cuts := append(slices.Clip(b.cuts), cut)
	taken, left := s.weigh(cuts, len(cuts)), bulk{}
	if cut.Parent > 0 {
		left = s.weigh(cuts, cut.Parent)
	}
	if !b.substantial(taken) || cut.Parent > 0 && !b.substantial(left) {
		return errSliver
	}
	if cut.Parent > 0 {
		b.pieces[cut.Parent-1].setBulk(left)
	}
	piece.Cut, piece.Tick, piece.Placed = cut, tick, false
	piece.setBulk(taken)
	b.cuts, b.pieces = cuts, append(b.pieces, piece)
	b.reshape()
	return nil
}

// substantial is true from about a fingertip up.
func (b *Body) substantial(piece bulk) bool {
	edge := sizeOf(b.mesh) / 300
	finite := piece.center.Finite() && piece.inertia.Finite() && exact.Finite(piece.massKG)
	finite = finite && !slices.ContainsFunc(piece.hull, func(p vec.Vec3) bool { return !p.Finite() })
	return finite && len(piece.hull) >= 4 && piece.massKG > float32(float32(float32(edge*edge)*edge)*densityKG)
}

// freeze returns a pose about one of its joints, and the way back to the world.
func freeze(pose mesh.Pose, joint int) (mesh.Pose, vec.Affine) {
	frozen, toWorld := mesh.Pose{Joints: slices.Clone(pose.Joints), MorphWeights: slices.Clone(pose.MorphWeights)}, vec.Identity()
	toWorld.Origin = pose.Joints[joint].Origin
	for i := range frozen.Joints {
		frozen.Joints[i].Origin = frozen.Joints[i].Origin.Sub(toWorld.Origin)
	}
	return frozen, toWorld
}

// reshape works out what follows from the cuts.
func (b *Body) reshape() {
	b.shape = 0
	if len(b.cuts) == 0 {
		return
	}
	b.shape = fnv.Empty.Bytes(b.appendShape(nil))
	for i := range b.pieces {
		b.pieces[i].Joints = nil
	}
	for joint := range b.cuts[0].fates {
		sharers := uint32(1)
		for i, c := range b.cuts {
			sharers = share(sharers, c.Parent, i+1, c.fates[joint])
		}
		for i := range b.pieces {
			if sharers>>(i+1)&1 != 0 {
				b.pieces[i].Joints = append(b.pieces[i].Joints, joint)
			}
		}
	}
}

// Step moves the pieces by a sixtieth of a second.
func (b *Body) Step(ground Ground) {
	for i := range b.pieces {
		b.pieces[i].step(ground)
	}
}

// Push changes the velocity of a piece, by its index, as a blow at a point in the world would.
// It does nothing to one that the game places.
func (b *Body) Push(piece int, at, velocity vec.Vec3) {
	if piece < 0 || piece >= len(b.pieces) || b.pieces[piece].Placed || !at.Finite() || !velocity.Finite() {
		return
	}
	p := &b.pieces[piece]
	p.push(at.Sub(p.WorldCenter()), limited(velocity, mostSpeed))
	p.Velocity, p.Spin = limited(p.Velocity, mostSpeed), limited(p.Spin, mostSpin)
	if !p.Spin.Finite() {
		p.Spin = vec.Vec3{}
	}
	p.wake()
}

// Place sets the transform of a piece, by its index, which then no longer moves by itself.
func (b *Body) Place(piece int, transform vec.Affine) error {
	const slack = 0.01
	near := func(a, b float32) bool { return exact.Abs(a-b) < slack }
	t := &transform
	switch {
	case piece < 0 || piece >= len(b.pieces):
		return fmt.Errorf("there is no piece %d: the actor has %d", piece, len(b.pieces))
	case !t.Finite() || !(t.Origin.Len() <= mesh.MaxCoordinate):
		return fmt.Errorf("the transform of piece %d is not finite, or more than %g m from the origin", piece, mesh.MaxCoordinate)
	case !near(t.X.Len(), 1) || !near(t.Y.Len(), 1) || !near(t.Z.Len(), 1) || !near(t.Determinant(), 1):
		return fmt.Errorf("the transform of piece %d scales, shears or mirrors it", piece)
	}
	p := &b.pieces[piece]
	p.Transform, p.Velocity, p.Spin, p.Placed = transform, vec.Vec3{}, vec.Vec3{}, true
	p.wake()
	return nil
}
