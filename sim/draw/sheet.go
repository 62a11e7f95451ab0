package draw

import (
	"slices"

	"github.com/flaybench/flaybench/sim/vec"
)

// turn is twice the area of a triangle, negative if it runs clockwise.
func turn(a, b, c vec.Vec2) float64 {
	return float64(b.X-a.X)*float64(c.Y-a.Y) - float64(b.Y-a.Y)*float64(c.X-a.X)
}

// clipEars returns the corners of triangles that fill an anticlockwise polygon.
// If that crosses itself they overlap, but each of its edges still has one.
func clipEars(points []vec.Vec2) (corners []int32) {
	left := make([]int32, len(points))
	for i := range left {
		left[i] = int32(i)
	}
	// Each round without an ear lowers the bar.
	at, misses := 0, 0
	for len(left) >= 3 {
		at %= len(left)
		a, b, c := left[(at+len(left)-1)%len(left)], left[at], left[(at+1)%len(left)]
		inside := func(i int32) bool { return within(points[i], points[a], points[b], points[c]) }
		rounds := misses / len(left)
		if rounds < 2 && (turn(points[a], points[b], points[c]) <= 0 || rounds == 0 && slices.ContainsFunc(left, inside)) {
			at, misses = at+1, misses+1
			continue
		}
		corners, left = append(corners, a, b, c), slices.Delete(left, at, at+1)
		at, misses = at+1, 0
	}
	return corners
}

func within(p, a, b, c vec.Vec2) bool {
	return turn(c, a, p) >= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && p != a && p != b && p != c
}

// sheet is a Delaunay triangulation within an outline. Edge 3t + c runs from
// corner c of triangle t to its next.
type sheet struct {
	points  []vec.Vec2
	corners []int32
	// twins holds the edge that runs the other way along each, or −1 on the outline.
	twins []int32
	// flipsLeft ends the work on an outline that has no such triangulation.
	flipsLeft int
}

func newSheet(outline []vec.Vec2) *sheet {
	const flipsEach = 200
	s := &sheet{points: outline, corners: clipEars(outline), flipsLeft: flipsEach * len(outline)}
	s.twins = slices.Repeat([]int32{-1}, len(s.corners))
	edges := make(map[[2]int32]int32, len(s.corners))
	for edge := range int32(len(s.corners)) {
		from, to := s.corners[edge], s.corners[after(edge)]
		if twin, met := edges[[2]int32{to, from}]; met {
			s.pair(edge, twin)
		}
		edges[[2]int32{from, to}] = edge
	}
	for edge := range int32(len(s.corners)) {
		s.improve(edge)
	}
	return s
}

func after(edge int32) int32 { return edge - edge%3 + (edge+1)%3 }

func (s *sheet) pair(edge, twin int32) {
	s.twins[edge] = twin
	if twin >= 0 {
		s.twins[twin] = edge
	}
}

// improve flips an edge if that makes its two triangles less thin, and then those round it.
func (s *sheet) improve(edge int32) {
	twin := s.twins[edge]
	if twin < 0 || s.flipsLeft <= 0 {
		return
	}
	bc, ad := after(edge), after(twin)
	ca, db := after(bc), after(ad)
	a, b, c, d := s.points[s.corners[edge]], s.points[s.corners[twin]], s.points[s.corners[ca]], s.points[s.corners[db]]
	// The angles at c and d sum to more than a half turn if the sine of that sum is negative.
	const slack = 1.0001
	cosineC, cosineD := float64(a.Sub(c).Dot(b.Sub(c))), float64(a.Sub(d).Dot(b.Sub(d)))
	first, second := turn(a, b, c)*cosineD, turn(b, a, d)*cosineC
	if max(first, second)*slack+min(first, second) >= 0 || turn(c, a, d) <= 0 || turn(d, b, c) <= 0 {
		return
	}
	s.flipsLeft--
	s.corners[edge], s.corners[twin] = s.corners[db], s.corners[ca]
	pastDB, pastCA := s.twins[db], s.twins[ca]
	s.pair(edge, pastDB)
	s.pair(twin, pastCA)
	s.pair(ca, db)
	for _, outer := range [...]int32{edge, bc, twin, ad} {
		s.improve(outer)
	}
}

// refine halves inner edges for as long as some are too long. It calls added with the four round each new point.
func (s *sheet) refine(mostPoints int, tooLong func(from, to int32) bool, added func(around [4]int32)) {
	const flipsEach = 20
	for again := true; again; {
		again = false
		for edge := range int32(len(s.corners)) {
			if s.twins[edge] > edge && len(s.points) < mostPoints && tooLong(s.corners[edge], s.corners[after(edge)]) {
				s.flipsLeft, again = flipsEach, true
				twin := s.twins[edge]
				around := [4]int32{s.corners[edge], s.corners[twin], s.corners[after(after(edge))], s.corners[after(after(twin))]}
				s.halve(edge)
				added(around)
			}
		}
	}
}

func (s *sheet) halve(edge int32) {
	twin, middle := s.twins[edge], int32(len(s.points))
	s.points = append(s.points, s.points[s.corners[edge]].Add(s.points[s.corners[twin]]).Scale(0.5))
	// Each triangle keeps the first half of its edge, and a new one takes the second.
	var seconds [2]int32
	for i, old := range [...]int32{edge, twin} {
		next, made := after(old), int32(len(s.corners))
		s.corners, s.twins = append(s.corners, middle, s.corners[next], s.corners[after(next)]), append(s.twins, -1, -1, -1)
		s.corners[next] = middle
		s.pair(made+1, s.twins[next])
		s.pair(made+2, next)
		seconds[i] = made
	}
	s.pair(edge, seconds[1])
	s.pair(twin, seconds[0])
	for _, outer := range [...]int32{after(after(edge)), after(after(twin)), seconds[0] + 1, seconds[1] + 1} {
		s.improve(outer)
	}
}
