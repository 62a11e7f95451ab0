package flay

import (
	"github.com/flaybench/flaybench/sim/internal/exact"
	"github.com/flaybench/flaybench/sim/internal/garment"
	"github.com/flaybench/flaybench/sim/internal/paged"
	"github.com/flaybench/flaybench/sim/internal/spare"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// layering merges the surfaces of a stack into one patch, for the length of a blow.
type layering struct {
	stack *garment.Stack
	shape Shape
	// found and texels run side by side, and numbers holds a texel's place in them, from 1.
	found   []mesh.PatchTexel
	texels  []layerTexel
	numbers paged.Plane[uint32]
	spines  []mesh.Spine
	shields shields
	// passed is the greatest share of a cut that has reached flesh.
	passed float32
}

var layerings spare.Stock[layering]

type layerTexel struct {
	garment.Stuff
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
func (c *Canvas) coverLayer(layer *garment.Layer, radiusMM float32, spines []mesh.Spine) []mesh.PatchTexel {
	surface := &c.body.patch.surface
	if layer.IsRibbon() {
		found, _, _ := surface.CoverAlong(c.body.atlas, layer.Start, layer.At, layer.End, radiusMM, spines...)
		return found
	}
	return surface.CoverNear(c.body.atlas, layer.At, radiusMM, spines...)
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
	b, texel := c.findBasis(&stack.Layers[0])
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

// coverThrough gathers the texels of every layer, and what shields each.
func (c *Canvas) coverThrough(blow *Blow, in *injury) {
	l := c.layers
	l.shape, l.found, l.texels = in.shape, l.found[:0], l.texels[:0]
	l.numbers.Clear()
	l.numbers.Grid = c.marks.Depths.Grid
	for i := range l.stack.Layers {
		c.gather(&l.stack.Layers[i], in)
	}
	for i := range l.stack.Folds {
		fold := &l.stack.Folds[i]
		if found := c.coverLayer(fold, 0, nil); len(found) > 0 && l.numbers.At(int(found[0].Index)) == 0 {
			c.gather(fold, in)
		}
	}
	c.body.patch.sort(c.body.atlas, l.found, in.extent())
	if !blow.Exit { // which leaves the flesh before it meets any garment
		c.castShields(in)
	}
}

func (c *Canvas) gather(layer *garment.Layer, in *injury) {
	l := c.layers
	b, _ := c.findBasis(layer)
	toLayer := func(offsetMM vec.Vec2) vec.Vec2 { return b.fromStack(offsetMM.Sub(layer.OffsetMM)) }
	l.spines = append(l.spines[:0], mesh.Spine{To: toLayer(vec.Vec2{}), RadiusMM: c.mmPerTexel})
	for _, spine := range c.body.patch.spines {
		l.spines = append(l.spines, mesh.Spine{From: toLayer(spine.From), To: toLayer(spine.To), RadiusMM: spine.RadiusMM})
	}
	reach := in.extent() + layer.OffsetMM.Len()/c.mmPerTexel
	if layer.IsRibbon() {
		reach = in.spineReach() + in.radius + 2
	}
	toX, toY, projected := l.stack.Projection(layer)
	triangle, claimed := -1, false
	for _, texel := range c.coverLayer(layer, float32(withinAtlas(c.body.atlas, reach)*c.mmPerTexel), l.spines) {
		index := int(texel.Index)
		if next := c.body.atlas.Triangle(index); next != triangle {
			triangle, claimed = next, next >= 0 && l.stack.Claims(layer, next)
		}
		if !claimed {
			continue
		}
		number := l.numbers.Ref(index)
		if *number != 0 {
			continue
		}
		t := layerTexel{Stuff: c.outfit.Texel(index), rank: uint8(layer.Rank), fromOutside: layer.FromOutside}
		if t.Kind != mesh.Flesh {
			t.own = float32(c.settings.Garments.resistance(t.Kind, in.shape) * c.intact(index))
		}
		offsetMM := b.toStack(texel.OffsetMM)
		if projected {
			point, _ := c.body.atlas.Locate(index)
			step := point.Sub(layer.At.RestPoint)
			offsetMM = vec.Vec2{X: step.Dot(toX), Y: step.Dot(toY)}
		}
		l.found = append(l.found, mesh.PatchTexel{Index: texel.Index, OffsetMM: offsetMM.Add(layer.OffsetMM)})
		l.texels = append(l.texels, t)
		*number = uint32(len(l.texels))
	}
}
