package render

import (
	"image/color"

	"github.com/flaybench/flaybench/internal/base/palette"
	"github.com/flaybench/flaybench/internal/base/texel"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/sim/masks"
	"github.com/flaybench/flaybench/sim/vec"
)

var (
	highlightColor = color.NRGBA{0xff, 0xe9, 0xb0, 0xff}
	boneColor      = color.NRGBA{0xf4, 0xf6, 0xf8, 0xff}
	casingColor    = color.NRGBA{0x14, 0x16, 0x1a, 0xff}
	goreColor      = color.NRGBA{0xff, 0x4d, 0x42, 0xff}
	bruiseColor    = color.NRGBA{0x4f, 0xe0, 0x72, 0xff}
	capsuleColor   = color.NRGBA{0x62, 0xc4, 0xff, 0xff}
)

// linear decodes a colour of the palette.
func linear(c color.NRGBA) studio.RGB { return studio.FromTexel(texel.Of(c)) }

// tint makes a layer show the overlays that lie on a character's surface.
func (s *stage) tint(layer *studio.Layer, options Options) {
	overlays := options.Overlays
	if s.Model == nil || !overlays.Has(Regions|Atlas|Parts) && options.HighlightedPart == 0 {
		return
	}
	atlas := s.Actor.Atlas()
	layer.Paint = func(at *studio.Fragment, out *studio.Material) {
		s.paint(at, out)
		if at.Triangle >= s.bodyTriangles {
			return
		}
		place := s.body.Locate(at)
		out.Metal, out.Glow = 0, out.Glow.Scale(0.25) // they would hide the tint
		if overlays.Has(Regions) {
			out.Albedo, out.Scatter = out.Albedo.Mix(linear(palette.Region(s.body.TissueAt(place).Region)), 0.75), 0
		}
		part := s.Model.Mesh.TrianglePart(place.Triangle)
		if overlays.Has(Parts) {
			kind := s.Actor.KindAt(place.Triangle, [3]float32{place.On.A, place.On.B, place.On.C})
			out.Albedo, out.Scatter = out.Albedo.Mix(linear(palette.Kind(kind)), 0.75), 0
		}
		if part+1 == options.HighlightedPart {
			out.Glow = linear(highlightColor).Scale(0.5)
		}
		if overlays.Has(Atlas) && atlas != nil && s.Actor.PartKind(part).Woundable() {
			texelsPerPixel := 1000 * at.PixelMetres / atlas.MMPerTexel()
			out.Albedo = out.Albedo.Mix(chequer(place.UV, float32(atlas.Size()), texelsPerPixel), 0.7)
		}
	}
}

// chequer returns a colour that tells the atlas's charts apart, with squares of
// sixteen texels and, close up, of one.
func chequer(uv vec.Vec2, size, texelsPerPixel float32) studio.RGB {
	x, y := int(uv.X*size), int(uv.Y*size)
	shade := 0.45 + 0.55*float32((x/16+y/16)&1)
	shade *= 1 - 0.4*float32((x+y)&1)*studio.Saturate(1.5-3*texelsPerPixel)
	return studio.RGB{R: 0.08 + 0.9*uv.X*uv.X, G: 0.12 + 0.75*uv.Y*uv.Y, B: 0.85 - 0.7*uv.X*uv.Y}.Scale(shade)
}

// outline draws the overlays that are lines.
func (s *stage) outline(k *ink, parts []gutPart, overlays Overlay) {
	if overlays.Has(Strain) {
		outlineLinks(k, parts, s.Actor.Guts().Settings().TearStrain)
	}
	if s.Model == nil {
		return
	}
	if overlays.Has(Capsules) {
		for _, capsule := range s.Actor.Colliders() {
			k.capsule(capsule, stroke{capsuleColor, 1.2, 0.5})
		}
	}
	if overlays.Has(Skeleton) {
		s.outlineSkeleton(k, casingColor, 2)
		s.outlineSkeleton(k, boneColor, 0)
	}
	if overlays.Has(Spheres) {
		for _, mask := range s.Actor.Masks().Masks() {
			outlineMask(k, mask)
		}
	}
}

// outlineLinks draws each link with a dot at its fixed end. A link at rest has no
// length and lies inside its tube, so tubes only dim it.
func outlineLinks(k *ink, parts []gutPart, tearStrain float32) {
	for _, part := range parts {
		if part.thing == OnLink {
			strained := palette.Strain(part.strain / tearStrain)
			k.line(part.from, part.to, stroke{strained, 1.5, 0.6})
			k.line(part.to, part.to, stroke{strained, 4.5, 0.8})
		}
	}
}

func (s *stage) outlineSkeleton(k *ink, color color.NRGBA, extraWidth float32) {
	joints, posed := s.Model.Mesh.Geometry().Joints, s.Actor.Pose().Joints
	for i, joint := range joints {
		if joint.Parent >= 0 {
			k.line(posed[joint.Parent].Origin, posed[i].Origin, stroke{color, 1.5 + extraWidth, 1})
		}
		k.line(posed[i].Origin, posed[i].Origin, stroke{color, 5 + extraWidth, 1})
	}
}

// outlineMask draws a sphere's outline, equator and centre in its channel's colour.
func outlineMask(k *ink, mask masks.Mask) {
	color := goreColor
	if mask.Channel == masks.Bruise {
		color = bruiseColor
	}
	k.capsule(vec.Capsule{A: mask.Center, B: mask.Center, Radius: mask.Radius}, stroke{color, 1.6, 0.45})
	k.arc(mask.Center, vec.Vec3{X: mask.Radius}, vec.Vec3{Z: mask.Radius}, 1, stroke{color, 1, 0.2})
	k.line(mask.Center, mask.Center, stroke{color, 3.5, 1})
}
