package flay

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/noise"
	"github.com/flaybench/flaybench/sim/internal/rgb"
	"github.com/flaybench/flaybench/sim/vec"
)

// skin draws the unbroken surface.
type skin struct {
	plain    texelLook
	detailed bool
	// Two sets of long, shallow furrows cross as they do on a forearm.
	flush, pores, rising, falling skinMark
}

// skinMark is one kind of detail. Its strength is 0 if texels are too coarse for it.
type skinMark struct {
	noise.Cloud
	strength float32
}

func (m *skinMark) at(texel vec.Vec2) float32 { return float32(m.At(texel) * m.strength) }

func (c *Canvas) newSkin() skin {
	s := &c.settings
	k := skin{
		plain:    texelLook{color: rgb.From(s.SkinColor), roughness: s.SkinRoughness, opacity: 1, wettable: 1, crease: 0.3},
		detailed: s.SkinDetail > 0,
	}
	if c.body != nil {
		// The model's own skin shows. Filtering reaches past the edge of a stain, and
		// should find the stain's colour there.
		k.plain.opacity, k.detailed = 0, false
		if s.Blood > 0 {
			k.plain.color = thinned(s.BloodColor)
		}
	}
	if !k.detailed {
		return k
	}
	mark := func(salt uint32, sizeMM float32, along vec.Vec2) skinMark {
		size := sizeMM / c.mmPerTexel
		return skinMark{noise.NewCloud(s.Seed^salt, size).Drawn(along, 0.8), float32(exact.Saturate(s.SkinDetail) * exact.Smoothstep(size-1))}
	}
	k.flush, k.pores = mark(1, 22, vec.Vec2{}), mark(2, 1.1, vec.Vec2{})
	k.rising, k.falling = mark(3, 2.1, vec.Vec2{X: 0.9, Y: -0.42}), mark(4, 2.6, vec.Vec2{X: 0.82, Y: 0.57})
	return k
}

func (k *skin) at(top *texelLook, x, y int) {
	*top = k.plain
	if !k.detailed {
		return
	}
	texel := vec.Vec2{X: float32(x), Y: float32(y)}
	flush, pore := k.flush.at(texel), exact.Saturate(float32(2.2*k.pores.at(texel))-0.7)
	// Furrows lie where the noise passes through 0.
	crown := exact.Abs(k.rising.at(texel)) + exact.Abs(k.falling.at(texel)) - float32(0.3*(k.rising.strength+k.falling.strength))
	tone := 1 - float32(0.07*pore) + float32(0.03*crown)
	top.color = top.color.Filter(rgb.Color{R: tone - float32(0.02*flush), G: tone - float32(0.075*flush), B: tone - float32(0.06*flush)})
	top.roughness += float32(0.12*pore) + float32(0.04*flush) - float32(0.05*crown)
	top.bumpMM = float32(0.042*crown) - float32(0.05*pore) + float32(0.22*flush)
	top.crease = exact.Saturate(0.3 + float32(0.6*pore) - float32(0.5*crown))
}
