package figure

import (
	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/internal/render/texel"
	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/sim/viscera"
)

// Guts is the tubes of a scene's strands and the sheets of their mesentery.
type Guts struct {
	tubes, sheets surface
	look          viscera.Look
	textureWidth  int
	// part is scratch for one strand.
	part viscera.Mesh
}

// surface is the meshes of all strands joined together.
type surface struct {
	viscera.Mesh
	albedo, normal, material texel.Pyramid
	// firstTriangle is where the surface begins in the mesh that it was added to.
	firstTriangle int
}

// Shape appends the tubes to one mesh and the sheets to another, spending about
// so many triangles on them.
func (g *Guts) Shape(scene *viscera.Scene, opaque, film *raster.Mesh, triangles int) {
	const trianglesPerSide, fewestSides, mostSides = 250, 4, 20
	g.tubes.reset()
	g.sheets.reset()
	for strand := range scene.Len() {
		scene.Tube(strand, min(max(triangles/(trianglesPerSide*scene.Len()), fewestSides), mostSides), &g.part)
		g.tubes.join(&g.part)
		scene.Sheet(strand, &g.part)
		g.sheets.join(&g.part)
	}
	g.tubes.appendTo(opaque)
	g.sheets.appendTo(film)
}

// Dress takes up the look of a scene, in textures of at least the given width.
func (g *Guts) Dress(scene *viscera.Scene, textureWidth int) {
	look := scene.Settings().Look
	if scene.Len() == 0 || look == g.look && textureWidth <= g.textureWidth {
		return
	}
	g.look, g.textureWidth = look, textureWidth
	g.tubes.dress(look.TubeTexture(textureWidth))
	if look.Sheet {
		g.sheets.dress(look.SheetTexture(textureWidth))
	}
}

// PaintTube says what a tube is made of.
func (g *Guts) PaintTube(at *studio.Fragment, out *studio.Material) { g.tubes.paint(at, out) }

// PaintSheet says what the mesentery is made of.
func (g *Guts) PaintSheet(at *studio.Fragment, out *studio.Material) {
	g.sheets.paint(at, out)
	// A film hides more where the eye looks along it.
	out.Opacity = 1 - 0.25*studio.Saturate(out.Normal.Dot(at.ToEye))
}

func (s *surface) dress(texture viscera.Texture) {
	size := texture.Albedo.Rect.Size()
	s.albedo = texel.NewPyramid(texture.Albedo.Pix, size)
	s.normal = texel.NewPyramid(texture.Normal.Pix, size)
	s.material = texel.NewPyramid(texture.Material.Pix, size)
}

func (s *surface) paint(at *studio.Fragment, out *studio.Material) {
	const girthMetres = 0.12
	corners := s.Indices[3*(at.Triangle-s.firstTriangle):][:3]
	a, b, c := s.UVs[corners[0]], s.UVs[corners[1]], s.UVs[corners[2]]
	uv := blend2(a, b, c, at.Weights)
	texelsPerPixel := at.PixelMetres * float32(s.albedo[0].Size.X) * (1 / girthMetres)
	albedo := s.albedo.For(texelsPerPixel)
	quad := texel.Wrapped(studio.Fraction(uv.X)*float32(albedo.Size.X), studio.Fraction(uv.Y)*float32(albedo.Size.Y), albedo.Size)
	frame := TangentsOf(s.Positions, corners, a, b, c)
	normal := studio.Unit(blend3(s.Normals, corners, at.Weights))
	if normal.Dot(at.ToEye) < -0.2 {
		normal = normal.Neg()
	}
	*out = studio.Material{
		Albedo:    studio.FromTexel(quad.Color(albedo.Pix)),
		Normal:    frame.bump(normal, decodeNormal(quad.Color(s.normal.For(texelsPerPixel).Pix))),
		Roughness: share(quad.Color(s.material.For(texelsPerPixel).Pix).G()),
		Scatter:   1,
	}
}

func (s *surface) reset() {
	s.Positions, s.Normals, s.UVs, s.Indices = s.Positions[:0], s.Normals[:0], s.UVs[:0], s.Indices[:0]
}

func (s *surface) join(part *viscera.Mesh) {
	s.Positions, s.Indices = appendTriangles(s.Positions, s.Indices, part)
	s.Normals, s.UVs = append(s.Normals, part.Normals...), append(s.UVs, part.UVs...)
}

func (s *surface) appendTo(mesh *raster.Mesh) {
	s.firstTriangle = len(mesh.Indices) / 3
	mesh.Positions, mesh.Indices = appendTriangles(mesh.Positions, mesh.Indices, &s.Mesh)
}

func appendTriangles(positions []vec.Vec3, indices []uint32, part *viscera.Mesh) ([]vec.Vec3, []uint32) {
	for _, index := range part.Indices {
		indices = append(indices, index+uint32(len(positions)))
	}
	return append(positions, part.Positions...), indices
}
