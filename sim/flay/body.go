package flay

import (
	"github.com/flaybench/flaybench/internal/kernel/anatomy"
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

const mmPerMetre = 1000

// body is what a canvas knows of the character that it covers.
type body struct {
	atlas *mesh.Atlas
	// Each joint has a region, and a way that its muscle runs in the rest pose.
	regions     []tissue.Region
	fibres      []vec.Vec3
	coverPerMM2 float32
	// patch is borrowed for the length of a blow.
	patch *patch
	// memory is nil outside a replay.
	memory *coveringMemory
	// owns, unless it is nil, picks the texels that a blow may mark.
	owns func(texel int) bool
}

// Confine keeps later blows on an atlas to some of its texels. Nil allows all.
func (c internalCanvas) Confine(owns func(texel int) bool) { c.body.owns = owns }

// NewAtlasCanvas returns an intact character. Each texel has the layers of its
// joint's region, as [mesh.Mesh.Regions] lists them; joints past the end of the
// list are limbs. CanvasSize and MMPerUnit play no part.
func NewAtlasCanvas(settings Settings, tables [tissue.RegionCount]tissue.Table, atlas *mesh.Atlas, jointRegions []tissue.Region) *Canvas {
	c := newCanvas(settings, tables, atlas.Size(), atlas.MMPerTexel())
	fibres := anatomy.BoneDirections(atlas.Mesh())
	c.body = &body{
		atlas: atlas, fibres: fibres, regions: make([]tissue.Region, len(fibres)),
		coverPerMM2: wholeTexel / float32(c.mmPerTexel*c.mmPerTexel),
	}
	for joint := range min(len(fibres), len(jointRegions)) {
		c.body.regions[joint] = min(jointRegions[joint], tissue.Head)
	}
	c.countIntact()
	return c
}

// countIntact need only look at texels if some region has no skin.
func (c *Canvas) countIntact() {
	if top := c.strata[tissue.Limb].layer(0); top == c.strata[tissue.Torso].layer(0) && top == c.strata[tissue.Head].layer(0) {
		c.tally.texels[top] = c.body.atlas.SurfaceTexels()
		return
	}
	for index := range c.size * c.size {
		if region, cover := c.region(index), c.cover(index); cover > 0 {
			c.tally.texels[c.strata[region].layer(0)]++
		}
	}
}

// Atlas returns the atlas that the canvas covers, or nil if it is flat.
func (c *Canvas) Atlas() *mesh.Atlas {
	if c.body == nil {
		return nil
	}
	return c.body.atlas
}

func (c *Canvas) region(index int) tissue.Region {
	if c.body == nil {
		return tissue.Limb
	}
	return c.body.region(index)
}

func (b *body) region(index int) tissue.Region {
	if b.atlas.Triangle(index) < 0 {
		return tissue.Limb
	}
	return b.regions[b.atlas.Joint(index)]
}

// cover returns how much of the surface a texel stands for, which is nothing in
// an atlas's gutters.
func (c *Canvas) cover(index int) int64 {
	if c.body == nil {
		return wholeTexel
	}
	return c.body.cover(index)
}

func (b *body) cover(index int) int64 {
	if mm2 := b.atlas.AreaMM2(index); mm2 > 0 {
		return int64(exact.Clamp(float32(mm2*b.coverPerMM2)+0.5, 1, 1<<36))
	}
	return 0
}

// restMM returns where a texel lies in the rest pose.
func (b *body) restMM(index int) vec.Vec3 {
	point, _ := b.atlas.Locate(index)
	return point.Scale(mmPerMetre)
}

func (b *body) visit(within box, paint func(index int, offset vec.Vec2)) {
	if b.owns == nil {
		b.patch.visit(within, paint)
		return
	}
	b.patch.visit(within, func(index int, offset vec.Vec2) {
		if b.owns(index) {
			paint(index, offset)
		}
	})
}
