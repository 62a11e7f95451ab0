package flay

import (
	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// Blow is one use of a weapon.
type Blow struct {
	Wound
	Tick int
	// Seed picks the pattern of pellets, tatters and blood. With 0 that follows
	// from the tick and the place.
	Seed uint32
	// UV is where the blow lands on a flat canvas, from 0 to 1.
	UV vec.Vec2
	// At is where it lands on an atlas, as a [mesh.Picker] of the same mesh found.
	At mesh.Hit
	// HasStart makes a slash on an atlas begin at Start, and pass At on its way to End.
	HasStart bool
	Start    mesh.Hit
	// HasEnd makes the blow a slash, whatever its shape, that runs to EndUV or End.
	HasEnd bool
	EndUV  vec.Vec2
	End    mesh.Hit
	// Direction is that of the shot in world space, or zero for head on. A flat
	// canvas faces +Z, with u along +X and v downwards.
	Direction vec.Vec3
	// Blade is the line, in world space, of a slash on an atlas that has no end.
	// With zero the seed picks one.
	Blade vec.Vec3
	// Down is the way that blood runs on an atlas, in the pose of At. Zero means −Y.
	Down vec.Vec3
	// Exit asks for the wound that the shot tears on its way out.
	Exit bool
}

// Report says what a blow did.
type Report struct {
	// Landed is false if the blow was off the canvas or a number was not finite.
	Landed bool
	// Changed is true if the textures will differ.
	Changed bool
	// DeepestLayer and DepthMM are the deepest under the blow, old wounds included.
	DeepestLayer tissue.Layer
	DepthMM      float32
	// Region is where the blow landed on an atlas.
	Region tissue.Region
	// BoneReached is true for the first blow to bare bone in a region, and
	// BoneIn says in which: a wide wound may cover several.
	BoneReached bool
	BoneIn      [tissue.RegionCount]bool
	// BoneTexel holds, where BoneIn is true, the index of the region's deepest
	// texel under the blow. [mesh.Atlas.Locate] places it on the body.
	BoneTexel [tissue.RegionCount]int

	// bowel is where that shows under the blow, if showsBowel is set.
	bowel      int
	showsBowel bool
}

// Hit digs a round crater into a flat canvas, depthMM deep in the middle. It
// doesn't land on an atlas, which has no use for a radius in UV units.
func (c *Canvas) Hit(uv vec.Vec2, radiusUV, depthMM float32, tick int) Report {
	if !exact.Finite(radiusUV) || c.body != nil {
		return Report{}
	}
	blow := Blow{Wound: Wound{DepthMM: depthMM}, UV: uv, Tick: tick}
	return c.land(&blow, float32(radiusUV*float32(c.size)))
}

// Strike makes a wound of any shape.
func (c *Canvas) Strike(blow Blow) Report {
	if !exact.Finite(blow.RadiusMM) {
		return Report{}
	}
	return c.land(&blow, c.toTexels(blow.RadiusMM))
}

func (c *Canvas) toTexels(mm float32) float32 {
	if c.body != nil {
		return exact.AtLeast(mm/c.mmPerTexel, 0)
	}
	// Going by way of UV units makes both kinds of radius agree to the bit.
	return exact.AtLeast(float32(float32(mm/c.settings.MMPerUnit)*float32(c.size)), 0)
}

func (c *Canvas) land(blow *Blow, radius float32) Report {
	if c.body != nil {
		c.body.patch = patches.Take()
		defer patches.Return(c.body.patch)
	}
	if !exact.Finite(blow.DepthMM) || !c.aim(blow) {
		return Report{}
	}
	report := Report{Landed: true}
	report.Region = c.region(c.site.texel)
	wound := c.design(blow, radius)
	if wound.radius <= 0 || blow.DepthMM <= 0 && wound.shape != Blunt {
		return report
	}
	if c.body != nil {
		c.site.aside = c.body.patch.surface.Internal(bridge.Key{}).AlongAtRest(blow.Direction.UnitOr(vec.Vec3{}))
		footprint := c.footprint(blow, radius, &wound)
		c.coverBody(blow, &footprint)
	}
	if c.interior != nil {
		c.inflictInside(blow, &wound, &report)
	} else {
		c.inflictOnLayers(&wound, &report)
	}
	c.spread(blow, &wound)
	if c.layers != nil {
		c.dropScraps()
	}
	report.Changed = c.finishChange(blow.Tick)
	return report
}

// inflictOnLayers is [Canvas.inflict] through even layers, and fills in the report.
func (c *Canvas) inflictOnLayers(wound *injury, report *Report) {
	boneBefore := c.tally.bone
	c.inflict(wound)
	for region, texels := range c.tally.bone {
		if deepest := c.site.deepest[region]; deepest.inside > 0 {
			report.DeepestLayer = max(report.DeepestLayer, c.strata[region].layer(deepest.depth))
			report.DepthMM, report.BoneTexel[region] = max(report.DepthMM, toMM(deepest.depth)), deepest.index
		}
		report.BoneIn[region] = texels > 0 && boneBefore[region] == 0
		report.BoneReached = report.BoneReached || report.BoneIn[region]
	}
}

// finishChange reports whether any texel was touched, and if so dirties the canvas.
func (c *Canvas) finishChange(tick int) bool {
	if !c.tiles.flush() {
		return false
	}
	c.lastChange = tick
	c.markDirty(tick)
	return true
}

// seeds returns the seed of this blow, and that of all blows on its texel.
func (c *Canvas) seeds(blow *Blow) (seed, placeSeed uint32) {
	mix := func(a, b uint32) uint32 { return exact.Scramble(exact.Scramble(a) ^ b) }
	base := mix(c.settings.Seed, uint32(count(blow.Exit)))
	if blow.Seed != 0 {
		return mix(base, blow.Seed), mix(^base, blow.Seed)
	}
	placeSeed = mix(base, uint32(c.site.texel))
	if c.body != nil && c.body.atlas.Version() >= mesh.PartsAtlasVersion {
		// By the place on the body, so that tatters stay as they are when the atlas is laid out anew.
		const cellsPerMetre = 512
		cell := func(x float32) uint32 { return uint32(int64(exact.Floor(float32(x * cellsPerMetre)))) }
		at := blow.At.RestPoint
		placeSeed = mix(mix(mix(base, cell(at.X)), cell(at.Y)), cell(at.Z))
	}
	return mix(placeSeed, uint32(blow.Tick)), placeSeed
}

// dig deepens one texel, which lies a share of the way in from a cut's rim.
func (c *Canvas) dig(index, amount int, inside float32) {
	if c.marks.Flow != nil && amount > 0 && c.cover(index) > 0 {
		c.marks.Flow.Opened.Add(index)
	}
	if c.interior != nil {
		c.digInside(index, amount, inside)
		return
	}
	region, cover := c.region(index), c.cover(index)
	strata, texel := &c.strata[region], c.marks.Depths.Ref(index)
	old := *texel
	depth := strata.deepen(old, amount)
	if depth != old {
		*texel = depth
		c.tiles.touch(index)
	}
	if cover == 0 {
		return
	}
	c.tally.move(strata, region, cover, old, depth)
	if deepest := &c.site.deepest[region]; depth > deepest.depth || depth == deepest.depth && inside > deepest.inside {
		*deepest = pit{index, depth, inside}
	}
}
