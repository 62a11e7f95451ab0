package flay

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/sim/internal/garment"
	"github.com/flaybench/flaybench/sim/internal/rgb"
	"github.com/flaybench/flaybench/sim/mesh"
)

// Garments says what cloth and armor do to a blow. A garment takes from its
// depth as much as its thickness times its toughness.
type Garments struct {
	// Layered is off by default, and garments are then wounded like flesh. It needs atlas version 2.
	Layered                 bool
	ClothMM, ClothToughness float32
	// TearMM is how far beyond a wound's rim cloth gives way.
	TearMM float32
	// SoakMM is how far blood creeps through cloth from a wound.
	SoakMM                  float32
	ArmorMM, ArmorToughness float32
}

// Cloth yields to a club and is not torn, and a blade skids off a plate that a club would dent.
var (
	clothAgainst = [shapeCount]float32{Round: 1, Slash: 1, Pellets: 1, Blunt: 4}
	armorAgainst = [shapeCount]float32{Round: 1, Slash: 2, Pellets: 1, Blunt: 0.6}
)

// resistance returns the depth, in steps, that an intact surface takes from a blow.
func (g *Garments) resistance(kind mesh.Kind, shape Shape) float32 {
	var mm float32
	switch kind {
	case mesh.Cloth:
		mm = float32(float32(g.ClothMM*g.ClothToughness) * clothAgainst[shape])
	case mesh.Armor:
		mm = float32(float32(g.ArmorMM*g.ArmorToughness) * armorAgainst[shape])
	default:
		return 0
	}
	return exact.Clamp(float32(mm*StepsPerMM), 1, 1e9)
}

// intact returns the share of a garment's thickness that is left at a texel.
func (c *Canvas) intact(index int) float32 {
	return exact.Saturate(1 - float32(float32(c.marks.Bruises.At(index))/paged.OnRim))
}

// Dress is for package sim, and gives a character's canvas its garments.
func (c internalCanvas) Dress(outfit *garment.Outfit) { c.outfit = outfit }

// Outfit is for package draw. It is nil unless garments are layered.
func (c internalCanvas) Outfit() *garment.Outfit { return c.outfit }

// StrikeThrough is for package sim. It is [Canvas.Strike] on all the surfaces of a
// stack, and also returns the greatest share of the blow that reached flesh.
func (c internalCanvas) StrikeThrough(blow Blow, stack *garment.Stack) (report Report, passed float32) {
	if c.outfit == nil || stack == nil || len(stack.Layers) == 0 {
		return Report{}, 0
	}
	c.layers = layerings.Take()
	c.layers.stack, c.layers.passed = stack, 0
	report = c.Strike(blow)
	passed, c.layers.stack = c.layers.passed, nil
	layerings.Return(c.layers)
	c.layers = nil
	return report, passed
}

// GarmentLeftMM returns the thickness that is left of cloth or armor at a texel: 0 in a hole, and on flesh.
func (c internalCanvas) GarmentLeftMM(x, y int) float32 {
	if c.outfit == nil || min(x, y) < 0 || max(x, y) >= c.size {
		return 0
	}
	index, g := y*c.size+x, &c.settings.Garments
	switch left := c.intact(index); c.outfit.Texel(index).Kind {
	case mesh.Armor:
		return float32(left * g.ArmorMM)
	case mesh.Cloth:
		return float32(float32(count(left > 0)) * g.ClothMM)
	default:
		return 0
	}
}

// blendHarm draws a bruise or, on a garment, its wear. The textures have no holes, so these are dark.
func (s *shader) blendHarm(top *texelLook, index int, level uint8) {
	if s.outfit == nil || s.outfit.Texel(index).Kind == mesh.Flesh {
		s.settings.blendBruise(top, float32(level)/255)
		return
	}
	wear := exact.Saturate(float32(level) / paged.OnRim)
	top.cover(rgb.From(s.settings.DriedBloodColor).Tint(0.4), 1, float32(wear*wear))
}
