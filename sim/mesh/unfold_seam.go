package mesh

import "github.com/flaybench/flaybench/sim/mesh/internal/surface"

// widestSeamOffset is how far past a seam a hit may lie and still be on the side that shows.
const widestSeamOffset = 0.003

// crossSeam queues the triangle of another shell that comes out of this one, hinged on their seam.
func (p *unfolder) crossSeam(f *placement, seam surface.Seam) {
	s := p.surface
	origin := s.Positions[s.Indices[3*f.triangle]]
	from, to := f.corner.Add(f.direction(seam.From.Sub(origin))), f.corner.Add(f.direction(seam.To.Sub(origin)))
	gate, pathStart := f.gateOn(from, to)
	if !p.reaches(f, from, to, gate) {
		return
	}
	// What shows of each triangle is in front of the other.
	own, other := s.Normals[f.triangle], s.Normals[seam.Triangle]
	heading := surface.Unit(own.Cross(other))
	along, outward, inward := f.direction(heading), f.direction(own.Cross(heading)), other.Cross(heading)
	if pathStart.Sub(from).Dot(outward) > widestSeamOffset {
		return
	}
	next := placement{
		triangle: seam.Triangle, entry: overSeam, apex: f.apex, lead: f.lead, span: f.span,
		x: heading.Scale(along.X).Add(inward.Scale(outward.X)), y: heading.Scale(along.Y).Add(inward.Scale(outward.Y)),
	}
	next.corner = from.Sub(next.direction(seam.From.Sub(s.Positions[s.Indices[3*seam.Triangle]])))
	if p.shortens(&next, gate) {
		p.waiting.push(&next, gate)
	}
}
