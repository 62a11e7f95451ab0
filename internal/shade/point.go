package shade

import (
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// Point is the place on a [draw.Body] or [draw.Crater] that one pixel shows. Lengths are in metres.
type Point struct {
	Place
	// Normal is that of the intact surface in world space, without any normal map,
	// and RestNormal is the same in the rest pose. Both have length 1.
	Normal, RestNormal vec.Vec3
	// Steps are any two along the triangle that aren't parallel. A GPU takes
	// those to the neighbouring pixels.
	Steps [2]Place
	// PixelMM is the width of the pixel there.
	PixelMM float32
	// BareSkin is set where the model has no material, and the preset's skin stands in.
	BareSkin bool
}

// Place holds what a [draw.Mesh] interpolates.
type Place struct {
	UV                vec.Vec2
	World, Rest, Sink vec.Vec3
}

// Surface is what a pixel is made of.
type Surface struct {
	// Color is linear, with red in X.
	Color               vec.Vec3
	Roughness, Metallic float32
	// Normal has length 1, in world space.
	Normal vec.Vec3

	// Shading sets the rest.

	// Flesh is how far flesh and blood hide the model's own material, from 0 to 1.
	Flesh float32
	// Sunk is how far the pixel lies in a pit, from 0 to 1.
	Sunk float32
	// Hole is over a half where the pixel is to be discarded.
	Hole float32
	// Wounded is set where a wound shows, and Layer is then the one that it lays open.
	Wounded bool
	Layer   tissue.Layer
	// Bared is set where a torn garment shows the flesh that is implied under it.
	Bared bool
}

// cover lays flesh or blood over the surface.
func (s *Surface) cover(color vec.Vec3, roughness, opacity float32) {
	s.Color = s.Color.Lerp(color, opacity)
	s.Roughness = mix(s.Roughness, roughness, opacity)
	s.Metallic *= 1 - opacity
	s.Flesh = mix(s.Flesh, 1, opacity)
}

// Locate sets the point's Place, Steps and RestNormal from one of a mesh's
// triangles, given the shares of its corners and what [draw.Mesh.Skin] returned.
func (p *Point) Locate(m *draw.Mesh, triangle int, shares [3]float32, posed []vec.Vec3) {
	corners := m.Indices[3*triangle:][:3]
	first, second, third := corners[0], corners[1], corners[2]
	span := func(values []vec.Vec3) (at, toSecond, toThird vec.Vec3) {
		toSecond, toThird = values[second].Sub(values[first]), values[third].Sub(values[first])
		return values[first].Add(toSecond.Scale(shares[1])).Add(toThird.Scale(shares[2])), toSecond, toThird
	}
	a, b := &p.Steps[0], &p.Steps[1]
	a.UV, b.UV = m.UVs[second].Sub(m.UVs[first]), m.UVs[third].Sub(m.UVs[first])
	p.UV = m.UVs[first].Add(a.UV.Scale(shares[1])).Add(b.UV.Scale(shares[2]))
	p.World, a.World, b.World = span(posed)
	p.Rest, a.Rest, b.Rest = span(m.RestPositions)
	p.Sink, a.Sink, b.Sink = vec.Vec3{}, vec.Vec3{}, vec.Vec3{}
	if len(m.Sinks) > 0 {
		p.Sink, a.Sink, b.Sink = span(m.Sinks)
	}
	normal, _, _ := span(m.RestNormals)
	p.RestNormal = unit(normal)
}

// duals returns the vectors that give the shares of a, b and normal in another.
func duals(a, b, normal vec.Vec3) (ofA, ofB, ofNormal vec.Vec3) {
	across := a.Cross(b)
	volume := across.Dot(normal)
	if abs(volume) < 1e-24 {
		return ofA, ofB, normal
	}
	return b.Cross(normal).Scale(1 / volume), normal.Cross(a).Scale(1 / volume), across.Scale(1 / volume)
}

// uvSlopes returns how fast u and v rise over the intact surface at rest, per metre.
func (p *Point) uvSlopes() (ofU, ofV vec.Vec3) {
	a, b := &p.Steps[0], &p.Steps[1]
	ofA, ofB, _ := duals(a.Rest, b.Rest, p.RestNormal)
	return ofA.Scale(a.UV.X).Add(ofB.Scale(b.UV.X)), ofA.Scale(a.UV.Y).Add(ofB.Scale(b.UV.Y))
}

// toWorld turns a direction in the rest pose as the triangle has turned.
func (p *Point) toWorld(direction vec.Vec3) vec.Vec3 {
	a, b := &p.Steps[0], &p.Steps[1]
	restA, restB := a.Rest.Add(a.Sink), b.Rest.Add(b.Sink)
	ofA, ofB, ofNormal := duals(restA, restB, p.RestNormal)
	shrink := sqrt((restA.Dot(restA) + restB.Dot(restB)) / (a.World.Dot(a.World) + b.World.Dot(b.World) + 1e-30))
	along := a.World.Scale(direction.Dot(ofA)).Add(b.World.Scale(direction.Dot(ofB)))
	return along.Scale(shrink).Add(p.Normal.Scale(direction.Dot(ofNormal)))
}
