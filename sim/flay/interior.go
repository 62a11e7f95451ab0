package flay

import (
	"github.com/flaybench/flaybench/internal/kernel/anatomy"
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// interior is what a canvas with anatomy has. Each wounded texel then has a shaft:
// the step from its point of the skin to its floor, which needn't follow its normal.
// The normals of a limb all meet in its bone, and could never lead past it.
type interior struct {
	*anatomy.Anatomy
	// rangeMM is the distance that the bytes of a [paged.Floor] span, on each side of a surface.
	rangeMM float32
	// bareMM is how far within bone a floor must lie, by those bytes, to count as bare.
	bareMM float32
	zones  []zoneTally
	// bared holds the cover of each region's texels that have ever shown bone.
	bared [tissue.RegionCount]int64

	// The rest lasts for one blow.
	heading vec.Vec3
	clear   clearBall
	deepest tissue.Layer
	// bone holds a texel of each region on which it bared bone, and bowel the one nearest its middle to show that.
	bone  [tissue.RegionCount]int
	bowel pit
}

// SetAnatomy makes later blows dig through fitted bones and cavities, in place of even layers.
// Call it on an intact canvas. Only the per-pixel look shows them.
func (c internalCanvas) SetAnatomy(fitted *anatomy.Anatomy) {
	c.interior = nil
	if fitted != nil {
		c.interior = &interior{
			Anatomy: fitted, zones: make([]zoneTally, len(fitted.Zones())),
			rangeMM: paged.FloorRangeMM(c.mmPerTexel), bareMM: float32(0.4 * c.mmPerTexel),
		}
	}
}

// Anatomy returns what [internalCanvas.SetAnatomy] was given, or nil.
func (c internalCanvas) Anatomy() *anatomy.Anatomy {
	if c.interior == nil {
		return nil
	}
	return c.interior.Anatomy
}

// column is one texel, with all that lies under it.
type column struct {
	index, triangle int
	// point is on the skin, in metres.
	point vec.Vec3
	stack anatomy.Stack
	texelState
}

// texelState is what the planes hold for one texel.
type texelState struct {
	depth uint16
	shaft paged.Shaft
	floor paged.Floor
}

func (c *Canvas) column(index int) column {
	k := column{index: index}
	k.texelState = texelState{c.marks.Depths.At(index), c.marks.Shafts.At(index), c.marks.Floors.At(index)}
	joint := 0
	if c.body != nil {
		k.triangle, joint = max(c.body.atlas.Triangle(index), 0), c.body.atlas.Joint(index)
		k.point, _ = c.body.atlas.Locate(index)
	} else {
		x, y := c.marks.Depths.Point(index)
		middle := float32(0.5 * float32(c.size-1))
		k.point = vec.Vec3{X: float32(x) - middle, Y: middle - float32(y)}.Scale(c.mmPerTexel / mmPerMetre)
	}
	k.stack = c.interior.StackAt(joint, k.point)
	return k
}

// layer returns what a texel shows. The shader cuts its edges by the same bytes.
func (s texelState) layer(stack anatomy.Stack) tissue.Layer {
	switch {
	case s.floor.Bone() >= paged.OnSurface && s.floor.Marrow() >= paged.OnSurface:
		return tissue.Marrow
	case s.floor.Bone() >= paged.OnSurface:
		return tissue.Cortex
	case s.floor.Cavity() >= paged.OnSurface:
		return tissue.Cavity
	}
	return stack.Flesh(toMM(s.depth))
}

// aimInside readies the interior for a blow. It digs along the shot's path, but
// leans no further than leaves its floor in sight from straight above.
func (c *Canvas) aimInside(blow *Blow, wound *injury) {
	in := c.interior
	in.heading, in.clear, in.deepest, in.bowel = vec.Vec3{Z: -1}, clearBall{}, tissue.Skin, pit{}
	if c.body == nil {
		return
	}
	point, normal := c.body.atlas.Locate(c.site.texel)
	aside := c.site.aside
	if blow.Exit {
		aside = aside.Neg()
	}
	const widthShare, deepMM, steepest = 0.75, 80, 0.5
	widthMM := float32((wound.radius + float32(0.3*wound.spread)) * c.mmPerTexel)
	depthMM := min(in.Inward(blow.At.Triangle, point).MiddleMM, deepMM)
	lean := min(aside.Len(), float32(widthShare*widthMM)/depthMM, steepest)
	in.heading = aside.UnitOr(vec.Vec3{}).Scale(lean).Sub(normal).UnitOr(normal.Neg())
}

// digInside is [Canvas.dig] through anatomy.
func (c *Canvas) digInside(index, amount int, inside float32) {
	k := c.column(index)
	if amount > 0 {
		d := c.newDrill(&k)
		d.bore(float32(amount) / StepsPerMM)
		c.settle(&k, d.result())
	}
	c.noteDug(&k, inside)
}

// settle gives a texel its new state.
func (c *Canvas) settle(k *column, state texelState) {
	if state == k.texelState {
		return
	}
	c.tallyColumn(k, -1)
	*c.marks.Depths.Ref(k.index), *c.marks.Shafts.Ref(k.index) = state.depth, state.shaft
	if state.floor != k.floor {
		*c.marks.Floors.Ref(k.index) = state.floor
	}
	k.texelState = state
	c.tallyColumn(k, 1)
	c.tiles.touch(k.index)
}

// noteDug keeps what a report needs of a texel under the blow.
func (c *Canvas) noteDug(k *column, inside float32) {
	if c.cover(k.index) == 0 {
		return
	}
	in, region, layer := c.interior, c.region(k.index), k.layer(k.stack)
	in.deepest = max(in.deepest, layer)
	if deepest := &c.site.deepest[region]; k.depth > deepest.depth || k.depth == deepest.depth && inside > deepest.inside {
		*deepest = pit{k.index, k.depth, inside}
	}
	if layer == tissue.Cortex || layer == tissue.Marrow {
		in.bone[region] = k.index
	}
	if k.showsBowel() && inside > in.bowel.inside {
		in.bowel = pit{k.index, k.depth, inside}
	}
}

func (k *column) showsBowel() bool {
	inCavity := k.floor.Bone() < paged.OnSurface && k.floor.Cavity() >= paged.OnSurface
	return inCavity && anatomy.Organ(k.shaft.Organ()) == anatomy.Bowel
}

// inflictInside is [Canvas.inflict] through anatomy, and fills in the report.
func (c *Canvas) inflictInside(blow *Blow, wound *injury, report *Report) {
	in := c.interior
	c.aimInside(blow, wound)
	before := in.bared
	bare, strips := c.findBareBone(wound)
	if strips && wound.shape == Round && c.toTexels(bare.depthMM) > float32(3*wound.radius) {
		// Or the walls of so narrow a shaft would hide the bone.
		wound.radius = max(wound.radius, min(float32(1.25*wound.radius), c.toTexels(stripMM)))
	}
	c.inflict(wound)
	if strips {
		c.strip(bare, max(c.toTexels(stripMM), float32(0.7*wound.radius)))
	}
	report.DeepestLayer = in.deepest
	for region, deepest := range c.site.deepest {
		report.DepthMM = max(report.DepthMM, toMM(deepest.depth))
		if !c.showsBone(before[region]) && c.showsBone(in.bared[region]) {
			report.BoneReached, report.BoneIn[region], report.BoneTexel[region] = true, true, in.bone[region]
		}
	}
	report.showsBowel, report.bowel = in.bowel.inside > 0, in.bowel.index
}

// FloorMM returns the step, in the rest pose, from a texel's point of the skin to the floor of its wound.
// It is zero without anatomy.
func (c internalCanvas) FloorMM(texel int) vec.Vec3 {
	return c.marks.Shafts.At(texel).Direction().Scale(toMM(c.marks.Depths.At(texel)))
}

// stripMM is how far, at least, a blow that lands on bare bone clears the flesh from it.
const stripMM = 16

// bareBone is a texel that showed bone before a blow.
type bareBone struct {
	offset  vec.Vec2
	depthMM float32
}

// findBareBone returns the bare bone that is nearest the middle of a wound.
func (c *Canvas) findBareBone(wound *injury) (bare bareBone, found bool) {
	if wound.amount == 0 || c.interior.bared == [tissue.RegionCount]int64{} {
		return bare, false
	}
	span, reach := wound.halfSpan(), wound.radius+wound.spread
	var nearest float32
	c.visit(around(wound.center.Sub(span), wound.center.Add(span), reach+exact.Abs(wound.bow)), func(index int, offset vec.Vec2) {
		if c.marks.Floors.At(index).Bone() < paged.OnSurface {
			return
		}
		fromSpine, _, _ := wound.measure(offset.Sub(wound.center))
		if distance := offset.Sub(wound.center).Len(); fromSpine <= reach && (!found || distance < nearest) {
			bare, found, nearest = bareBone{offset, toMM(c.marks.Depths.At(index))}, true, distance
		}
	})
	return bare, found
}

// strip clears the flesh from round bare bone, as the bone turns a blow aside.
// Otherwise a narrow wound would never show more than a speck of it.
func (c *Canvas) strip(bare bareBone, radius float32) {
	const belowMM = 10
	c.visit(around(bare.offset, bare.offset, radius), func(index int, offset vec.Vec2) {
		inside, depthMM := 1-offset.Sub(bare.offset).Len()/radius, toMM(c.marks.Depths.At(index))
		share := float32(exact.Smoothstep(float32(3*inside)) * exact.Smoothstep(float32(7*depthMM)/bare.depthMM-0.1))
		if furtherMM := float32(share * (bare.depthMM + belowMM - depthMM)); share > 0 && furtherMM > 0 {
			k := c.column(index)
			d := c.newDrill(&k)
			d.scrape(furtherMM)
			c.settle(&k, d.result())
			c.noteDug(&k, 1e-3)
		}
	})
}

// ShowsBone reports whether a blow has had [Report.BoneIn] for a region.
func (c internalCanvas) ShowsBone(region tissue.Region) bool {
	if c.interior == nil {
		return c.tally.bone[region] > 0
	}
	return c.showsBone(c.interior.bared[region])
}
