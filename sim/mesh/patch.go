package mesh

import (
	"image"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/terrain"
	"github.com/flaybench/flaybench/sim/vec"
)

// gutterReach is how many texel widths a texel may lie from its triangle.
const gutterReach = 4

// Patch lays the surface round a hit flat, as one would peel it off, so that a
// wound can be drawn in two dimensions. It follows the skin in the rest pose:
// over seams and round corners, but never through a limb. From atlas version 2
// on it also crosses gaps of a millimetre, and goes on from one shell to another
// of the same kind that it runs into.
//
// The zero value is ready for use, and allocates nothing once it has covered a
// patch as large.
type Patch struct {
	atlas    *Atlas
	hit      Hit
	unfolder unfolder
	// A ribbon follows a section, from startMM to endMM.
	section        section
	startMM, endMM float32
	texels         []PatchTexel
}

// PatchTexel is one texel of a [Patch].
type PatchTexel struct {
	Index int32
	// OffsetMM is where the texel's centre lies from the hit, and its length is
	// their distance on the surface. Seen from outside in the rest pose, X runs
	// to the right and Y downwards.
	OffsetMM vec.Vec2
}

// Cover returns the texels within a distance of a hit on the atlas's mesh, each
// once, gutters included. The first is always the texel that was hit, with an
// offset of zero. The slice is valid until the next call. The time taken
// depends on the patch and not on the size of the mesh or the atlas. A part
// that has no room in the atlas gives no texels.
func (p *Patch) Cover(atlas *Atlas, hit Hit, radiusMM float32) []PatchTexel {
	return internalPatch{p}.CoverNear(atlas, hit, radiusMM)
}

// CoverNear is [Patch.Cover] for a long wound. If there are spines, it skips
// most of the texels that lie near none, and so most of the time. The spines
// must hang together with the hit.
func (p internalPatch) CoverNear(atlas *Atlas, hit Hit, radiusMM float32, spines ...terrain.Spine) []PatchTexel {
	radius, ok := p.begin(atlas, hit, radiusMM)
	if !ok {
		return nil
	}
	p.unfolder.spines = append(p.unfolder.spines, spines...)
	p.unfolder.addHit(hit)
	return p.finish(radius)
}

// begin returns the radius in metres, or false for a hit that has no texels.
func (p *Patch) begin(atlas *Atlas, hit Hit, radiusMM float32) (radius float32, ok bool) {
	if atlas.surface.Shells != nil && !atlas.mesh.woundable(hit.Triangle) {
		p.atlas = nil
		return 0, false
	}
	p.atlas, p.hit = atlas, hit
	radius = exact.Clamp(radiusMM/mmPerMetre, 0, 4*MaxCoordinate)
	texel := atlas.MMPerTexel() / mmPerMetre
	p.unfolder.reset(atlas.surface, radius+float32(gutterReach*texel), texel)
	return radius, true
}

func (p *Patch) finish(radius float32) []PatchTexel {
	p.unfolder.spread()
	p.texels = append(p.texels[:0], PatchTexel{Index: int32(p.atlas.texelUnder(p.hit))})
	for _, triangle := range p.unfolder.triangles {
		p.gather(int(triangle), radius)
	}
	return p.texels
}

// texelMap is one placement's place for each texel of its triangle.
type texelMap struct {
	placement  *placement
	perX, perY vec.Vec2
}

func (p *Patch) gather(triangle int, radius float32) {
	if len(p.atlas.runs.Of(triangle)) == 0 {
		return
	}
	var (
		plane  = p.atlas.planeOf(triangle)
		maps   = make([]texelMap, 0, mostPlacements)
		within image.Rectangle
	)
	for f := range p.unfolder.placementsOf(triangle) {
		m := texelMap{f, f.direction(plane.perX), f.direction(plane.perY)}
		maps, within = append(maps, m), within.Union(m.bounds(plane.cornerAt, radius))
	}
	for run := range p.atlas.runsWithin(triangle, within) {
		if len(maps) == 1 && maps[0].placement.lead == 0 && maps[0].placement.span == 0 {
			p.gatherStraight(run, &maps[0], plane.cornerAt, radius)
		} else {
			p.gatherNearest(run, maps, plane.cornerAt, radius)
		}
	}
}

func (p *Patch) gatherNearest(run texelRun, maps []texelMap, cornerAt vec.Vec2, radius float32) {
	for x := run.start; x < run.end; x++ {
		step := vec.Vec2{X: float32(x), Y: float32(run.y)}.Sub(cornerAt)
		nearest := place{distance: radius}
		for _, m := range maps {
			nearest.improve(m.placement, m.placement.corner.Add(m.perX.Scale(step.X)).Add(m.perY.Scale(step.Y)))
		}
		index := int32(run.y)*int32(p.atlas.size) + int32(x)
		if nearest.placement != nil && index != p.texels[0].Index {
			p.texels = append(p.texels, PatchTexel{index, p.offsetMM(nearest)})
		}
	}
}

// gatherStraight is gatherNearest for the usual triangle, to which there is one
// way, and that straight.
func (p *Patch) gatherStraight(run texelRun, m *texelMap, cornerAt vec.Vec2, radius float32) {
	texels, struck := p.texels, p.texels[0].Index
	row, down := int32(run.y)*int32(p.atlas.size), m.perY.Scale(float32(run.y)-cornerAt.Y)
	corner, apex, perX := m.placement.corner, m.placement.apex, m.perX
	for x := int32(run.start); x < int32(run.end); x++ {
		at := corner.Add(perX.Scale(float32(x) - cornerAt.X)).Add(down)
		if at.Sub(apex).Len() <= radius && row+x != struck {
			texels = append(texels, PatchTexel{row + x, at.Scale(mmPerMetre)})
		}
	}
	p.texels = texels
}

// bounds returns a rectangle that holds all texels within a distance.
func (m *texelMap) bounds(cornerAt vec.Vec2, radius float32) image.Rectangle {
	// The rows of the inverse map.
	determinant := cross(m.perX, m.perY)
	toX := vec.Vec2{X: m.perY.Y / determinant, Y: -m.perY.X / determinant}
	toY := vec.Vec2{X: -m.perX.Y / determinant, Y: m.perX.X / determinant}
	apex, reach := m.placement.apex.Sub(m.placement.corner), exact.AtLeast(radius-m.placement.lead, 0)+m.placement.span
	span := func(row vec.Vec2, corner float32) (low, high int) {
		center, half := corner+row.Dot(apex), float32(reach*row.Len())+1
		return int(exact.Clamp(center-half, 0, MaxAtlasSize)), -int(exact.Clamp(-center-half-1, -MaxAtlasSize, 0))
	}
	left, right := span(toX, cornerAt.X)
	top, bottom := span(toY, cornerAt.Y)
	return image.Rect(left, top, right, bottom)
}

// place is the nearest of the places that a point has on its triangle's placements.
type place struct {
	placement *placement
	at        vec.Vec2
	distance  float32
}

func (p *place) improve(f *placement, at vec.Vec2) {
	distance := f.distance(at)
	if distance <= p.distance {
		*p = place{f, at, distance}
	}
}

// offsetMM moves a place outwards by as much as its path had to bend.
func (p *place) offsetMM() vec.Vec2 {
	if p.placement.lead == 0 {
		return p.at.Scale(mmPerMetre)
	}
	heading := vec.Vec3{X: p.at.X, Y: p.at.Y}.UnitOr(vec.Vec3{X: 1})
	return vec.Vec2{X: heading.X, Y: heading.Y}.Scale(float32(p.distance * mmPerMetre))
}

// OffsetMM returns where another hit lies in the patch last covered, or false
// if the patch does not reach its triangle.
func (p *Patch) OffsetMM(other Hit) (vec.Vec2, bool) {
	if p.atlas == nil {
		return vec.Vec2{}, false
	}
	corners := p.atlas.surface.Corners(other.Triangle)
	step := blend(corners, other.Weights).Sub(corners[0])
	nearest := place{distance: 8 * MaxCoordinate}
	for f := range p.unfolder.placementsOf(other.Triangle) {
		nearest.improve(f, f.corner.Add(f.direction(step)))
	}
	if nearest.placement == nil {
		return vec.Vec2{}, false
	}
	return p.offsetMM(nearest), true
}

// Along returns the part of a direction in world space that runs along the
// posed surface at the hit last covered, in the axes of the patch.
func (p *Patch) Along(direction vec.Vec3) vec.Vec2 {
	if p.atlas == nil {
		return vec.Vec2{}
	}
	return p.unfolder.placements[0].direction(internalPatch{p}.AlongAtRest(direction))
}

// AlongAtRest is [Patch.Along] as a vector of the rest pose.
func (p internalPatch) AlongAtRest(direction vec.Vec3) vec.Vec3 {
	if p.atlas == nil {
		return vec.Vec3{}
	}
	rest := p.atlas.surface.Corners(p.hit.Triangle)
	second, third, _ := inEdges(p.hit.corners, direction)
	inRest := rest[1].Sub(rest[0]).Scale(second).Add(rest[2].Sub(rest[0]).Scale(third))
	// The pose may stretch the skin, which should turn the direction but not scale it.
	return inRest.UnitOr(vec.Vec3{}).Scale(direction.Cross(p.hit.Normal).Len())
}
