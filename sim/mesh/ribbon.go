package mesh

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/terrain"
	"github.com/flaybench/flaybench/sim/mesh/internal/surface"
	"github.com/flaybench/flaybench/sim/vec"
)

// CoverAlong is [internalPatch.CoverNear] for a cut, however long. It lays flat the ribbon
// of surface round the line from start by way of middle to end. That line
// becomes the X axis from startMM to endMM, with middle at the origin.
//
// The line is where the plane through the three hits cuts the rest pose.
func (p internalPatch) CoverAlong(
	atlas *Atlas, start, middle, end Hit, radiusMM float32, spines ...terrain.Spine,
) (texels []PatchTexel, startMM, endMM float32) {
	radius, ok := p.begin(atlas, middle, radiusMM)
	if !ok {
		return nil, 0, 0
	}
	line, normal := &p.section, atlas.surface.Normals[middle.Triangle]
	line.surface = atlas.surface
	center := line.pointOf(middle)
	back, forth := line.pointOf(start).Sub(center), line.pointOf(end).Sub(center)
	backPlane, forthPlane := planesThrough(back, forth, normal)

	// The middle comes first, since its axes are the patch's.
	heading := surface.Unit(normal.Cross(forthPlane))
	if heading.Dot(forth.Sub(back)) < 0 {
		heading = heading.Neg()
	}
	anyHeading, _ := normal.Frame()
	p.unfolder.addSource(leg{int32(middle.Triangle), center, center}, heading.UnitOr(anyHeading), 0)
	line.normal = forthPlane
	endMM = float32(p.unfolder.addLegs(line.follow(middle, end), 1) * mmPerMetre)
	line.normal = backPlane
	startMM = float32(p.unfolder.addLegs(line.follow(middle, start), -1) * mmPerMetre)

	p.startMM, p.endMM = startMM, endMM
	p.unfolder.alongLine, p.unfolder.spines = true, append(p.unfolder.spines, spines...)
	return p.finish(radius), startMM, endMM
}

// offsetMM returns where a place lies in the patch. Beside a ribbon's line, Y is
// its whole distance from that: where the line turns, what lies straight ahead is not on it.
func (p *Patch) offsetMM(at place) vec.Vec2 {
	offset := at.offsetMM()
	if at.placement.span == 0 || offset.X < p.startMM || offset.X > p.endMM {
		return offset
	}
	if offset.Y < 0 {
		return vec.Vec2{X: offset.X, Y: float32(-at.distance * mmPerMetre)}
	}
	return vec.Vec2{X: offset.X, Y: float32(at.distance * mmPerMetre)}
}

// planesThrough returns the normal of a plane through each half of a line. That
// is one plane, unless the three points nearly line up or it would only graze
// the surface: then each half stands upright on it.
func planesThrough(back, forth, surfaceNormal vec.Vec3) (backPlane, forthPlane vec.Vec3) {
	const leastBend, mostLean = 0.01, 0.9
	plane := surface.Unit(back).Cross(surface.Unit(forth))
	if plane.Len() > leastBend && exact.Abs(surface.Unit(plane).Dot(surfaceNormal)) < mostLean {
		return surface.Unit(plane), surface.Unit(plane)
	}
	upright := func(half, other vec.Vec3) vec.Vec3 {
		return surface.Unit(surface.Unit(half).Cross(surfaceNormal)).UnitOr(surface.Unit(surfaceNormal.Cross(other)))
	}
	return upright(back, forth), upright(forth, back)
}

// addLegs lays legs along the X axis, from the origin to one side, and returns where they end.
func (p *unfolder) addLegs(legs []leg, side float32) (x float32) {
	for _, l := range legs {
		step := l.to.Sub(l.from)
		length := step.Len()
		// A shorter one has no heading to speak of, and its neighbours cover it.
		if length > p.texel/16 && p.surface.Areas[l.triangle] > 0 {
			normal := p.surface.Normals[l.triangle]
			heading := surface.Unit(step.Sub(normal.Scale(step.Dot(normal))))
			p.addSource(l, heading.Scale(side), x+float32(side*length/2))
		}
		x += float32(side * length)
	}
	return x
}

// addSource queues a leg's triangle, with the middle of the leg at x on the X axis.
func (p *unfolder) addSource(l leg, heading vec.Vec3, x float32) {
	s := p.surface
	source := placement{
		triangle: l.triangle, entry: atHit, x: heading, y: heading.Cross(s.Normals[l.triangle]),
		apex: vec.Vec2{X: x}, span: max(float32(l.to.Sub(l.from).Len()/2), float32(p.texel/64)),
	}
	source.corner = source.apex.Add(source.direction(s.Corners(int(l.triangle))[0].Sub(l.from.Lerp(l.to, 0.5))))
	p.waiting.push(&source, source.apex)
}

// gateOn returns the point of a line that is nearest to where a placement's paths start, and that start.
func (f *placement) gateOn(from, to vec.Vec2) (gate, start vec.Vec2) {
	if f.span == 0 {
		return nearestBetween(from, to, f.apex), f.apex
	}
	left, right := vec.Vec2{X: f.apex.X - f.span}, vec.Vec2{X: f.apex.X + f.span}
	onAxis := from.Add(to.Sub(from).Scale(exact.Saturate(from.Y / (from.Y - to.Y))))
	gate = onAxis
	for _, candidate := range [...]vec.Vec2{from, to, nearestBetween(from, to, left), nearestBetween(from, to, right)} {
		if f.distance(candidate) < f.distance(gate) {
			gate = candidate
		}
	}
	return gate, nearestBetween(left, right, gate)
}
