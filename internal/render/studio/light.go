package studio

import (
	"github.com/flaybench/flaybench/internal/base/texel"
	"github.com/flaybench/flaybench/sim/vec"
)

// Material is how one point of a surface answers light.
type Material struct {
	Albedo RGB
	// Normal has length 1.
	Normal    vec.Vec3
	Roughness float32
	// Metal, from 0 to 1, turns Albedo from the colour of paint into that of a mirror.
	Metal float32
	// Glow is light of the surface's own.
	Glow RGB
	// Occluded, from 0 to 1, is the share of ambient light lost to folds too
	// small for the mesh to have.
	Occluded float32
	// Scatter, from 0 to 1, is how much light travels under the surface and
	// comes out reddened, as in flesh.
	Scatter float32
	// Sunk, from 0 to 1, is how far it lies in a pit. The rim lamp casts no
	// shadows, and would otherwise shine through the pit's walls.
	Sunk float32
	// Opacity, from 0 to 1, counts only in a scene's film and on blended triangles.
	Opacity float32
	// Label is the flat colour that says what the point is.
	Label texel.Texel
}

// Lamp is a distant light.
type Lamp struct {
	// Toward points at the lamp and has length 1.
	Toward vec.Vec3
	// Color is the light that a white surface facing the lamp sends back.
	Color RGB
	// Size is the lamp's angular radius, which widens highlights and shadows.
	Size float32
}

// Rig is a set-up of lamps and the room round them.
type Rig struct {
	// Key is the lamp that casts shadows.
	Key, Fill, Rim Lamp
	// Sky and Ground light surfaces from above and below.
	Sky, Ground RGB
	// Wall and Floor are sRGB, as they appear.
	Wall, Floor [3]float32
}

// exposure is how much of the surroundings' light reaches a point, from 0 to 1.
type exposure struct{ ambient, key float32 }

// reflectance is that of wet tissue seen head-on.
const reflectance = 0.04

// wetGlint is how much brighter the fill lamp shows in a perfect mirror.
const wetGlint = 5

// shade returns the light that a point sends to the eye.
func (r *Rig) shade(m *Material, toEye vec.Vec3, exposed exposure) RGB {
	exposed.ambient *= 1 - m.Occluded
	normal := m.Normal
	facing := normal.Dot(toEye)
	if facing < 0 {
		// A bump can't face away from an eye that sees it.
		normal, facing = Unit(normal.Sub(toEye.Scale(facing))), 0
	}
	lobe := highlight{toEye: toEye, facing: facing, width: m.Roughness * m.Roughness * m.Roughness * m.Roughness}
	keyCosine, fillCosine, rimCosine := normal.Dot(r.Key.Toward), normal.Dot(r.Fill.Toward), normal.Dot(r.Rim.Toward)

	rimShare := (1 - m.Sunk) * exposed.ambient
	surroundings := r.Ground.Mix(r.Sky, 0.5+0.5*normal.Y).Add(r.Rim.Color.Scale(Saturate(rimCosine) * rimShare))
	// The fill stands near the eye, so it reaches into whatever the eye sees into.
	diffuse := surroundings.Mul(bounced(m, exposed.ambient)).
		Add(r.Fill.Color.Scale(Saturate(0.8*fillCosine+0.2) * (0.6 + 0.4*exposed.ambient))).
		Add(r.Key.Color.Mul(scattered(m.Scatter, keyCosine, exposed.key)).Scale(0.75 + 0.25*exposed.ambient))

	grazing := (1 - facing) * (1 - facing)
	gloss := 1 - m.Roughness
	fresnel := reflectance + 0.35*grazing*grazing*gloss*gloss
	// The fill stands for a small, bright lamp, which only a wet surface tells apart.
	glint := 1 + wetGlint*gloss*gloss*gloss*gloss
	mirrored := r.Ground.Mix(r.Sky, Saturate(0.5+2*facing*normal.Y-toEye.Y)).
		Add(r.Rim.Color.Scale(lobe.of(&r.Rim, rimCosine) * rimShare)).Scale(exposed.ambient).
		Add(r.Fill.Color.Scale(lobe.of(&r.Fill, fillCosine) * glint * (0.4 + 0.6*exposed.ambient)))
	specular := mirrored.Add(r.Key.Color.Scale(lobe.of(&r.Key, keyCosine) * exposed.key))

	light := m.Albedo.Mul(diffuse).Add(specular.Scale(fresnel))
	if m.Metal > 0 {
		// The lobes lose the light that bounces between a rough metal's grooves.
		bounces := diffuse.Scale(0.4 * m.Roughness * m.Roughness)
		room := r.room(normal.Scale(2*facing).Sub(toEye), m.Roughness, exposed).Scale(1 - m.Roughness*m.Roughness)
		tint := m.Albedo.Mix(RGB{1, 1, 1}, grazing*grazing*gloss)
		light = light.Mix(tint.Mul(specular.Add(bounces).Add(room)), m.Metal)
	}
	return light.Add(m.Glow)
}

// room returns what a mirror shows besides the lamps: the lit walls round them,
// above a dark floor. Without it polished metal would be black with bright dots.
func (r *Rig) room(toward vec.Vec3, roughness float32, exposed exposure) RGB {
	halo := func(lamp *Lamp) RGB {
		near := 0.5 + 0.5*toward.Dot(lamp.Toward)
		return lamp.Color.Scale(near * near * near)
	}
	aboveHorizon := Saturate(0.5 + toward.Y/(0.1+4*roughness*roughness))
	walls := halo(&r.Key).Scale(0.25 + 0.25*exposed.key).Add(halo(&r.Fill).Add(halo(&r.Rim)).Scale(0.5))
	return walls.Scale((0.35 + 0.65*aboveHorizon) * exposed.ambient)
}

// scattered returns the share of the key light that a surface diffuses. In
// flesh, red reaches past the terminator and into the edges of shadows.
func scattered(scatter, cosine, exposed float32) RGB {
	direct := Saturate(cosine) * exposed
	wrapped := Saturate(0.7*cosine+0.3) * (0.06 + exposed*(1.7-0.76*exposed))
	glow := scatter * (wrapped - direct)
	return RGB{direct + 0.7*glow, direct + 0.2*glow, direct + 0.12*glow}
}

// bounced returns the share of ambient light in a hollow. Its walls pass on
// light of their own colour, which keeps creases in flesh red instead of grey.
func bounced(m *Material, ambient float32) RGB {
	lost := ambient * (1 - ambient)
	return RGB{
		ambient + lost*(m.Albedo.R+0.4*m.Scatter),
		ambient + lost*m.Albedo.G*(1-0.5*m.Scatter),
		ambient + lost*m.Albedo.B*(1-0.5*m.Scatter),
	}
}

// highlight is a GGX lobe with Kelemen's visibility term, in a form that needs
// no half vector.
type highlight struct {
	toEye  vec.Vec3
	facing float32
	// width is the square of GGX's alpha.
	width float32
}

func (h *highlight) of(lamp *Lamp, cosine float32) float32 {
	width := h.width + lamp.Size*lamp.Size*0.25
	halfSquared := 2.001 + 2*lamp.Toward.Dot(h.toEye)
	alignment := cosine + h.facing
	spread := halfSquared - alignment*alignment*(1-width)
	return width * halfSquared * Saturate(cosine) / (spread*spread + 1e-9)
}
