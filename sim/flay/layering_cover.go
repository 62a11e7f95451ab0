package flay

import (
	"github.com/flaybench/flaybench/sim/internal/garment"
	"github.com/flaybench/flaybench/sim/internal/terrain"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// coverThrough gathers the texels of every layer.
func (c *Canvas) coverThrough(in *injury) {
	l := c.layers
	l.layerTexels = &c.body.patch.layered
	l.found, l.texels = l.found[:0], l.texels[:0]
	l.numbers.Clear()
	l.numbers.Grid = c.marks.Depths.Grid
	for i := range l.stack.Layers {
		c.gather(&l.stack.Layers[i], in)
	}
	// Where a garment folds over, as a collar does, its patch doesn't reach all that was met.
	for i := range l.stack.Others {
		if fold := &l.stack.Others[i]; fold.Kind != mesh.Flesh && !c.gathered(fold) {
			c.gather(fold, in)
		}
	}
	c.body.patch.sort(c.body.atlas, l.found, in.extent()+c.garmentSlack(in))
}

// findResistance tells each texel of the layers what it resists with, and what shields it.
func (c *Canvas) findResistance(blow *Blow, in *injury) {
	l, garments := c.layers, &c.settings.Garments
	l.shape, l.layerTexels = in.shape, &c.body.patch.layered
	cloth, armor := garments.resistance(mesh.Cloth, in.shape), garments.resistance(mesh.Armor, in.shape)
	for i := range l.texels {
		t := &l.texels[i]
		t.above = 0
		switch t.Kind {
		case mesh.Cloth:
			t.own = float32(cloth * c.intact(int(l.found[i].Index)))
		case mesh.Armor:
			t.own = float32(armor * c.intact(int(l.found[i].Index)))
		}
	}
	if !blow.Exit { // which leaves the flesh before it meets any garment
		c.castShields(in)
	}
}

func (c *Canvas) gathered(layer *garment.Layer) bool {
	found := c.coverLayer(layer, 0, nil)
	return len(found) == 0 || c.layers.numbers.At(int(found[0].Index)) != 0
}

// align turns a basis so that the points which probes met fall in their places on the
// patch just covered. One triangle's lean would twist a long wound off its tear.
func (c *Canvas) align(layer *garment.Layer, b basis) basis {
	var turn vec.Vec2
	for i := range c.layers.stack.Others {
		other := &c.layers.stack.Others[i]
		if !layer.Holds(other) {
			continue
		}
		offsetMM, reached := c.body.patch.surface.OffsetMM(other.At)
		wanted, found := other.OffsetMM.Sub(layer.OffsetMM), b.toStack(offsetMM)
		if reached && found.Sub(wanted).Len() < float32(wanted.Len()/2) {
			turn = turn.Add(vec.Vec2{X: found.Dot(wanted), Y: found.Dot(across(wanted))})
		}
	}
	turn = unitOr(turn, vec.Vec2{X: 1})
	return basis{b.fromStack(turn), b.fromStack(across(turn))}
}

func (c *Canvas) gather(layer *garment.Layer, in *injury) {
	l := c.layers
	b, _ := c.findBasis(layer)
	c.listLayerSpines(layer, b, in)
	toX, toY, projects := l.stack.Projection(layer)
	reach := withinAtlas(c.body.atlas, c.layerReach(layer, in, projects))
	found := c.coverLayer(layer, float32(reach*c.mmPerTexel), l.spines)
	b = c.align(layer, b)
	triangle, claimed, projected := -1, false, false
	outfit := c.outfit.Scan()
	for _, texel := range found {
		index := int(texel.Index)
		if next := c.body.atlas.Triangle(index); next != triangle {
			triangle, claimed = next, next >= 0 && l.stack.Claims(layer, next)
			projected = claimed && projects && l.stack.Beside(layer, next)
		}
		if !claimed {
			continue
		}
		number := l.numbers.Ref(index)
		if *number != 0 {
			continue
		}
		t := layerTexel{Material: outfit.Texel(index), rank: uint8(layer.Rank), fromOutside: layer.FromOutside}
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

// layerReach is how far from its hit or its line an injury can mark the layer whose spines have been listed.
func (c *Canvas) layerReach(layer *garment.Layer, in *injury, projects bool) float32 {
	// Over pleats and round a sleeve, the way is longer than it looks from above.
	const detour = 1.15
	if layer.IsRibbon() {
		return in.spineReach() + in.radius + 2 + c.garmentSlack(in)
	}
	needed := c.reachOf(c.layers.spines)
	if projects {
		needed = float32(needed * detour)
	}
	return min(needed, in.extent()+layer.OffsetMM.Len()/c.mmPerTexel+c.garmentSlack(in))
}

// garmentSlack is how much further than flesh an injury can mark a garment.
func (c *Canvas) garmentSlack(in *injury) float32 {
	return max(c.tearReach(), float32((soakSag+mostSoak)*c.soakWidth(&in.cut)))
}

// listLayerSpines carries the injury's spines, of which the first is the cut's own, on to one layer.
func (c *Canvas) listLayerSpines(layer *garment.Layer, b basis, in *injury) {
	l, spines := c.layers, c.body.patch.spines
	l.spines = append(l.spines[:0], terrain.Spine{From: layer.OffsetMM, RadiusMM: c.mmPerTexel}, spines[0])
	if layer.Exposed { // blood that runs under a garment would never be seen
		l.spines = append(l.spines, spines[1:]...)
	}
	if l.stack.Worn(layer) {
		// The cut's spine has room for its stain already.
		widen := func(spine *terrain.Spine, slack float32) {
			spine.RadiusMM += float32(max(slack-max(in.fringe(), in.bleeding.stainReach()), 0) * c.mmPerTexel)
		}
		// The halo may sag any way, or the pose would change the patch, and so the depths.
		halo := spines[0]
		widen(&halo, float32((soakSag+mostSoak)*c.soakWidth(&in.cut)))
		widen(&l.spines[1], in.fringe()+c.tearReach())
		l.spines = append(l.spines, halo)
	}
	for i := range l.spines {
		spine := &l.spines[i]
		spine.From, spine.To = b.fromStack(spine.From.Sub(layer.OffsetMM)), b.fromStack(spine.To.Sub(layer.OffsetMM))
	}
}
