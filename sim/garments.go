package sim

import (
	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/internal/garment"
	"github.com/flaybench/flaybench/sim/internal/spare"
	"github.com/flaybench/flaybench/sim/masks"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

var stacks spare.Stock[garment.Stack]

// dress gives a character's canvas its garments, if the preset layers them.
func (a *Actor) dress() {
	if c := a.character; a.preset.Flay.Garments.Layered && c.parts != nil {
		c.outfit = garment.New(c.atlas, c.parts.kind)
		c.stopsBlows = c.stops
		a.canvas.Internal(bridge.Key{}).Dress(c.outfit)
		c.parts.restyle = a.canvas.Internal(bridge.Key{}).Restyle
	}
}

// KindAt is [Actor.PartKind] for a point of a triangle, where a mask may have painted
// another kind. The weights are those of a [mesh.Hit].
func (a *Actor) KindAt(triangle int, weights [3]float32) mesh.Kind {
	c := a.character
	if c == nil || triangle < 0 || triangle >= c.mesh.TriangleCount() {
		return mesh.Flesh
	}
	kind := c.kindAt(triangle)
	if c.outfit == nil || !kind.Woundable() {
		return kind
	}
	return c.outfit.At(triangle, weights).Kind
}

func (c *character) garmentScene(atRest bool) garment.Scene {
	if atRest {
		return garment.Scene{Outfit: c.outfit, Picker: mesh.NewPicker(c.mesh), Stops: c.stopsBlows}
	}
	return garment.Scene{Outfit: c.outfit, Picker: c.posedPicker(), Pose: c.pose, Stops: c.stopsBlows}
}

// outcome is what became of a blow among the garments.
type outcome struct {
	// passed is the greatest share of it that reached flesh.
	passed float32
	// dressed is set if it met a garment, or came near one.
	dressed bool
}

// leaves reports whether the blow leaves its mask, which can't tell flesh from cloth.
func (o outcome) leaves(mask masks.Channel) bool {
	return !o.dressed || o.passed > 0.5 && mask != masks.Bruise
}

// strikeLayers wounds every surface in a blow's way.
func (a *Actor) strikeLayers(blow flay.Blow, weapon *presets.Weapon, atRest bool) (flay.Report, outcome) {
	c := a.character
	if c.outfit == nil || c.outfit.Bare() {
		return a.canvas.Strike(blow), outcome{passed: 1}
	}
	stack := stacks.Take()
	defer stacks.Return(stack)
	defer stack.Release()
	if blow.HasStart {
		stack.Along(c.garmentScene(atRest), blow.Start, blow.At, blow.End)
	} else {
		inward := unit(blow.Direction)
		if blow.Exit {
			inward = inward.Neg()
		}
		stack.Around(c.garmentScene(atRest), blow.At, inward, a.footprintMM(weapon, blow.Exit))
	}
	if !stack.Dressed() {
		return a.canvas.Strike(blow), outcome{passed: 1}
	}
	report, passed := a.canvas.Internal(bridge.Key{}).StrikeThrough(blow, stack)
	return report, outcome{passed, true}
}

// footprintMM is about how far from its middle a shot does harm.
func (a *Actor) footprintMM(weapon *presets.Weapon, exit bool) float32 {
	radiusMM := weapon.RadiusMM
	if exit {
		radiusMM = float32(radiusMM * weapon.ExitScale)
	}
	radiusMM += a.preset.Flay.RaggedMM + a.preset.Flay.Garments.TearMM
	switch weapon.Shape {
	case flay.Pellets:
		return radiusMM + weapon.SpreadMM
	case flay.Slash:
		return max(radiusMM, float32(weapon.LengthMM/2))
	case flay.Blunt:
		return max(radiusMM, float32(0.8*weapon.MaskRadiusMM))
	default:
		return radiusMM
	}
}

// crossesHem reports whether a slash goes on from one hit to the next as one cut,
// over the edge of a garment.
func (c *character) crossesHem(from, to mesh.Hit) bool {
	const thickestHem = 0.04
	first, second := c.kindAt(from.Triangle), c.kindAt(to.Triangle)
	return c.outfit != nil && first.Woundable() && second.Woundable() && max(first, second) != mesh.Flesh &&
		to.RestPoint.Sub(from.RestPoint).Len() < thickestHem
}

// cutAlike reports whether one cut may lie on two triangles.
func (c *character) cutAlike(a, b int) bool {
	first, second := c.kindAt(a), c.kindAt(b)
	return first == second || c.outfit != nil && first.Woundable() && second.Woundable()
}

// EachGarment visits what a shot along a ray would pass on its way to flesh, from the
// outside in, with what is left of its thickness. There are none unless the preset layers garments.
func (a internalActor) EachGarment(ray vec.Ray, visit func(part int, kind mesh.Kind, leftMM float32)) {
	c := a.characterOrNone()
	if c.outfit == nil {
		return
	}
	entry, met := c.meet(ray)
	defer c.focus(0)
	if !met || entry.onFace {
		return
	}
	stack := stacks.Take()
	defer stacks.Return(stack)
	defer stack.Release()
	stack.Through(c.garmentScene(false), entry.Hit, unit(ray.Direction))
	size := c.atlas.Size()
	for i := range stack.Layers {
		layer := &stack.Layers[i]
		if innerWall := i > 0 && layer.Rank == stack.Layers[i-1].Rank; layer.Kind != mesh.Flesh && !innerWall {
			at := c.atlas.UV(layer.At).Scale(float32(size))
			leftMM := a.canvas.Internal(bridge.Key{}).GarmentLeftMM(min(int(at.X), size-1), min(int(at.Y), size-1))
			visit(c.mesh.TrianglePart(layer.At.Triangle), layer.Kind, leftMM)
		}
	}
}
