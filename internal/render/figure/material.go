package figure

import (
	"slices"

	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/vec"
)

// ownMaterial sets out to what a point on one of the mesh's triangles is made
// of while it is intact. It returns the normal as it is without a normal map.
func (c *Character) ownMaterial(triangle int, on raster.Weights, at *studio.Fragment, out *studio.Material) (unmapped vec.Vec3) {
	corners := c.base.indices[3*triangle:][:3]
	normal := studio.Unit(blend3(c.normals, corners, on))
	own := c.base.facets[triangle].finish
	// A smooth normal leans away near an outline. Only through glass does the far side show there.
	side, leeway := float32(1), float32(0.4)
	if blended(own.Material) {
		leeway = 0
	}
	if normal.Dot(at.ToEye) < -leeway {
		side = -1 // the back of a cloak, or the inside of a shell
	}
	unmapped = normal.Scale(side)

	if own.BareSkin {
		*out = studio.Material{Albedo: c.skin, Normal: unmapped, Roughness: c.flay.SkinRoughness, Scatter: 1, Opacity: 1}
		if c.flay.SkinDetail > 0 && !c.flay.PerPixel {
			addComplexion(out, blend3(c.Model.Mesh.RestPositions(), corners, on), c.flay.SkinDetail, at.PixelMetres)
		}
		return out.Normal
	}
	*out = studio.Material{
		Normal: normal, Roughness: own.Roughness, Metal: own.Metallic, Scatter: 0.25,
		Glow: studio.RGB{R: own.Emissive[0], G: own.Emissive[1], B: own.Emissive[2]},
	}
	out.Albedo, out.Opacity = c.base.color(triangle, on, at.PixelMetres)
	out.Opacity = opacity(own.Material, out.Opacity)
	c.maps.apply(triangle, on, at.PixelMetres, out)
	out.Normal = out.Normal.Scale(side)
	return unmapped
}

func blended(m *model.Material) bool { return m.Alpha == model.AlphaBlend || m.Transmission > 0 }

// opacity returns how much a material hides where its base colour has some alpha.
func opacity(m *model.Material, alpha float32) float32 {
	const clearestGlass = 0.85 // the rest lets its highlights and tint show
	switch {
	case m.Alpha == model.AlphaMask && alpha < m.AlphaCutoff:
		return 0
	case m.Alpha != model.AlphaBlend:
		alpha = 1
	}
	return alpha * (1 - clearestGlass*m.Transmission*(1-m.Metallic))
}

// stylesOf returns how each of a model's triangles is drawn, or nil if all are plain.
func stylesOf(m *model.Model) []raster.Style {
	styles := make([]raster.Style, m.Mesh.TriangleCount())
	for _, part := range m.Parts {
		material := &m.Materials[part.Material]
		var style raster.Style
		if blended(material) {
			style = raster.Blended
		} else if material.Alpha == model.AlphaMask {
			style = raster.CutOut
		}
		if !material.DoubleSided && !material.BareSkin {
			style |= raster.SingleSided
		}
		for i := range part.Triangles {
			styles[part.FirstTriangle+i] = style
		}
	}
	if !slices.ContainsFunc(styles, func(style raster.Style) bool { return style != 0 }) {
		return nil
	}
	return styles
}

// style is also asked about the guts, whose triangles follow the body's.
func (c *Character) style(triangle int) raster.Style {
	if triangle >= len(c.facets) || c.meshes[c.facets[triangle].mesh].Face {
		return 0
	}
	var style raster.Style
	if c.styles != nil {
		style = c.styles[c.facets[triangle].source]
	}
	if c.facets[triangle].torn && style&raster.Blended == 0 {
		style |= raster.CutOut
	}
	return style
}

func (c *Character) alpha(triangle int, at raster.Weights) float32 {
	facet := &c.facets[triangle]
	if facet.torn && c.inHole(facet, at) {
		return 0
	}
	material, alpha := c.base.facets[facet.source].finish.Material, float32(1)
	if material.Alpha == model.AlphaMask || material.Alpha == model.AlphaBlend {
		_, alpha = c.base.color(int(facet.source), facet.onSource(at), 0)
	}
	return opacity(material, alpha)
}
