package mesh

import (
	"iter"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/spare"
	"github.com/flaybench/flaybench/sim/internal/terrain"
	"github.com/flaybench/flaybench/sim/mesh/internal/surface"
	"github.com/flaybench/flaybench/sim/vec"
)

// mostPlacements is how many ways of reaching one triangle are kept.
const mostPlacements = 4

// The ways to reach a triangle other than over an edge.
const (
	atHit    = -1
	overSeam = -2
	// underStud is for the triangles that are passed on the way in from a stud's edge to its hit.
	underStud = -3
)

// placement is a triangle unfolded into the plane of a patch, with the hit at the
// origin. Near a corner of the surface a triangle can be reached round either
// side and has a placement for each; a point's distance is the least over them.
type placement struct {
	triangle int32
	// entry is the edge over which the triangle was reached, or one of the other ways.
	entry int32
	// x and y are the patch's axes within the triangle, and corner is where the
	// triangle's first corner lies.
	x, y   vec.Vec3
	corner vec.Vec2
	// Paths run straight from apex, which is at a distance of lead. That is the
	// hit itself unless they had to bend round a vertex.
	apex vec.Vec2
	lead float32
	// span is half the length, along X, of a line that they start from in place of a point.
	span float32
	// earlier is the number, from 1, of the triangle's previous placement.
	earlier int32
}

func (f *placement) direction(v vec.Vec3) vec.Vec2 { return vec.Vec2{X: v.Dot(f.x), Y: v.Dot(f.y)} }

func (f *placement) distance(at vec.Vec2) float32 {
	step := at.Sub(f.apex)
	if f.span > 0 {
		step.X = max(step.X-f.span, -step.X-f.span, 0)
	}
	return f.lead + step.Len()
}

// distanceTo returns the distance of a point, given as the step to it from the first corner.
func (f *placement) distanceTo(step vec.Vec3) float32 {
	return f.distance(f.corner.Add(f.direction(step)))
}

// unfolder unfolds triangles outwards from a hit, nearest first.
type unfolder struct {
	surface    *surface.Surface
	placements []placement
	// triangles lists those with a placement, and latest holds the number, from 1, of
	// each triangle's newest placement.
	triangles []int32
	latest    []int32
	spines    []terrain.Spine
	waiting   placementQueue
	reach     float32
	texel     float32
	// alongLine is true for a ribbon, whose paths don't bend.
	alongLine bool
}

func (p *unfolder) reset(s *surface.Surface, reach, texel float32) {
	for _, triangle := range p.triangles {
		p.latest[triangle] = 0
	}
	p.surface, p.reach, p.texel = s, reach, texel
	p.placements, p.triangles, p.latest = p.placements[:0], p.triangles[:0], spare.Resized(p.latest, len(s.Areas))
	p.spines, p.alongLine = p.spines[:0], false
	p.waiting.reset()
}

// addHit queues a hit's triangle, with the hit at the origin. Unfolded from a
// button, a shirt would fan out, so what a stud sits on lies flat under it.
func (p *unfolder) addHit(hit Hit) {
	corners := p.surface.Corners(hit.Triangle)
	toCorner := corners[1].Sub(corners[0]).Scale(-hit.Weights[1]).Sub(corners[2].Sub(corners[0]).Scale(hit.Weights[2]))
	if mount, ok := p.surface.Mount(hit.Triangle); ok {
		p.addUpright(mount, p.surface.Corners(int(mount))[0].Sub(corners[0]).Add(toCorner), underStud)
	}
	p.addUpright(int32(hit.Triangle), toCorner, atHit)
}

// addUpright queues a triangle with its X axis level, given the step from the origin to its first corner.
func (p *unfolder) addUpright(triangle int32, toCorner vec.Vec3, entry int32) {
	normal := p.surface.Normals[triangle]
	right, _ := normal.Frame()
	if exact.Abs(normal.Y) < 0.999 {
		right = vec.Vec3{Y: 1}.Cross(normal).UnitOr(right)
	}
	first := placement{triangle: triangle, entry: entry, x: right, y: right.Cross(normal)}
	first.corner = first.direction(toCorner)
	p.waiting.push(&first, vec.Vec2{})
}

func (p *unfolder) spread() {
	for !p.waiting.empty() {
		next := p.waiting.pop()
		if p.shortens(&next.placement, next.gate) {
			p.keep(next.placement)
		}
	}
}

func (p *unfolder) placementsOf(triangle int) iter.Seq[*placement] {
	return func(yield func(*placement) bool) {
		for number := p.latest[triangle]; number > 0 && yield(&p.placements[number-1]); {
			number = p.placements[number-1].earlier
		}
	}
}

// shortens reports whether, against each of its triangle's placements, a new one is
// a noticeably shorter way to a corner or to the gate where it enters.
func (p *unfolder) shortens(f *placement, gate vec.Vec2) bool {
	if p.latest[f.triangle] == 0 {
		return true
	}
	corners, entered := p.surface.Corners(int(f.triangle)), gate.Sub(f.corner)
	steps := [...]vec.Vec3{{}, corners[1].Sub(corners[0]), corners[2].Sub(corners[0]), f.x.Scale(entered.X).Add(f.y.Scale(entered.Y))}
	noticeable := min(p.texel/8, max(steps[1].Len(), steps[2].Len())/32)
	var ways [len(steps)]float32
	for i, step := range steps {
		ways[i] = f.distanceTo(step) + noticeable
	}
	count := 0
	for old := range p.placementsOf(int(f.triangle)) {
		shorter := false
		for i := 0; i < len(steps) && !shorter; i++ {
			shorter = ways[i] < old.distanceTo(steps[i])
		}
		count++
		if !shorter || count == mostPlacements {
			return false
		}
	}
	return true
}

func (p *unfolder) keep(f placement) {
	f.earlier = p.latest[f.triangle]
	if f.earlier == 0 {
		p.triangles = append(p.triangles, f.triangle)
	}
	p.placements = append(p.placements, f)
	p.latest[f.triangle] = int32(len(p.placements))
	for edge := 3 * f.triangle; edge < 3*f.triangle+3; edge++ {
		for _, link := range p.surface.Links.Of(int(edge)) {
			if edge != f.entry {
				p.unfold(&f, int(edge), int(link))
			}
		}
	}
	seams := p.surface.Seams(int(f.triangle))
	if len(seams) == 0 {
		return
	}
	// No way over a stud is better than the one under it.
	if _, onStud := p.surface.Mount(int(f.triangle)); !onStud {
		for _, seam := range seams {
			p.crossSeam(&f, seam)
		}
	}
}

// unfold turns the triangle beyond an edge into the plane, and queues it.
func (p *unfolder) unfold(f *placement, edge, link int) {
	s := p.surface
	origin := s.Positions[s.Indices[3*f.triangle]]
	start, end := s.Ends(link)
	from, to := f.corner.Add(f.direction(start.Sub(origin))), f.corner.Add(f.direction(end.Sub(origin)))
	gate, pathStart := f.gateOn(from, to)
	if !p.reaches(f, from, to, gate) {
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
	next := placement{
		triangle: int32(link / 3), entry: int32(link), apex: f.apex, lead: f.lead, span: f.span,
		x: heading.Scale(along.X).Add(inward.Scale(outward.X)), y: heading.Scale(along.Y).Add(inward.Scale(outward.Y)),
	}
	next.corner = from.Sub(next.direction(start.Sub(s.Positions[s.Indices[3*next.triangle]])))

	// A straight path cannot leave over an edge that has its back to the apex.
	// The way there bends round the vertex shared with the edge of entry.
	// Past a seam, such an edge leads into the shell that the path came over.
	backwards := pathStart.Sub(from).Dot(outward) > p.texel/64
	if backwards && f.entry == underStud {
		next.entry = underStud
	} else if backwards && f.entry != atHit {
		if f.entry == overSeam || p.alongLine {
			return
		}
		pivot := ownEnd
		_, entryEnd := s.Ends(int(f.entry))
		if entryEnd == ownStart {
			pivot = ownStart
		}
		next.apex = f.corner.Add(f.direction(pivot.Sub(origin)))
		next.lead = f.distance(next.apex)
		gate = nearestBetween(from, to, next.apex)
	}
	if next.distance(gate) <= p.reach && p.shortens(&next, gate) {
		p.waiting.push(&next, gate)
	}
}

// reaches reports whether the patch goes on over a line, given its point nearest the apex.
func (p *unfolder) reaches(f *placement, from, to, gate vec.Vec2) bool {
	return f.distance(gate) <= p.reach && (len(p.spines) == 0 || p.nearSpines(from, to))
}

// nearSpines is true of every line that comes within reach of a spine, and of some that just don't.
func (p *unfolder) nearSpines(from, to vec.Vec2) bool {
	middle, slack := from.Add(to).Scale(0.5), float32(to.Sub(from).Len()/2)+float32(gutterReach*p.texel)
	for _, spine := range p.spines {
		nearest := nearestBetween(spine.From, spine.To, middle.Scale(mmPerMetre)).Scale(1.0 / mmPerMetre)
		if nearest.Sub(middle).Len() <= spine.RadiusMM/mmPerMetre+slack {
			return true
		}
	}
	return false
}

func nearestBetween(a, b, p vec.Vec2) vec.Vec2 {
	edge := b.Sub(a)
	return a.Add(edge.Scale(exact.Saturate(p.Sub(a).Dot(edge) / edge.Dot(edge))))
}

func cross(a, b vec.Vec2) float32 { return float32(a.X*b.Y) - float32(a.Y*b.X) }
