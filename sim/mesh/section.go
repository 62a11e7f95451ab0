package mesh

import (
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh/internal/surface"
	"github.com/flaybench/flaybench/sim/vec"
)

// longestDetour is how many times the straight line a way over the surface may be.
const longestDetour = 3

// leg is the part of a way over the surface that lies in one triangle.
type leg struct {
	triangle int32
	from, to vec.Vec3
}

// section follows the line along which a plane cuts a surface. The line forks
// where shells overlap, so the shortest way is searched for.
type section struct {
	surface         *surface.Surface
	onPlane, normal vec.Vec3

	stops []stop
	// open lists the stops that are yet to be gone on from.
	open    []int
	visited map[int32]bool
	legs    []leg
}

// stop is where a way enters a triangle.
type stop struct {
	triangle int32
	point    vec.Vec3
	way      float32
	// previous is an index into the stops, or −1.
	previous int
}

// follow returns the way from one hit to another or, failing that, to as near
// as it gets. Both must lie in the plane. The legs are valid until the next call.
func (s *section) follow(from, to Hit) []leg {
	start, goal := s.pointOf(from), s.pointOf(to)
	longest := float32(longestDetour * goal.Sub(start).Len())
	if s.visited == nil {
		s.visited = map[int32]bool{}
	}
	clear(s.visited)
	s.onPlane = start
	s.stops, s.open = append(s.stops[:0], stop{int32(from.Triangle), start, 0, -1}), append(s.open[:0], 0)
	nearest := 0
	for len(s.open) > 0 {
		index := s.takeShortest()
		at := s.stops[index]
		if int(at.triangle) == to.Triangle {
			s.stops = append(s.stops, stop{point: goal, previous: index})
			return s.legsTo(len(s.stops) - 1)
		}
		if at.point.Sub(goal).Len() < s.stops[nearest].point.Sub(goal).Len() {
			nearest = index
		}
		if at.way <= longest && !s.visited[at.triangle] {
			s.visited[at.triangle] = true
			s.goOnFrom(index, float32(longest/8))
		}
	}
	return s.legsTo(nearest)
}

// pointOf moves a hit a little way into its triangle, so that a plane through it cuts that triangle.
func (s *section) pointOf(hit Hit) vec.Vec3 {
	corners := s.surface.Corners(hit.Triangle)
	return blend(corners, hit.Weights).Lerp(blend(corners, [3]float32{0.3, 0.3, 0.4}), 1.0/512)
}

func (s *section) takeShortest() int {
	shortest := 0
	for i, index := range s.open {
		if s.stops[index].way < s.stops[s.open[shortest]].way {
			shortest = i
		}
	}
	index := s.open[shortest]
	s.open = slices.Delete(s.open, shortest, shortest+1)
	return index
}

// goOnFrom makes a way that goes under another shell longer by a penalty.
func (s *section) goOnFrom(index int, penalty float32) {
	triangle := int(s.stops[index].triangle)
	for edge := 3 * triangle; edge < 3*triangle+3; edge++ {
		point, cut := s.cuts(s.surface.Ends(edge))
		if !cut {
			continue
		}
		var extra float32
		if s.buried(triangle, point) {
			extra = penalty
		}
		for _, link := range s.surface.Links.Of(edge) {
			if _, goesOn := s.cuts(s.surface.Ends(int(link))); goesOn {
				s.reach(index, link/3, point, extra)
			}
		}
	}
	for _, seam := range s.surface.Seams(triangle) {
		if point, met := s.meets(seam); met {
			s.reach(index, seam.Triangle, point, 0)
		}
	}
}

// buried reports whether a point of a triangle lies past a seam on the line.
func (s *section) buried(triangle int, point vec.Vec3) bool {
	return slices.ContainsFunc(s.surface.Seams(triangle), func(seam surface.Seam) bool {
		_, cut := s.cuts(seam.From, seam.To)
		return cut && point.Sub(seam.From).Dot(s.surface.Normals[seam.Triangle]) < -widestSeamOffset
	})
}

// meets allows for the small breaks between one seam and the next.
func (s *section) meets(seam surface.Seam) (vec.Vec3, bool) {
	if point, cut := s.cuts(seam.From, seam.To); cut {
		return point, true
	}
	end := seam.From
	if exact.Abs(s.height(seam.To)) < exact.Abs(s.height(end)) {
		end = seam.To
	}
	return end.Sub(s.normal.Scale(s.height(end))), exact.Abs(s.height(end)) < widestSeamOffset
}

func (s *section) height(point vec.Vec3) float32 { return point.Sub(s.onPlane).Dot(s.normal) }

func (s *section) cuts(a, b vec.Vec3) (vec.Vec3, bool) {
	heightA, heightB := s.height(a), s.height(b)
	return a.Lerp(b, heightA/(heightA-heightB)), (heightA > 0) != (heightB > 0)
}

func (s *section) reach(from int, triangle int32, point vec.Vec3, extra float32) {
	const mostForks = 64 // bounds the search in a heap of shells
	if !s.visited[triangle] && len(s.open) < mostForks {
		last := s.stops[from]
		s.open = append(s.open, len(s.stops))
		s.stops = append(s.stops, stop{triangle, point, last.way + point.Sub(last.point).Len() + extra, from})
	}
}

func (s *section) legsTo(index int) []leg {
	s.legs = s.legs[:0]
	for at := s.stops[index]; at.previous >= 0; at = s.stops[at.previous] {
		previous := s.stops[at.previous]
		s.legs = append(s.legs, leg{previous.triangle, previous.point, at.point})
	}
	slices.Reverse(s.legs)
	return s.legs
}
