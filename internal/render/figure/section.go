package figure

import (
	"slices"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/internal/shade"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// Section is the face that a plane leaves where it cuts a body.
type Section struct {
	// origin is on the plane, and normal points to the side that is cut away.
	origin, normal, right, up vec.Vec3
	body                      Body
	shape                     *raster.Mesh
	outline                   outline
}

// Cut finds the face, given the mesh that the body has shaped and how many of its
// triangles are the body's. It returns the corners of a rectangle round the face, or none.
func (s *Section) Cut(body Body, shape *raster.Mesh, triangles int, origin, normal vec.Vec3) []vec.Vec3 {
	s.body, s.shape, s.origin, s.normal = body, shape, origin, normal
	s.right, s.up = normal.Frame()
	s.outline.edges = s.outline.edges[:0]
	for triangle := range triangles {
		s.cross(triangle)
	}
	if c, ok := body.(*Character); ok {
		s.outline.edges = c.fleshOnly(s.outline.edges)
	}
	if len(s.outline.edges) == 0 {
		return nil
	}
	low, high := s.outline.index()
	return []vec.Vec3{s.lift(low), s.lift(vec.Vec2{X: high.X, Y: low.Y}), s.lift(high), s.lift(vec.Vec2{X: low.X, Y: high.Y})}
}

func (s *Section) flatten(point vec.Vec3) vec.Vec2 {
	return vec.Vec2{X: point.Sub(s.origin).Dot(s.right), Y: point.Sub(s.origin).Dot(s.up)}
}

func (s *Section) lift(point vec.Vec2) vec.Vec3 {
	return s.origin.Add(s.right.Scale(point.X)).Add(s.up.Scale(point.Y))
}

// Removes reports whether a point lies on the side that is cut away.
func (s *Section) Removes(point vec.Vec3) bool { return point.Sub(s.origin).Dot(s.normal) > 0 }

// Holds reports whether a point of the plane lies on the face.
func (s *Section) Holds(point vec.Vec3) bool {
	if slab, ok := s.body.(*Slab); ok {
		return slab.holds(point) // its triangles face every way
	}
	return s.outline.holds(s.flatten(point))
}

func (s *Section) corners(triangle int) (corners [3]vec.Vec3) {
	for i, vertex := range s.shape.Indices[3*triangle:][:3] {
		corners[i] = s.shape.Positions[vertex]
	}
	return corners
}

func (s *Section) cross(triangle int) {
	corners, edge, crossed := s.corners(triangle), outlineEdge{facet: int32(triangle)}, false
	for i, from := range corners {
		to := corners[(i+1)%3]
		if s.Removes(from) == s.Removes(to) {
			continue
		}
		// Both triangles of an edge take its ends in the same order, and get the same point.
		end := &edge.to
		if s.Removes(from) {
			from, to, end = to, from, &edge.from
		}
		*end, crossed = s.flatten(from.Lerp(to, s.origin.Sub(from).Dot(s.normal)/to.Sub(from).Dot(s.normal))), true
	}
	if crossed {
		s.outline.edges = append(s.outline.edges, edge)
	}
}

// fleshOnly keeps the edges on flesh, and those on clothes whose joint has none there.
func (c *Character) fleshOnly(edges []outlineEdge) []outlineEdge {
	model := c.actor.Mesh()
	describe := func(e outlineEdge) (mesh.Kind, int) {
		source := int(c.facets[e.facet].source)
		return c.actor.PartKind(model.TrianglePart(source)), model.TriangleJoint(source)
	}
	hasFlesh := make([]bool, len(c.toRest))
	for _, e := range edges {
		kind, joint := describe(e)
		hasFlesh[joint] = hasFlesh[joint] || kind == mesh.Flesh
	}
	return slices.DeleteFunc(edges, func(e outlineEdge) bool {
		kind, joint := describe(e)
		return kind != mesh.Flesh && (!kind.Woundable() || hasFlesh[joint])
	})
}

// Paint says what a point of the face is made of.
func (s *Section) Paint(at *studio.Fragment, out *studio.Material) {
	*out = studio.Material{Normal: s.normal, Roughness: 1}
	switch body := s.body.(type) {
	case *Slab:
		body.paintCut(at, s.normal, out)
	case *Character:
		if nearest := s.outline.nearestTo(s.flatten(at.Point)); nearest >= 0 {
			s.paintCharacter(body, &s.outline.edges[nearest], at, out)
		}
	}
}

// paintCharacter carries a point to the rest pose along with the nearest skin.
func (s *Section) paintCharacter(c *Character, edge *outlineEdge, at *studio.Fragment, out *studio.Material) {
	flat, _ := edge.closest(s.flatten(at.Point))
	skin := studio.Fragment{Triangle: int(edge.facet), Point: s.lift(flat)}
	var normal vec.Vec3
	skin.Weights, normal = weightsOf(s.corners(skin.Triangle), skin.Point)
	place, sink, inwards := c.Locate(&skin), c.sinkAt(&skin), at.Point.Sub(skin.Point)
	toRest := &c.toRest[place.Joint]

	// A plane that cuts aslant spreads the layers.
	depthMM := 1000 * (inwards.Len()*normal.Cross(s.normal).Len() + sink.Len())
	in := shade.Inside{At: place.Rest.Add(sink).Add(toRest.Direction(inwards)), DepthMM: depthMM}
	restNormal := studio.Unit(toRest.Direction(s.normal))
	var surface shade.Surface
	if fitted := c.actor.Internal(bridge.Key{}).Anatomy(); fitted != nil {
		in.Stack = fitted.StackAt(place.Joint, place.Rest)
		in.Sample = fitted.Sample(in.Stack, in.At, 1000*(inwards.Len()+sink.Len()))
		surface = c.drawing.SectionInside(&in, restNormal, 1000*at.PixelMetres)
	} else {
		surface = c.evenSection(place.Joint, depthMM)
	}
	surface.Normal, surface.Sunk, surface.Roughness = s.normal, 1, 1 // no glare hides the colours
	takeSurface(out, &surface)
}

// evenSection gives each of the even layers its tint.
func (c *Character) evenSection(joint int, depthMM float32) shade.Surface {
	layer, _ := tissue.NewTable(c.actor.Preset().Layers[c.actor.JointRegions()[joint]]).At(depthMM)
	tint := studio.FromSRGB(c.flay.Tints[layer])
	return shade.Surface{Color: vec.Vec3{X: tint.R, Y: tint.G, Z: tint.B}, Roughness: 0.6, Flesh: 1, Wounded: true, Layer: layer}
}

func weightsOf(corners [3]vec.Vec3, point vec.Vec3) (weights raster.Weights, normal vec.Vec3) {
	second, third, offset := corners[1].Sub(corners[0]), corners[2].Sub(corners[0]), point.Sub(corners[0])
	normal = second.Cross(third)
	perArea := 1 / (normal.Dot(normal) + 1e-30)
	weights.B, weights.C = offset.Cross(third).Dot(normal)*perArea, second.Cross(offset).Dot(normal)*perArea
	weights.A = 1 - weights.B - weights.C
	return weights, studio.Unit(normal)
}
