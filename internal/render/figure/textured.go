package figure

import (
	"sort"

	"github.com/flaybench/flaybench/internal/base/texel"
	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/vec"
)

// Textured is a drawing's meshes of one kind that have textures of their own, such as the guts.
type Textured struct {
	meshes   []texturedMesh
	pyramids map[*draw.Textures]*pyramids
}

type texturedMesh struct {
	posedMesh
	*pyramids
	// firstTriangle is where it begins in the mesh that it was added to.
	firstTriangle int
}

type pyramids struct{ albedo, normal, material texel.Pyramid }

// Shape appends the meshes of a kind.
func (t *Textured) Shape(out *raster.Mesh, drawing *Drawing, kind draw.Kind, actor *sim.Actor) {
	known := t.pyramids
	t.meshes, t.pyramids = t.meshes[:0], map[*draw.Textures]*pyramids{}
	for _, m := range drawing.Meshes {
		if m.Kind != kind {
			continue
		}
		if known[m.Textures] != nil {
			t.pyramids[m.Textures] = known[m.Textures]
		} else if t.pyramids[m.Textures] == nil {
			t.pyramids[m.Textures] = newPyramids(m.Textures)
		}
		first, firstTriangle := len(out.Positions), len(out.Indices)/3
		for _, index := range m.Indices {
			out.Indices = append(out.Indices, index+uint32(first))
		}
		out.Positions = m.Skin(out.Positions, actor.Mesh(), actor.Pose())
		t.meshes = append(t.meshes, texturedMesh{posedMesh{Mesh: m, world: out.Positions[first:]}, t.pyramids[m.Textures], firstTriangle})
	}
}

func newPyramids(t *draw.Textures) *pyramids {
	size := t.Albedo.Rect.Size()
	return &pyramids{texel.NewPyramid(t.Albedo.Pix, size), texel.NewPyramid(t.Normal.Pix, size), texel.NewPyramid(t.Material.Pix, size)}
}

// Paint says what a point of those meshes is made of.
func (t *Textured) Paint(at *studio.Fragment, out *studio.Material) {
	m := &t.meshes[sort.Search(len(t.meshes)-1, func(i int) bool { return t.meshes[i+1].firstTriangle > at.Triangle })]
	corners := m.Indices[3*(at.Triangle-m.firstTriangle):][:3]
	a, b, c := m.UVs[corners[0]], m.UVs[corners[1]], m.UVs[corners[2]]
	uv := blend2(a, b, c, at.Weights)
	texelsPerPixel := 1000 * at.PixelMetres * float32(m.albedo[0].Size.X) / m.Textures.WidthMM
	albedo := m.albedo.For(texelsPerPixel)
	quad := texel.Wrapped(studio.Fraction(uv.X)*float32(albedo.Size.X), studio.Fraction(uv.Y)*float32(albedo.Size.Y), albedo.Size)
	frame := TangentsOf(m.world, corners, a, b, c)
	normal := studio.Unit(blend3(m.Normals, corners, at.Weights))
	if normal.Dot(at.ToEye) < -0.2 {
		normal = normal.Neg()
	}
	*out = studio.Material{
		Albedo:    studio.FromTexel(quad.Color(albedo.Pix)),
		Normal:    frame.bump(normal, decodeNormal(quad.Color(m.normal.For(texelsPerPixel).Pix))),
		Roughness: share(quad.Color(m.material.For(texelsPerPixel).Pix).G()),
		Scatter:   1,
		Label:     innardsLabel,
	}
	// A film hides more where the eye looks along it.
	out.Opacity = 1 - 0.25*studio.Saturate(out.Normal.Dot(at.ToEye))
}

func decodeNormal(t texel.Texel) vec.Vec3 {
	return vec.Vec3{X: float32(t.R()) - 127.5, Y: float32(t.G()) - 127.5, Z: float32(t.B()) - 127.5}
}

// share turns a channel into a number from 0 to 1.
func share(channel uint8) float32 { return float32(channel) * (1.0 / 255) }
