// Package palette holds the colours that stand for things, so that a tissue or
// a strain looks the same in the layer bar, the plots, the legends and the
// viewport's overlays. The colours of rendered flesh come from the runtime.
package palette

import (
	"image/color"

	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/tissue"
)

// Layer returns the colour that stands for a tissue. They differ in
// lightness as well as hue, and read on dark and on white grounds.
func Layer(layer tissue.Layer) color.NRGBA {
	return [tissue.Cavity + 1]color.NRGBA{
		tissue.Skin:   rgb(0xd99a82),
		tissue.Fat:    rgb(0xedc23f),
		tissue.Muscle: rgb(0xd63f4c),
		tissue.Cortex: rgb(0xbfc7c9),
		tissue.Marrow: rgb(0x9a5fc2),
		tissue.Cavity: rgb(0x4a7fd6),
	}[min(layer, tissue.Cavity)]
}

// Region returns the colour that stands for a part of the body.
func Region(region tissue.Region) color.NRGBA {
	return [tissue.RegionCount]color.NRGBA{
		tissue.Limb:  rgb(0x4f9fe0),
		tissue.Torso: rgb(0x5fbf7f),
		tissue.Head:  rgb(0xe8a33d),
	}[min(region, tissue.Head)]
}

// Kind returns the colour that stands for a kind of part.
func Kind(kind mesh.Kind) color.NRGBA {
	return [mesh.KindCount]color.NRGBA{
		mesh.Flesh:    rgb(0xe8907f),
		mesh.Cloth:    rgb(0x5fbf7f),
		mesh.Armor:    rgb(0x4f9fe0),
		mesh.Prop:     rgb(0xe8c23d),
		mesh.Passable: rgb(0xb783e8),
		mesh.Hidden:   rgb(0x5a5f69),
	}[min(kind, mesh.Hidden)]
}

// Strain returns the colour of a link that has used a fraction of its tear
// strain: teal when slack, yellow half way and red when about to tear.
func Strain(fraction float32) color.NRGBA {
	return ramp(rgb(0x3fc7b4), rgb(0xf2d13f), rgb(0xff3b30), fraction)
}

// Difference returns the colour of a signed difference in −1…1: blue below
// zero, grey at zero and orange above.
func Difference(signed float32) color.NRGBA {
	return ramp(rgb(0x1f7bff), rgb(0x8c8f94), rgb(0xff7a14), (signed+1)/2)
}

// ramp passes through three colours as t goes from 0 to 1. NaN reads as 0.
func ramp(low, middle, high color.NRGBA, t float32) color.NRGBA {
	switch {
	case t >= 1:
		return high
	case t >= 0.5:
		return mix(middle, high, 2*t-1)
	case t > 0:
		return mix(low, middle, 2*t)
	}
	return low
}

func mix(a, b color.NRGBA, t float32) color.NRGBA {
	channel := func(a, b uint8) uint8 { return uint8(float32(a) + (float32(b)-float32(a))*t + 0.5) }
	return color.NRGBA{channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), 255}
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}
