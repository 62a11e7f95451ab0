package draw

import (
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
		uvs := s.body.atlas.CornerUVs()[3*triangle:][:3]
		if s.anyDepth(uvs[0], uvs[1], uvs[2]) {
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

// anyDepth reports whether [survey.depthAt] may find a wound between three UVs.
func (s *survey) anyDepth(a, b, c vec.Vec2) bool {
	size := float32(s.depths.Texels)
	texel := func(uv float32) int { return min(max(int(uv*size-0.5), 0), s.depths.Texels-1) }
	left, right := texel(min(a.X, b.X, c.X)), texel(max(a.X, b.X, c.X)+1/size)
	top, bottom := texel(min(a.Y, b.Y, c.Y)), texel(max(a.Y, b.Y, c.Y)+1/size)
	for y := top; y <= bottom; y++ {
		for x := left; x <= right; x = x&^(paged.Size-1) + paged.Size {
			row := s.depths.Row(x, y)
			if slices.ContainsFunc(row[:min(len(row), right+1-x)], func(depth uint16) bool { return depth != 0 }) {
				return true
			}
		}
	}
	return false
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
