package draw

import (
	"cmp"
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/sim/vec"
)

// survey finds the triangles of craters.
type survey struct {
	body   *body
	parts  []partStyle
	depths *paged.Plane[uint16]
	// shafts is nil without anatomy.
	shafts  *paged.Plane[paged.Shaft]
	floors  floorCache
	indices []uint32
	hull    *hull
	// states has an entry for each of the model's triangles, and noted lists those that aren't 0.
	states []triangleState
	noted  []int32

	pages   []int32
	touched []int32
	// gathered holds the triangles of each new crater, which stop at ends.
	gathered []int32
	ends     []int
	carver   carver
}

type triangleState uint8

const (
	isTouched triangleState = 1 << iota
	isGathered
	isTested
	isWounded
)

func (s *survey) begin(l *List) {
	s.body, s.parts, s.depths, s.indices = l.body, l.parts, &l.view.Marks.Depths, l.body.model.Geometry().Indices
	s.hull = l.body.hullFor(l.preset)
	if l.anatomy != nil {
		s.shafts, s.floors = &l.view.Marks.Shafts, floorCache{}
	}
	if len(s.states) < len(l.body.partOf) {
		s.states = make([]triangleState, len(l.body.partOf))
	}
	s.touched, s.gathered, s.ends = s.touched[:0], s.gathered[:0], s.ends[:0]
}

// finish lets go of the actor, which the stock would otherwise keep alive.
func (s *survey) finish() {
	for _, triangle := range s.noted {
		s.states[triangle] = 0
	}
	s.noted, s.body, s.parts, s.depths, s.indices = s.noted[:0], nil, nil, nil, nil
	s.hull, s.shafts, s.carver.picker = nil, nil, nil
}

// note gives a triangle a state, and reports whether that is new.
func (s *survey) note(triangle int32, state triangleState) bool {
	old := s.states[triangle]
	if old == 0 {
		s.noted = append(s.noted, triangle)
	}
	s.states[triangle] |= state
	return old&state == 0
}

func (s *survey) touch(triangle int32) {
	if s.note(triangle, isTouched) {
		s.touched = append(s.touched, triangle)
	}
}

func (s *survey) touchPage(page int) {
	r, atlas, last := s.depths.Rect(page), s.body.atlas, -1
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if triangle := atlas.Triangle(y*atlas.Size() + x); triangle >= 0 && triangle != last {
				s.touch(int32(triangle))
				last = triangle
			}
		}
	}
}

func (s *survey) touchAll(c *crater) bool {
	for _, span := range c.triangles {
		for i := range span.Count {
			s.touch(int32(span.First + i))
		}
	}
	return true
}

// overlaps reports whether any of a crater's triangles is touched or gathered.
func (s *survey) overlaps(c *crater) bool {
	for _, span := range c.triangles {
		for _, state := range s.states[span.First:][:span.Count] {
			if state&(isTouched|isGathered) != 0 {
				return true
			}
		}
	}
	return false
}

// gather finds the crater that a triangle is in, if it is wounded. Two triangles
// with a common point belong together if either is wounded.
func (s *survey) gather(first int32) {
	if !s.wounded(first) || !s.note(first, isGathered) {
		return
	}
	next := len(s.gathered)
	s.gathered = append(s.gathered, first)
	for ; next < len(s.gathered); next++ {
		triangle := s.gathered[next]
		wounded := s.wounded(triangle)
		for _, vertex := range s.indices[3*triangle:][:3] {
			for _, other := range s.hull.fan(s.hull.pointOf[vertex]) {
				if s.states[other]&isGathered == 0 && s.parts[s.body.partOf[other]] != notDrawn && (wounded || s.wounded(other)) {
					s.note(other, isGathered)
					s.gathered = append(s.gathered, other)
				}
			}
		}
	}
	s.ends = append(s.ends, len(s.gathered))
}

func (s *survey) wounded(triangle int32) bool {
	if s.note(triangle, isTested) && s.parts[s.body.partOf[triangle]] == asFlesh && inAtlas(s.body.atlas, int(triangle)) {
		if s.anyDepth([3]vec.Vec2(s.body.atlas.CornerUVs()[3*triangle:])) {
			s.states[triangle] |= isWounded
		}
	}
	return s.states[triangle]&isWounded != 0
}

// woundedPages counts those on which some triangles, in rising order, have a wound.
func (s *survey) woundedPages(triangles []int32) (count int) {
	for page := range s.depths.Pages() {
		if !s.depths.Has(page) {
			continue
		}
		for texel := range s.depths.Marked(page) {
			if _, own := slices.BinarySearch(triangles, int32(s.body.atlas.Triangle(texel))); own {
				count++
				break
			}
		}
	}
	return count
}

// anyDepth reports whether [survey.depthAt] may find a wound on a triangle.
func (s *survey) anyDepth(uvs [3]vec.Vec2) bool {
	// The filter reaches one texel, and the rest is for rounding.
	const reach = 1.01
	var corners [3]vec.Vec2
	for i, uv := range uvs {
		corners[i] = uv.Scale(float32(s.depths.Texels)).Sub(vec.Vec2{X: 0.5, Y: 0.5})
	}
	within := func(low, high float32) (first, last int) {
		return max(int(low-reach+1), 0), min(int(high+reach), s.depths.Texels-1)
	}
	top, bottom := within(min(corners[0].Y, corners[1].Y, corners[2].Y), max(corners[0].Y, corners[1].Y, corners[2].Y))
	for y := top; y <= bottom; y++ {
		// The box round the whole triangle would take in other charts.
		left, right := within(extentBetween(corners, float32(y)-reach, float32(y)+reach))
		for x := left; x <= right; x = x&^(paged.Size-1) + paged.Size {
			row := s.depths.Row(x, y)
			if slices.ContainsFunc(row[:min(len(row), right+1-x)], func(depth uint16) bool { return depth != 0 }) {
				return true
			}
		}
	}
	return false
}

// extentBetween returns the least and the greatest X of a triangle between two values of Y.
func extentBetween(corners [3]vec.Vec2, top, bottom float32) (left, right float32) {
	left, right = 1e6, -1e6
	for i, from := range corners {
		to := corners[(i+1)%3]
		if max(from.Y, to.Y) < top || min(from.Y, to.Y) > bottom {
			continue
		}
		// A level edge gives its two ends.
		rise := cmp.Or(to.Y-from.Y, 1e-9)
		for _, y := range [...]float32{top, bottom} {
			x := exact.Mix(from.X, to.X, exact.Saturate((y-from.Y)/rise))
			left, right = min(left, x), max(right, x)
		}
	}
	return left, right
}

// depthAt returns the bilinear depth at a UV, in metres.
func (s *survey) depthAt(uv vec.Vec2) float32 {
	const metresPerStep = 1e-5
	size := s.depths.Texels
	x, y := exact.AtLeast(uv.X*float32(size)-0.5, 0), exact.AtLeast(uv.Y*float32(size)-0.5, 0)
	left, top := min(int(x), size-1), min(int(y), size-1)
	right, bottom := min(left+1, size-1), min(top+1, size-1)
	at := func(x, y int) float32 { return float32(s.depths.At(y*size + x)) }
	across, down := x-float32(left), y-float32(top)
	upper, lower := exact.Mix(at(left, top), at(right, top), across), exact.Mix(at(left, bottom), at(right, bottom), across)
	return metresPerStep * exact.Mix(upper, lower, down)
}
