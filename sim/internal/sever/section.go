package sever

import (
	"math"
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/disjoint"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// section is where a plane crosses the surface of one owner.
type section struct {
	*figure
	plane Plane
	bends bends // or nil
	u, v  vec.Vec3
	// joint, limb and landmark, which may be nil, are where the blow landed.
	joint    int
	limb     limb
	landmark *mesh.Landmark
	// height and beyond, which is its sign, are by point.
	height []float32
	beyond []bool
	// triangles lists the owner's, and props those of them that are never split.
	triangles, props []int32
	segments         []segment
	outlines         []outline
	// seed is the outline nearest the blow, and core the one that stands for the flesh.
	seed, core *outline

	joined disjoint.Sets
	// No map is ever iterated. Edges holds the end of a segment on each, crossed
	// the corners of triangles, and carried the length of each outline on each joint.
	edges   map[[2]int32]segmentEnd
	crossed map[[3]int32]bool
	carried map[[2]int32]float32
	queue   []*outline
}

// segment is where the plane crosses one triangle, with the inside to its left.
type segment struct {
	triangle, outline int32
	ends              [2]vec.Vec2
	weights           [2][3]float32
	// before and beyond are points on either side.
	before, beyond int32
	// against is set if it runs the other way than one that it meets.
	against bool
}

type segmentEnd struct {
	segment int32
	last    bool
}

// outline is segments that meet end to end, closed or not.
type outline struct {
	first          *segment
	low, high      vec.Vec2
	length, flesh  float32
	solid          bool // it has a kind that takes wounds
	joint          int  // which carries most of it
	onJoint        float32
	distance, area float32
	struck         bool
	// muddled is set if its triangles don't all face one way.
	muddled bool
}

func (o *outline) middle() vec.Vec2 { return o.low.Add(o.high).Scale(0.5) }
func (o *outline) width() float32   { return o.high.Sub(o.low).Len() }
func (o *outline) isFlesh() bool    { return float32(2*o.flesh) > o.length }

func (o *outline) overlaps(low, high vec.Vec2, margin float32) bool {
	return o.low.X-margin <= high.X && low.X <= o.high.X+margin && o.low.Y-margin <= high.Y && low.Y <= o.high.Y+margin
}

func (s *section) begin(m *mesh.Mesh, cuts Cuts, owner int, at mesh.Hit) {
	s.figure = figureOf(m)
	s.joint, s.limb = at.Joint, s.bones[at.Joint].limb
	_, s.landmark = s.limbAt(at.Joint, at.RestPoint)
	if s.edges == nil {
		s.edges, s.crossed, s.carried = map[[2]int32]segmentEnd{}, map[[3]int32]bool{}, map[[2]int32]float32{}
	}
	s.triangles, s.props = s.triangles[:0], s.props[:0]
	for _, part := range m.Parts() {
		list := &s.triangles
		if part.Kind == mesh.Prop {
			list = &s.props
		}
		for triangle := part.FirstTriangle; triangle < part.FirstTriangle+part.Triangles; triangle++ {
			if cuts.Sharers(triangle)>>owner&1 != 0 {
				*list = append(*list, int32(triangle))
			}
		}
	}
}

// fartherOut reports whether a joint belongs to a later part of the arm or leg that was struck.
func (s *section) fartherOut(joint int) bool {
	return s.limb > appendage && s.bones[joint].limb == s.limb && s.bones[joint].rank > s.bones[s.joint].rank
}

// cross finds the outlines in a plane, and reports whether a blow at its origin strikes any.
func (s *section) cross(plane Plane, bends bends) bool {
	s.plane, s.bends = plane, bends
	s.height, s.beyond, s.segments = s.height[:0], s.beyond[:0], s.segments[:0]
	s.u, s.v = plane.Normal.Frame()
	geometry := s.mesh.Geometry()
	for i := range s.points {
		height := plane.Height(s.points[i].rest)
		if bends != nil {
			height = bends.apply(height, &geometry.Influences[s.points[i].vertex], geometry.Binds)
		}
		s.height, s.beyond = append(s.height, height), append(s.beyond, height > 0)
	}
	for _, triangle := range s.triangles {
		if c := &s.corners[triangle]; s.beyond[c[0]] != s.beyond[c[1]] || s.beyond[c[0]] != s.beyond[c[2]] {
			s.segments = append(s.segments, s.newSegment(triangle, *c))
		}
	}
	s.joinSegments()
	s.measureOutlines()
	return s.strike()
}

func (s *section) flatten(point vec.Vec3) vec.Vec2 {
	offset := point.Sub(s.plane.Origin)
	return vec.Vec2{X: offset.Dot(s.u), Y: offset.Dot(s.v)}
}

func (s *section) newSegment(triangle int32, corners [3]int32) segment {
	g := segment{triangle: triangle}
	for from := range corners {
		to := (from + 1) % 3
		a, b := s.height[corners[from]], s.height[corners[to]]
		if (a > 0) == (b > 0) {
			continue
		}
		end, share := 0, a/(a-b)
		if b > 0 {
			end, g.before, g.beyond = 1, corners[from], corners[to]
		}
		g.ends[end] = s.flatten(s.points[corners[from]].rest.Lerp(s.points[corners[to]].rest, share))
		g.weights[end][from], g.weights[end][to] = 1-share, share
	}
	return g
}

func (s *section) joinSegments() {
	clear(s.edges)
	clear(s.crossed)
	s.joined.Reset(len(s.segments))
	for i := range int32(len(s.segments)) {
		g := &s.segments[i]
		corners := s.corners[g.triangle]
		for from, a := range corners {
			b := corners[(from+1)%3]
			if s.beyond[a] == s.beyond[b] {
				continue
			}
			edge := [2]int32{min(a, b), max(a, b)}
			if other, met := s.edges[edge]; met {
				s.joined.Join(i, other.segment)
				g.against = g.against || other.last == s.beyond[b]
			}
			s.edges[edge] = segmentEnd{i, s.beyond[b]}
		}
		// The back of a double-sided triangle adds no length.
		slices.Sort(corners[:])
		if s.crossed[corners] {
			g.ends[1], g.weights[1] = g.ends[0], g.weights[0]
		}
		s.crossed[corners] = true
	}
	s.outlines = s.outlines[:0]
	for i := range int32(len(s.segments)) {
		g := &s.segments[i]
		if root := s.joined.Root(i); root != i {
			g.outline = s.segments[root].outline
			continue
		}
		g.outline = int32(len(s.outlines))
		s.outlines = append(s.outlines, outline{first: g, low: g.ends[0], high: g.ends[0], distance: math.MaxFloat32})
	}
}

func (s *section) measureOutlines() {
	clear(s.carried)
	for i := range s.segments {
		g := &s.segments[i]
		o, a, b := &s.outlines[g.outline], g.ends[0], g.ends[1]
		o.low = vec.Vec2{X: min(o.low.X, a.X, b.X), Y: min(o.low.Y, a.Y, b.Y)}
		o.high = vec.Vec2{X: max(o.high.X, a.X, b.X), Y: max(o.high.Y, a.Y, b.Y)}
		step, kind := b.Sub(a), s.mesh.TriangleKind(int(g.triangle))
		o.length += step.Len()
		if kind == mesh.Flesh {
			o.flesh += step.Len()
		}
		o.solid = o.solid || kind.Woundable()
		o.muddled = o.muddled || g.against
		nearest := exact.Saturate(-a.Dot(step) / step.Dot(step))
		o.distance = min(o.distance, a.Add(step.Scale(nearest)).Len())

		for _, point := range [...]int32{g.before, g.beyond} {
			key := [2]int32{g.outline, s.points[point].joint}
			s.carried[key] += step.Len()
			if length := s.carried[key]; length >= o.onJoint {
				o.joint, o.onJoint = int(key[1]), length
			}
		}
	}
	for i := range s.segments {
		g := &s.segments[i]
		o := &s.outlines[g.outline]
		if o.muddled && areaOf(o.middle(), g.ends[0], g.ends[1]) < 0 {
			g.ends, g.weights = [2]vec.Vec2{g.ends[1], g.ends[0]}, [2][3]float32{g.weights[1], g.weights[0]}
		}
		o.area += areaOf(o.first.ends[0], g.ends[0], g.ends[1])
	}
}

func areaOf(a, b, c vec.Vec2) float32 {
	b, c = b.Sub(a), c.Sub(a)
	return float32(0.5 * (float32(b.X*c.Y) - float32(b.Y*c.X)))
}

// of yields the segments of an outline.
func (s *section) of(o *outline) func(func(*segment) bool) {
	return func(yield func(*segment) bool) {
		for i := range s.segments {
			if g := &s.segments[i]; g.outline == o.first.outline && !yield(g) {
				return
			}
		}
	}
}

func (s *section) unflatten(at vec.Vec2) vec.Vec3 {
	return s.plane.Origin.Add(s.u.Scale(at.X)).Add(s.v.Scale(at.Y))
}

// meanHeight returns how far an outline lies beyond the plane.
func (s *section) meanHeight(o *outline) (height float32) {
	for g := range s.of(o) {
		at := blend(cornersOf(s.mesh, int(g.triangle)), g.weights[0])
		height += float32(s.plane.Height(at) * g.ends[1].Sub(g.ends[0]).Len())
	}
	return height / o.length
}
