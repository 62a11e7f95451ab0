package sever

import (
	"math"
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// section is where a plane crosses the surface of one owner.
type section struct {
	*figure
	plane  Plane
	u, v   vec.Vec3
	limb   limb
	height []float32 // by point
	// triangles lists the owner's, and props those of them that are never split.
	triangles, props []int32
	segments         []segment
	outlines         []outline
	// seed is the outline nearest the blow, and core the one that stands for the flesh.
	seed, core *outline

	joined sets
	edges  map[[2]int32]int32 // never iterated
}

// segment is where the plane crosses one triangle, with the inside to its left.
type segment struct {
	triangle, outline int32
	ends              [2]vec.Vec2
	weights           [2][3]float32
	// before and beyond are points on either side.
	before, beyond int32
}

// outline is segments that meet end to end, closed or not.
type outline struct {
	first          *segment
	low, high      vec.Vec2
	length, flesh  float32
	solid          bool // it has a kind that takes wounds
	joint          int  // which carries most of it
	distance, area float32
	struck         bool
}

func (o *outline) middle() vec.Vec2 { return o.low.Add(o.high).Scale(0.5) }
func (o *outline) width() float32   { return o.high.Sub(o.low).Len() }
func (o *outline) isFlesh() bool    { return float32(2*o.flesh) > o.length }

func (o *outline) overlaps(low, high vec.Vec2, margin float32) bool {
	return o.low.X-margin <= high.X && low.X <= o.high.X+margin && o.low.Y-margin <= high.Y && low.Y <= o.high.Y+margin
}

func (s *section) begin(m *mesh.Mesh, cuts Cuts, owner int, at mesh.Hit) {
	s.figure = figureOf(m)
	s.limb = s.bones[at.Joint].limb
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

// cross finds the outlines in a plane, and reports whether a blow at its origin strikes any.
func (s *section) cross(plane Plane) bool {
	s.plane, s.height, s.segments = plane, s.height[:0], s.segments[:0]
	s.u, s.v = plane.Normal.Frame()
	for i := range s.points {
		s.height = append(s.height, plane.Height(s.points[i].rest))
	}
	for _, triangle := range s.triangles {
		c := s.corners(triangle)
		if first := s.height[c[0]] > 0; first != (s.height[c[1]] > 0) || first != (s.height[c[2]] > 0) {
			s.segments = append(s.segments, s.newSegment(triangle, c))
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
	if s.edges == nil {
		s.edges = map[[2]int32]int32{}
	}
	clear(s.edges)
	s.joined.reset(len(s.segments))
	for i := range int32(len(s.segments)) {
		corners := s.corners(s.segments[i].triangle)
		for from, a := range corners {
			b := corners[(from+1)%3]
			if (s.height[a] > 0) == (s.height[b] > 0) {
				continue
			}
			edge := [2]int32{min(a, b), max(a, b)}
			if other, met := s.edges[edge]; met {
				s.joined.join(i, other)
			}
			s.edges[edge] = i
		}
	}
	s.outlines = s.outlines[:0]
	for i := range int32(len(s.segments)) {
		g := &s.segments[i]
		if root := s.joined.root(i); root != i {
			g.outline = s.segments[root].outline
			continue
		}
		g.outline = int32(len(s.outlines))
		s.outlines = append(s.outlines, outline{first: g, low: g.ends[0], high: g.ends[0], distance: math.MaxFloat32})
	}
}

func (s *section) measureOutlines() {
	lengths, most := map[[2]int32]float32{}, make([]float32, len(s.outlines))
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
		o.area += areaOf(o.first.ends[0], a, b)
		nearest := exact.Saturate(-a.Dot(step) / step.Dot(step))
		o.distance = min(o.distance, a.Add(step.Scale(nearest)).Len())

		for _, point := range [...]int32{g.before, g.beyond} {
			key := [2]int32{g.outline, s.points[point].joint}
			lengths[key] += step.Len()
			if lengths[key] >= most[g.outline] {
				o.joint, most[g.outline] = int(key[1]), lengths[key]
			}
		}
	}
}

func areaOf(a, b, c vec.Vec2) float32 {
	b, c = b.Sub(a), c.Sub(a)
	return float32(0.5 * (float32(b.X*c.Y) - float32(b.Y*c.X)))
}

// strike marks the outline nearest the blow, and those of the same part round it and within it.
func (s *section) strike() bool {
	s.seed = nil
	for i := range s.outlines {
		if o := &s.outlines[i]; o.solid && (s.seed == nil || o.distance < s.seed.distance) {
			s.seed = o
		}
	}
	if s.seed == nil {
		return false
	}
	s.seed.struck = true
	for queue := []*outline{s.seed}; len(queue) > 0; queue = queue[1:] {
		for i := range s.outlines {
			if o := &s.outlines[i]; !o.struck && s.belongs(o, queue[0]) {
				o.struck, queue = true, append(queue, o)
			}
		}
	}
	return s.findCore()
}

func (s *section) belongs(o, struck *outline) bool {
	const looseFit = 0.12
	l, middle := s.bones[o.joint].limb, s.seed.middle()
	surrounds := o.overlaps(middle, middle, 0) && !o.isFlesh()
	if l != s.limb && l != unknown || !s.inLine(o.joint, struck.joint) {
		// A shell of a neighbouring bone may reach into the part, but the other leg only lies beside it.
		inner := o.middle()
		return surrounds || (l == s.limb || l == trunk) && struck.overlaps(inner, inner, 0)
	}
	var margin float32
	if !o.isFlesh() || !struck.isFlesh() {
		margin = float32(looseFit * max(o.width(), struck.width()))
	}
	return o.overlaps(struck.low, struck.high, margin)
}

// findCore takes the widest flesh or, where clothes have none under them, the widest of those.
func (s *section) findCore() bool {
	worth := func(o *outline) float32 {
		switch {
		case !o.struck || !o.solid:
			return 0
		case o.isFlesh():
			return float32(4 * exact.Abs(o.area))
		}
		return exact.Abs(o.area)
	}
	s.core = s.seed
	for i := range s.outlines {
		if worth(&s.outlines[i]) > worth(s.core) {
			s.core = &s.outlines[i]
		}
	}
	return worth(s.core) > 0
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

// span returns how wide the core is along a direction in the plane.
func (s *section) span(direction vec.Vec3) float32 {
	flat := s.flatten(s.plane.Origin.Add(direction.UnitOr(s.u)))
	flat = flat.Scale(1 / exact.AtLeast(flat.Len(), 1e-6))
	var reaches []float32
	for g := range s.of(s.core) {
		reaches = append(reaches, g.ends[0].Dot(flat), g.ends[1].Dot(flat))
	}
	return slices.Max(reaches) - slices.Min(reaches)
}
