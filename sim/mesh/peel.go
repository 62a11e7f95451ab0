package mesh

import (
	"container/heap"
	"iter"

	"github.com/flaybench/flaybench/sim/internal/exact"
	"github.com/flaybench/flaybench/sim/mesh/internal/surface"
	"github.com/flaybench/flaybench/sim/vec"
)

// mostFlaps is how many ways of reaching one triangle are kept.
const mostFlaps = 4

// flap is a triangle unfolded into the plane of a patch, with the hit at the
// origin. Near a corner of the surface a triangle can be reached round either
// side and has a flap for each; a point's distance is the least over them.
type flap struct {
	triangle int32
	// entry is the edge over which the triangle was reached, or −1.
	entry int32
	// x and y are the patch's axes within the triangle, and corner is where the
	// triangle's first corner lies.
	x, y   vec.Vec3
	corner vec.Vec2
	// Paths run straight from apex, which is at a distance of lead. That is the
	// hit itself unless they had to bend round a vertex.
	apex vec.Vec2
	lead float32
	// earlier is the number, from 1, of the triangle's previous flap.
	earlier int32
}

func (f *flap) direction(v vec.Vec3) vec.Vec2 { return vec.Vec2{X: v.Dot(f.x), Y: v.Dot(f.y)} }

func (f *flap) distance(at vec.Vec2) float32 { return f.lead + at.Sub(f.apex).Len() }

// peel unfolds triangles outwards from a hit, nearest first.
type peel struct {
	surface *surface.Surface
	flaps   []flap
	// triangles lists those with a flap, and latest holds the number, from 1, of
	// each triangle's newest flap.
	triangles []int32
	latest    []int32
	waiting   flapQueue
	reach     float32
	texel     float32
}

func (p *peel) spread(s *surface.Surface, hit Hit, reach, texel float32) {
	for _, triangle := range p.triangles {
		p.latest[triangle] = 0
	}
	p.surface, p.reach, p.texel = s, reach, texel
	p.flaps, p.triangles, p.latest = p.flaps[:0], p.triangles[:0], resized(p.latest, len(s.Areas))

	normal, corners := s.Normals[hit.Triangle], s.Corners(hit.Triangle)
	right, _ := normal.Frame()
	if exact.Abs(normal.Y) < 0.999 {
		right = vec.Vec3{Y: 1}.Cross(normal).UnitOr(right)
	}
	first := flap{triangle: int32(hit.Triangle), entry: -1, x: right, y: right.Cross(normal)}
	first.corner = first.direction(corners[1].Sub(corners[0]).Scale(-hit.Weights[1]).Sub(corners[2].Sub(corners[0]).Scale(hit.Weights[2])))
	p.waiting.push(first, vec.Vec2{})
	for p.waiting.Len() > 0 {
		if f, gate := p.waiting.pop(); p.shortens(&f, gate) {
			p.keep(f)
		}
	}
}

func (p *peel) flapsOf(triangle int) iter.Seq[*flap] {
	return func(yield func(*flap) bool) {
		for number := p.latest[triangle]; number > 0 && yield(&p.flaps[number-1]); {
			number = p.flaps[number-1].earlier
		}
	}
}

// shortens reports whether, against each of its triangle's flaps, a new one is
// a noticeably shorter way to a corner or to the gate where it enters.
func (p *peel) shortens(f *flap, gate vec.Vec2) bool {
	if p.latest[f.triangle] == 0 {
		return true
	}
	corners, entered := p.surface.Corners(int(f.triangle)), gate.Sub(f.corner)
	steps := [...]vec.Vec3{{}, corners[1].Sub(corners[0]), corners[2].Sub(corners[0]), f.x.Scale(entered.X).Add(f.y.Scale(entered.Y))}
	noticeable := min(p.texel/8, max(steps[1].Len(), steps[2].Len())/32)
	count := 0
	for old := range p.flapsOf(int(f.triangle)) {
		shorter := false
		for _, step := range steps {
			shorter = shorter || f.distance(f.corner.Add(f.direction(step)))+noticeable < old.distance(old.corner.Add(old.direction(step)))
		}
		if count++; !shorter || count == mostFlaps {
			return false
		}
	}
	return true
}

func (p *peel) keep(f flap) {
	if f.earlier = p.latest[f.triangle]; f.earlier == 0 {
		p.triangles = append(p.triangles, f.triangle)
	}
	p.flaps = append(p.flaps, f)
	p.latest[f.triangle] = int32(len(p.flaps))
	for edge := 3 * f.triangle; edge < 3*f.triangle+3; edge++ {
		for _, link := range p.surface.Links.Of(int(edge)) {
			if edge != f.entry {
				p.unfold(&f, int(edge), int(link))
			}
		}
	}
}

// unfold turns the triangle beyond an edge into the plane, and queues it.
func (p *peel) unfold(f *flap, edge, link int) {
	s := p.surface
	origin := s.Positions[s.Indices[3*f.triangle]]
	start, end := s.Ends(link)
	from, to := f.corner.Add(f.direction(start.Sub(origin))), f.corner.Add(f.direction(end.Sub(origin)))
	gate := nearestBetween(from, to, f.apex)
	if !(f.distance(gate) <= p.reach) {
		return
	}
	heading := s.Heading(link)
	inward := s.Normals[link/3].Cross(heading)
	along := f.direction(heading)
	along = along.Scale(1 / along.Len())
	outward := vec.Vec2{X: -along.Y, Y: along.X}
	ownStart, ownEnd := s.Ends(edge)
	if outward.Dot(f.direction(ownEnd.Sub(ownStart).Cross(s.Normals[f.triangle]))) < 0 {
		outward = outward.Scale(-1)
	}
	next := flap{
		triangle: int32(link / 3), entry: int32(link), apex: f.apex, lead: f.lead,
		x: heading.Scale(along.X).Add(inward.Scale(outward.X)), y: heading.Scale(along.Y).Add(inward.Scale(outward.Y)),
	}
	next.corner = from.Sub(next.direction(start.Sub(s.Positions[s.Indices[3*next.triangle]])))

	// A straight path cannot leave over an edge that has its back to the apex.
	// The way there bends round the vertex shared with the edge of entry.
	if f.entry >= 0 && f.apex.Sub(from).Dot(outward) > p.texel/64 {
		pivot := ownEnd
		if _, entryEnd := s.Ends(int(f.entry)); entryEnd == ownStart {
			pivot = ownStart
		}
		next.apex = f.corner.Add(f.direction(pivot.Sub(origin)))
		next.lead = f.distance(next.apex)
		gate = nearestBetween(from, to, next.apex)
	}
	if next.distance(gate) <= p.reach && p.shortens(&next, gate) {
		p.waiting.push(next, gate)
	}
}

func nearestBetween(a, b, p vec.Vec2) vec.Vec2 {
	edge := b.Sub(a)
	return a.Add(edge.Scale(exact.Saturate(p.Sub(a).Dot(edge) / edge.Dot(edge))))
}

func cross(a, b vec.Vec2) float32 { return float32(a.X*b.Y) - float32(a.Y*b.X) }

// flapQueue is a heap with the nearest gate on top. It grows and shrinks by
// [heap.Fix], because heap.Push and heap.Pop allocate.
type flapQueue struct {
	heap.Interface
	entries []waitingFlap
	pushed  int
}

type waitingFlap struct {
	flap     flap
	gate     vec.Vec2
	distance float32
	number   int
}

func (q *flapQueue) Len() int      { return len(q.entries) }
func (q *flapQueue) Swap(i, j int) { q.entries[i], q.entries[j] = q.entries[j], q.entries[i] }

// Less is a total order, so that the result does not depend on how the heap works.
func (q *flapQueue) Less(i, j int) bool {
	a, b := &q.entries[i], &q.entries[j]
	if a.distance != b.distance {
		return a.distance < b.distance
	}
	return a.number < b.number
}

func (q *flapQueue) push(f flap, gate vec.Vec2) {
	q.pushed++
	q.entries = append(q.entries, waitingFlap{f, gate, f.distance(gate), q.pushed})
	heap.Fix(q, len(q.entries)-1)
}

func (q *flapQueue) pop() (flap, vec.Vec2) {
	top, last := q.entries[0], len(q.entries)-1
	q.entries[0], q.entries = q.entries[last], q.entries[:last]
	if last > 0 {
		heap.Fix(q, 0)
	}
	return top.flap, top.gate
}
