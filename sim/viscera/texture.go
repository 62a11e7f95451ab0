package viscera

import (
	"image"
	"image/color"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/noise"
	"github.com/flaybench/flaybench/sim/internal/rgb"
	"github.com/flaybench/flaybench/sim/vec"
)

// Texture is a set of opaque images, twice as high as they are wide, to be
// sampled with repeat. It depends on nothing but the [Look], so make it once.
type Texture struct {
	Albedo   *image.RGBA // sRGB
	Material *image.RGBA // roughness in green, as in glTF
	Normal   *image.RGBA // tangent space, as in glTF: +X along U, +Y against V
}

// patch is the look of one texel.
type patch struct {
	color     rgb.Color
	height    float32 // in widths of the image
	roughness float32
}

// TubeTexture paints the wall of the gut, 8 to 2048 texels wide. Its vessels
// start at the mesentery, where U is 0 or 1, and reach round both sides.
func (l Look) TubeTexture(width int) Texture {
	const trunks = 9
	net := newVessels(textureWidth(width))
	for i := range 2 * trunks {
		start := vec.Vec2{Y: float32(float32(i/2)+net.random(0, 0.7)) * 2 / trunks}
		heading := float32(float32(i%2)*exact.TwoPi/2) + net.random(-0.25, 0.25)
		net.grow(start, heading, net.random(0.09, 0.16), net.random(0.004, 0.007))
	}
	wall, blood, fat := rgb.From(l.Color), rgb.From(l.VeinColor), rgb.From(l.MesenteryColor)
	veins := exact.Saturate(l.Veins)
	return l.paint(net, func(at vec.Vec2, vessel float32) patch {
		flush, lumps, wrinkles := clouds(1, at, 2, 2), clouds(3, at, 12, 12), clouds(4, at, 4, 26)
		// Blood lies in smears, and creeps from them along the wrinkles.
		smear := exact.Smoothstep(float32(3.6*clouds(2, at, 3, 2)) - float32(0.7*wrinkles) - float32(0.4*lumps) - 0.85)
		border := exact.Smoothstep(float32((float32(lumps*0.17) - min(at.X, 1-at.X)) * 12))
		c := wall.Tint(exact.Mix(1, exact.Mix(1.2, 0.8, flush), veins))
		c = c.Blend(blood, float32(veins*(float32(flush*flush)*0.5)))
		c = c.Blend(fat, float32(float32(veins*border)*0.75))
		// Vessels sink into the wall and come up again.
		c = c.Blend(blood, float32(float32(veins*vessel)*(0.2+float32(0.8*flush))))
		c = c.Blend(blood.Tint(exact.Mix(1.3, 0.75, smear)), float32(veins*smear))
		height := float32(vessel*0.0012) + float32(wrinkles*0.007) + float32(lumps*exact.Mix(0.004, 0.02, border))
		return patch{c, float32(height * veins), float32(0.12*lumps) - float32(0.08*smear)}
	})
}

// SheetTexture paints the mesentery, 8 to 2048 texels wide: lobules of fat,
// and vessels that fan out from the root, where U is 1, to the gut.
func (l Look) SheetTexture(width int) Texture {
	const trunks = 6
	net := newVessels(textureWidth(width))
	for i := range trunks {
		start := vec.Vec2{X: 0.99, Y: float32(float32(i)+net.random(0, 0.5)) * 2 / trunks}
		net.grow(start, exact.TwoPi/2, net.random(0.24, 0.3), net.random(0.014, 0.02))
	}
	blood, fat := rgb.From(l.VeinColor), rgb.From(l.MesenteryColor)
	veins := exact.Saturate(l.Veins)
	return l.paint(net, func(at vec.Vec2, vessel float32) patch {
		lobules := clouds(5, at, 16, 10)
		// Where there is no fat the film is thin, and dark with what lies behind it.
		thin := exact.Smoothstep(float32((clouds(6, at, 3, 5)+float32(at.X*0.3))*3) - 1.3)
		c := fat.Tint(exact.Mix(1, exact.Mix(0.7, 1.2, lobules), veins))
		c = c.Blend(blood, float32(veins*max(float32(vessel*0.9), exact.Mix(0.15, 0.8, thin))))
		height := float32(vessel*0.005) + float32(lobules*exact.Mix(0.025, 0.006, thin))
		return patch{c, float32(height * veins), float32(0.15 * lobules)}
	})
}

func textureWidth(asked int) int { return min(max(asked, 8), 2048) }

// clouds is three octaves of noise from 0 to 1 that tile with the image.
// The coarsest has the given number of cells per unit, across and down.
func clouds(key uint32, at vec.Vec2, across, downwards int32) (sum float32) {
	for _, weight := range [...]float32{0.55, 0.3, 0.15} {
		plane := noise.Plane{Key: key + uint32(across)<<8, Period: 2 * downwards}
		x, y := float32(at.X*float32(across)), float32(at.Y*float32(downwards))
		// The plane repeats downwards only: fade into its left neighbour.
		value := exact.Mix(plane.Smooth(x, y), plane.Smooth(x-float32(across), y), exact.Smoothstep(float32(at.X*4)-3))
		sum += float32(value * weight)
		across, downwards = 2*across, 2*downwards
	}
	return sum
}

// paint fills the images. The roughness of a patch is added to the look's own.
func (l Look) paint(net *vessels, patchAt func(at vec.Vec2, vessel float32) patch) Texture {
	size := net.size
	bounds := image.Rect(0, 0, size, 2*size)
	texture := Texture{image.NewRGBA(bounds), image.NewRGBA(bounds), image.NewRGBA(bounds)}
	heights := make([]float32, len(net.cover))
	roughness := exact.Mix(0.7, 0.14, exact.Saturate(l.Wetness))
	for i, vessel := range net.cover {
		x, y := i%size, i/size
		p := patchAt(vec.Vec2{X: float32(x), Y: float32(y)}.Scale(1/float32(size)), vessel)
		heights[i] = float32(p.height * float32(size))
		texture.Albedo.SetRGBA(x, y, p.color.Opaque())
		texture.Material.SetRGBA(x, y, color.RGBA{R: 255, G: exact.Byte(roughness + p.roughness), A: 255})
	}
	for i := range heights {
		x, y := i%size, i/size
		normal := vec.Vec3{
			X: heights[net.index(x-1, y)] - heights[net.index(x+1, y)],
			Y: heights[net.index(x, y+1)] - heights[net.index(x, y-1)],
			Z: 2,
		}.UnitOr(vec.Vec3{Z: 1})
		packed := rgb.Color{R: normal.X + 1, G: normal.Y + 1, B: normal.Z + 1}
		texture.Normal.SetRGBA(x, y, packed.Scale(0.5).Opaque())
	}
	return texture
}
