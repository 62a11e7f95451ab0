package mesh

import (
	"image"
	"math"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/terrain"
	"github.com/flaybench/flaybench/sim/vec"
)

// mostCrossedEdges bounds one walk among slivers.
const mostCrossedEdges = 48

func (s *posedSkin) Walk(at terrain.Place, heading vec.Vec3, distance float32) (to terrain.Place, turned vec.Vec3, blocked bool) {
	joined, entry := s.atlas.surface, -1
	for range mostCrossedEdges {
		edge, within := s.exit(at, heading, entry)
		if within >= distance {
			at.Point = at.Point.Add(heading.Scale(distance))
			break
		}
		at.Point, distance = at.Point.Add(heading.Scale(within)), distance-within
		link, point := s.linkAt(edge, at.Point)
		if link < 0 {
			return at, heading, true
		}
		along, inward := joined.Heading(link), joined.Inward(link)
		across := exact.Abs(heading.Dot(joined.Inward(edge)))
		heading = along.Scale(heading.Dot(along)).Add(inward.Scale(across)).UnitOr(inward)
		at, entry = terrain.Place{Triangle: link / 3, Point: point}, link
	}
	return at, heading, false
}

// exit returns the edge over which a heading leaves a triangle, and how far off
// that is. Where there is no way on, that is any edge, at once.
func (s *posedSkin) exit(at terrain.Place, heading vec.Vec3, entry int) (edge int, distance float32) {
	corners, normal := s.atlas.surface.Corners(at.Triangle), s.Normal(at)
	edge, distance = -1, math.MaxFloat32
	for i, corner := range corners {
		inward := normal.Cross(corners[(i+1)%3].Sub(corner))
		approach := -heading.Dot(inward)
		if !(approach > 0) || 3*at.Triangle+i == entry {
			continue
		}
		if way := exact.AtLeast(at.Point.Sub(corner).Dot(inward), 0) / approach; way < distance {
			edge, distance = 3*at.Triangle+i, way
		}
	}
	if edge < 0 {
		return 3*at.Triangle + (entry+1)%3, 0
	}
	return edge, distance
}

// linkAt returns the edge that goes on from a point of another, with its own nearest point, or −1.
func (s *posedSkin) linkAt(edge int, point vec.Vec3) (link int, on vec.Vec3) {
	const widestGap = 0.003
	link, least := -1, float32(widestGap*widestGap)
	for _, other := range s.atlas.surface.Links.Of(edge) {
		line := terrain.NewLine(s.atlas.surface.Ends(int(other)))
		if squared := line.SquaredDistance(point); squared < least && s.keep(int(other/3), middleWeights) {
			link, on, least = int(other), line.Nearest(point), squared
		}
	}
	return link, on
}

// AppendNear measures through space, which over a few millimetres is as good as
// along the skin, and far cheaper than a [Patch].
func (s *posedSkin) AppendNear(texels []terrain.Texel, at terrain.Place, to vec.Vec3, radius float32) []terrain.Texel {
	line, middle := terrain.NewLine(at.Point, to), at.Point.Lerp(to, 0.5)
	reach := radius + middle.Sub(to).Len()
	// A triangle's texels overhang its edges.
	s.listNear(at.Triangle, middle, reach+float32(s.atlas.MMPerTexel()*(0.7/mmPerMetre)))
	for _, triangle := range s.near {
		s.listed[triangle/64] = 0
		if len(s.atlas.runs.Of(int(triangle))) == 0 {
			continue
		}
		plane := s.atlas.planeOf(int(triangle))
		for run := range s.atlas.runsWithin(int(triangle), plane.around(middle, reach)) {
			point := plane.corner.Add(plane.toTexel(int(run.start), int(run.y)))
			for x := run.start; x < run.end; x, point = x+1, point.Add(plane.perX) {
				if squared := line.SquaredDistance(point); squared < float32(radius*radius) {
					texels = append(texels, terrain.Texel{X: x, Y: run.y, Distance: exact.Sqrt(squared)})
				}
			}
		}
	}
	return texels
}

// listNear lists the triangles that are joined to one within a sphere.
func (s *posedSkin) listNear(first int, center vec.Vec3, radius float32) {
	if s.listed == nil {
		s.listed = make([]uint64, s.Triangles()/64+1)
	}
	joined := s.atlas.surface
	s.near = s.near[:0]
	s.list(int32(first))
	for next := 0; next < len(s.near); next++ { //nolint:intrange // the list grows
		for edge := 3 * int(s.near[next]); edge < 3*int(s.near[next])+3; edge++ {
			for _, link := range joined.Links.Of(edge) {
				if s.listed[link/3/64]>>(link/3%64)&1 != 0 {
					continue
				}
				if line := terrain.NewLine(joined.Ends(edge)); line.SquaredDistance(center) < float32(radius*radius) {
					s.list(link / 3)
				}
			}
		}
	}
}

func (s *posedSkin) list(triangle int32) {
	s.near = append(s.near, triangle)
	s.listed[triangle/64] |= 1 << (triangle % 64)
}

// around returns a rectangle that holds the texels within a sphere.
func (p *texelPlane) around(center vec.Vec3, radius float32) image.Rectangle {
	normal, offset := p.perX.Cross(p.perY), center.Sub(p.corner)
	perSquare := 1 / normal.Dot(normal)
	span := func(slope vec.Vec3, corner float32) (low, high int) {
		middle, half := corner+slope.Dot(offset), float32(radius*slope.Len())
		return int(exact.Clamp(middle-half+1, 0, MaxAtlasSize)), int(exact.Clamp(middle+half+1, 0, MaxAtlasSize))
	}
	left, right := span(p.perY.Cross(normal).Scale(perSquare), p.cornerAt.X)
	top, bottom := span(normal.Cross(p.perX).Scale(perSquare), p.cornerAt.Y)
	return image.Rect(left, top, right, bottom)
}
