package flay

import (
	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/sim/internal/noise"
	"github.com/flaybench/flaybench/sim/internal/rgb"
	"github.com/flaybench/flaybench/sim/masks"
	"github.com/flaybench/flaybench/sim/vec"
)

// maskSalt keeps the masks' blotches apart from the grain.
const maskSalt = 7

// Bake paints a sphere mask into an atlas for good, where it lies in the rest
// pose. It does nothing to a flat canvas.
func (c *Canvas) Bake(mask masks.Mask, tick int) {
	if c.body == nil || mask.Channel != masks.Gore && mask.Channel != masks.Bruise {
		return
	}
	shift := 8 * count(mask.Channel == masks.Bruise)
	c.body.atlas.Internal(bridge.Key{}).EachWithin(mask.RestCenter, mask.Radius, func(index int, point vec.Vec3) {
		weight := exact.Byte(mask.Weight(point.Sub(mask.RestCenter).Len()))
		if weight == 0 {
			return
		}
		baked := c.marks.Baked.Ref(index)
		if weight > uint8(*baked>>shift) {
			*baked = *baked&^(0xff<<shift) | paged.Baked(weight)<<shift
			c.tiles.touch(index)
		}
	})
	c.finishChange(tick)
}

// MaskLook returns what sphere masks lay over a model's own material, given
// their weights from 0 to 1 at a point of the rest pose. A baked mask looks just
// so, and lies under the wounds: blend in that order, and baking never shows.
func (s *Settings) MaskLook(restMM vec.Vec3, gore, bruise float32) (color [3]float32, roughness, opacity float32) {
	var top texelLook
	s.blendMasks(&top, restMM, gore, bruise)
	return top.color.Array(), top.roughness, top.opacity
}

// blendMasks wears the spheres' outlines away with blotches.
func (s *Settings) blendMasks(top *texelLook, restMM vec.Vec3, gore, bruise float32) {
	if gore <= 0 && bruise <= 0 {
		return
	}
	space := noise.Space{Key: s.Seed ^ maskSalt}
	blotch := float32(0.65*space.Smooth(restMM.Scale(0.07))) + float32(0.35*space.Smooth(restMM.Scale(0.23)))
	if bruise > 0 {
		s.blendBruise(top, float32(exact.Saturate(bruise)*(0.15+float32(0.6*blotch))))
	}
	if gore > 0 {
		// Streaks run down the body as it stands at rest.
		streak := space.Smooth(vec.Vec3{X: float32(0.13 * restMM.X), Y: float32(0.02 * restMM.Y), Z: float32(0.13 * restMM.Z)})
		soaked := float32(1.05*exact.Saturate(gore)) + float32(0.6*blotch) + float32(0.7*streak) - 0.95
		thickness := float32(exact.Saturate(soaked) * exact.Smoothstep(float32(6*gore)))
		color := thinned(s.BloodColor).Blend(rgb.From(s.BloodColor).Tint(0.6), thickness)
		clarity := 1 - thickness
		clarity = float32(clarity * clarity)
		top.cover(color, exact.Mix(0.5, 0.2, thickness), 1-float32(clarity*clarity))
	}
}

// blendBruise reddens the edge of a bruise and darkens its middle.
func (s *Settings) blendBruise(top *texelLook, level float32) {
	const roughness = 0.48 // swollen skin is taut
	middle := rgb.From(s.BruiseColor)
	edge := middle.Blend(thinned(s.BloodColor), 0.5).Tint(1.15)
	top.stain(edge.Blend(middle, exact.Smoothstep(float32(1.25*level))), roughness, 1-float32(0.85*level))
}
