package viscera

import (
	"fmt"
	"math"

	"github.com/flaybench/flaybench/sim/internal/wire"
	"github.com/flaybench/flaybench/sim/vec"
)

// The least that one item of each list takes up.
const (
	strandBytes  = 80
	linkBytes    = 34
	jointBytes   = 48
	capsuleBytes = 56
	tearBytes    = 21
)

// AppendBinary appends the scene's state, without its settings.
func (s *Scene) AppendBinary(data []byte) ([]byte, error) {
	w := wire.Writer{Data: data}
	w.Int(len(s.strands))
	for i := range s.strands {
		s.strands[i].save(&w)
	}
	s.body.save(&w)
	w.Int(s.stillTicks)
	w.Bool(s.hand.holding)
	if s.hand.holding {
		w.Int(s.hand.strand)
		w.Int(s.hand.node)
		w.Vec3(s.hand.target)
	}
	w.Int(len(s.tears))
	for _, tear := range s.tears {
		w.Int(tear.Strand)
		w.Bool(tear.Link)
		w.Int(tear.Index)
		w.Vec3(tear.Position)
	}
	if s.saveVersion() > 1 {
		s.saveWorld(&w)
	}
	return w.Data, nil
}

// UnmarshalBinary replaces the state with one from [Scene.AppendBinary].
// Damaged data is an error, and leaves the scene empty.
func (s *Scene) UnmarshalBinary(data []byte) error {
	r := wire.Reader{Data: data}
	s.Clear()
	count := r.Count(strandBytes)
	r.Require(count <= MaxSceneStrands)
	for range min(count, MaxSceneStrands) {
		s.grow().load(&r)
	}
	s.body.load(&r)
	s.stillTicks = r.Int(0, ticksToSleep)
	if r.Bool() {
		s.hand = hand{true, r.Int(0, len(s.strands)-1), r.Int(0, maxSegments), loadPlace(&r)}
		held := s.Strand(s.hand.strand)
		r.Require(held != nil && held.hasNode(s.hand.node))
	}
	for range r.Count(tearBytes) {
		s.tears = append(s.tears, Tear{r.Int(0, len(s.strands)-1), r.Bool(), r.Int(0, maxLinks-1), r.Vec3()})
	}
	s.forgetWorld()
	if r.More() {
		s.loadWorld(&r)
	}
	if err := r.Finish(); err != nil {
		s.Clear()
		s.forgetWorld()
		s.body = body{}
		return fmt.Errorf("guts: %w", err)
	}
	return nil
}

func (s *Strand) save(w *wire.Writer) {
	w.Int(s.segments)
	w.Float(s.restLength)
	w.Float(s.radius)
	w.Uint32(s.seed)
	w.Uint32(s.torn)
	w.Uint32(s.announced)
	w.Bool(s.unsorted)
	w.Int(s.joint)
	w.Int(s.age)
	for i, node := range s.localNodes() {
		w.Vec3(node)
		w.Vec3(s.earlier[i])
	}
	s.mouth.save(w)
	w.Int(len(s.links))
	for i := range s.links {
		s.links[i].save(w)
	}
}

func (s *Strand) load(r *wire.Reader) {
	*s = Strand{
		segments:   r.Int(1, maxSegments),
		restLength: loadSize(r),
		radius:     loadSize(r),
		seed:       r.Uint32(),
		torn:       r.Uint32(),
		announced:  r.Uint32(),
		unsorted:   r.Bool(),
		joint:      r.Int(noJoint, maxJoint),
		age:        r.Int(0, math.MaxInt32),
		links:      s.links[:0],
	}
	r.Require(s.restLength >= shortestSegment && s.torn&^below(s.segments) == 0)
	for i := range s.localNodes() {
		s.nodes[i], s.earlier[i] = loadPlace(r), loadPlace(r)
	}
	s.mouth = loadMouth(r, s.segments)
	count := r.Count(linkBytes)
	r.Require(count <= maxLinks)
	for i := range min(count, maxLinks) {
		s.links = append(s.links, loadLink(r))
		r.Require(s.unsorted || i == 0 || s.links[i-1].node <= s.links[i].node)
	}
}

func (l *link) save(w *wire.Writer) {
	l.anchor.save(w)
	w.Int(l.node)
	w.Float(l.slack)
	w.Bool(l.torn)
	w.Bool(l.announced)
}

func loadLink(r *wire.Reader) link {
	return link{loadAnchor(r), r.Int(0, maxNodes), loadSize(r), r.Bool(), r.Bool()}
}

func (m *mouth) save(w *wire.Writer) {
	w.Float(m.speed)
	if m.speed > 0 {
		m.anchor.save(w)
		w.Vec3(m.aim)
		w.Vec3(m.localAim)
		w.Int(m.inside)
		w.Float(m.paidOut)
	}
}

func loadMouth(r *wire.Reader, segments int) mouth {
	speed := loadSize(r)
	if speed == 0 {
		return mouth{}
	}
	m := mouth{loadAnchor(r), loadPlace(r), loadPlace(r), speed, r.Int(0, segments+1), r.Float()}
	r.Require(m.inside != 1 && m.paidOut <= largestDial)
	return m
}

func (a *anchor) save(w *wire.Writer) {
	w.Vec3(a.point)
	w.Vec3(a.local)
}

func loadAnchor(r *wire.Reader) anchor { return anchor{loadPlace(r), loadPlace(r)} }

func (b *body) save(w *wire.Writer) {
	w.Int(len(b.joints))
	for _, joint := range b.joints {
		for _, column := range [...]vec.Vec3{joint.X, joint.Y, joint.Z, joint.Origin} {
			w.Vec3(column)
		}
	}
	w.Int(len(b.to))
	for i := range b.to {
		for _, capsule := range [...]vec.Capsule{b.from[i], b.to[i]} {
			w.Vec3(capsule.A)
			w.Vec3(capsule.B)
			w.Float(capsule.Radius)
		}
	}
}

func (b *body) load(r *wire.Reader) {
	b.joints, b.from, b.to = b.joints[:0], b.from[:0], b.to[:0]
	for range r.Count(jointBytes) {
		b.joints = append(b.joints, vec.Affine{X: loadPlace(r), Y: loadPlace(r), Z: loadPlace(r), Origin: loadPlace(r)})
	}
	for range r.Count(capsuleBytes) {
		b.from = append(b.from, vec.Capsule{A: loadPlace(r), B: loadPlace(r), Radius: loadSize(r)})
		b.to = append(b.to, vec.Capsule{A: loadPlace(r), B: loadPlace(r), Radius: loadSize(r)})
	}
}

// Saved values are held to a little more than the limits on input, which the
// simulation may carry them past.
const allowance = 1000

func loadPlace(r *wire.Reader) vec.Vec3 {
	p := r.Vec3()
	r.Require(within(p, allowance*farthest))
	return p
}

func loadSize(r *wire.Reader) float32 {
	size := r.Float()
	r.Require(size >= 0 && size <= allowance*largestDial)
	return size
}
