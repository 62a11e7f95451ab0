package flay

import (
	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/sim/internal/garment"
	"github.com/flaybench/flaybench/sim/internal/spare"
	"github.com/flaybench/flaybench/sim/internal/terrain"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// layering merges the surfaces of a stack into one patch, for the length of a blow.
type layering struct {
	stack *garment.Stack
	shape Shape
	*layerTexels
	spines  []terrain.Spine
	shields shields
	scraps  scraps
	// passed is the greatest share of a cut that has reached flesh.
	passed float32
}

var layerings spare.Stock[layering]

// layerTexels is those of all the layers.
type layerTexels struct {
	// found and texels run side by side, and numbers holds a texel's place in them, from 1.
	found   []mesh.PatchTexel
	texels  []layerTexel
	numbers paged.Plane[uint32]
}

type layerTexel struct {
	garment.Material
	rank        uint8
	fromOutside bool
	// above is the resistance of the garments over it, and own is its own, in depth steps.
	above, own float32
}

func (l *layering) texel(index int) *layerTexel { return &l.texels[l.numbers.At(index)-1] }

// basis is the stack's axes in the offsets of one layer's patch.
type basis struct{ x, y vec.Vec2 }

func (b basis) toStack(v vec.Vec2) vec.Vec2   { return vec.Vec2{X: v.Dot(b.x), Y: v.Dot(b.y)} }
func (b basis) fromStack(v vec.Vec2) vec.Vec2 { return b.x.Scale(v.X).Add(b.y.Scale(v.Y)) }

// coverLayer lays one layer flat, as far as a distance from its hit or from its line.
func (c *Canvas) coverLayer(layer *garment.Layer, radiusMM float32, spines []terrain.Spine) []mesh.PatchTexel {
	surface := &c.body.patch.surface
	if layer.IsRibbon() {
		found, _, _ := surface.Internal(bridge.Key{}).CoverAlong(c.body.atlas, layer.Start, layer.At, layer.End, radiusMM, spines...)
		return found
	}
	return surface.Internal(bridge.Key{}).CoverNear(c.body.atlas, layer.At, radiusMM, spines...)
}

// findBasis also returns the texel that was hit, or −1.
func (c *Canvas) findBasis(layer *garment.Layer) (b basis, texel int) {
	found, surface := c.coverLayer(layer, 0, nil), &c.body.patch.surface
	if len(found) == 0 {
		return b, -1
	}
	b.x = vec.Vec2{X: 1}
	if !layer.IsRibbon() {
		b.x = unitOr(surface.Along(c.layers.stack.X), b.x)
	}
	b.y = across(b.x)
	if b.y.Dot(surface.Along(c.layers.stack.Y)) < 0 {
		b.y = b.y.Scale(-1) // it is met from behind
	}
	return b, int(found[0].Index)
}

// aimThrough sets up a site in the stack's frame. Its texel is on the flesh, if there is any.
func (c *Canvas) aimThrough(blow *Blow, direction vec.Vec3) bool {
	stack := c.layers.stack
	b, texel := c.findBasis(&stack.Layers[stack.Base])
	along := func(v vec.Vec3) vec.Vec2 { return b.toStack(c.body.patch.surface.Along(v)) }
	c.site = site{
		texel: texel, path: along(direction), down: along(blow.Down.UnitOr(vec.Vec3{Y: -1})), blade: along(blow.Blade.UnitOr(vec.Vec3{})),
		start: vec.Vec2{X: stack.StartMM / c.mmPerTexel}, end: vec.Vec2{X: stack.EndMM / c.mmPerTexel},
	}
	for i := range stack.Layers {
		if !stack.Layers[i].Hollow {
			_, c.site.texel = c.findBasis(&stack.Layers[i])
			break
		}
	}
	return min(texel, c.site.texel) >= 0 && exact.Finite(stack.StartMM+stack.EndMM)
}
