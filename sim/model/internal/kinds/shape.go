package kinds

import (
	"math"
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

type box struct{ low, high vec.Vec3 }

var (
	far   = vec.Vec3{X: math.MaxFloat32, Y: math.MaxFloat32, Z: math.MaxFloat32}
	empty = box{far, far.Neg()}
)

func (b box) with(other box) box { return box{b.low.Min(other.low), b.high.Max(other.high)} }

func (b box) diagonal() float32 { return b.high.Sub(b.low).Max(vec.Vec3{}).Len() }

// holds allows the other box to stick out by a share of this one's diagonal.
func (b box) holds(other box, share float32) bool {
	out := b.low.Sub(other.low).Max(other.high.Sub(b.high))
	return max(out.X, out.Y, out.Z) <= float32(share*b.diagonal())
}

// shape is what the triangles of a part say about it.
type shape struct {
	box
	area float32
	// outwardness runs from 1 for a ball to −1 for a ball turned inside out.
	outwardness float32
	// carrier is the one joint that moves all of it, or −1 if it bends.
	carrier int
}

func measure(m *mesh.Mesh, part mesh.Part) shape {
	g, positions := m.Geometry(), m.RestPositions()
	indices := g.Indices[3*part.FirstTriangle:][:3*part.Triangles]
	s := shape{box: empty, carrier: m.TriangleJoint(part.FirstTriangle)}
	for _, vertex := range indices {
		s.box = s.with(box{positions[vertex], positions[vertex]})
		influence := &g.Influences[vertex]
		for i, weight := range influence.Weights {
			if weight > 0.01 && g.Binds[influence.Binds[i]].Joint != s.carrier {
				s.carrier = -1
			}
		}
	}
	center := s.low.Lerp(s.high, 0.5)
	var signed, unsigned float32
	for corners := range slices.Chunk(indices, 3) {
		first := positions[corners[0]]
		normal := positions[corners[1]].Sub(first).Cross(positions[corners[2]].Sub(first))
		volume := first.Sub(center).Dot(normal)
		s.area += float32(normal.Len() / 2)
		signed, unsigned = signed+volume, unsigned+exact.Abs(volume)
	}
	s.outwardness = exact.FiniteOr(signed/unsigned, 0)
	return s
}

func (p *part) insideOut() bool { return p.outwardness < -0.1 }

// markHulls finds the shells that are turned inside out round other parts, to show only as their outline.
func markHulls(parts []part) {
	const mostTried = 256 // each looks at all parts
	tried := 0
	for i := range parts {
		hull := &parts[i]
		if !hull.insideOut() || hull.DoubleSided || tried == mostTried {
			continue
		}
		tried++
		within := empty
		for j := range parts {
			if !parts[j].insideOut() && hull.holds(parts[j].box, 0.002) {
				within = within.with(parts[j].box)
			}
		}
		hull.isHull = within.diagonal() > float32(0.7*hull.diagonal())
	}
}
