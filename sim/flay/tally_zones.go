package flay

import (
	"github.com/flaybench/flaybench/internal/kernel/anatomy"
	"github.com/flaybench/flaybench/sim/tissue"
)

// bareBoneMM2 is how much bone must be bare, with anatomy, to be reported. Less can hardly be seen.
const bareBoneMM2 = 20

// zoneTally holds the cover of a zone's wounded texels.
type zoneTally struct {
	exposed      [tissue.Cavity + 1]int64
	bared, bowel int64
	greatest     uint16
}

// ZoneWounds takes an index into the zones of [internalCanvas.Anatomy]. Any other zone is intact.
func (c internalCanvas) ZoneWounds(zone int) (wounds anatomy.ZoneWounds) {
	if c.interior == nil || zone < 0 || zone >= len(c.interior.zones) {
		return wounds
	}
	t := &c.interior.zones[zone]
	for layer, cover := range t.exposed {
		wounds.ExposedMM2[layer] = float32(c.toMM2(cover))
	}
	wounds.BowelMM2, wounds.DepthMM, wounds.BoneReached = float32(c.toMM2(t.bowel)), toMM(t.greatest), c.showsBone(t.bared)
	return wounds
}

func (c *Canvas) showsBone(cover int64) bool { return c.toMM2(cover) >= bareBoneMM2 }

// tallyColumn counts a wounded texel in place of an intact one or, with a sign of −1, undoes that.
func (c *Canvas) tallyColumn(k *column, sign int) {
	cover := int64(sign) * c.cover(k.index)
	if cover == 0 || k.depth == 0 {
		return
	}
	t, zone, region, layer := &c.tally, &c.interior.zones[k.stack.Zone], c.region(k.index), k.layer(k.stack)
	t.texels[c.strata[region].layer(0)] -= sign
	zone.exposed[layer] += cover
	if layer == tissue.Cavity {
		t.hollow += cover
	} else {
		t.texels[layer] += sign
		t.exposed[layer] += cover
	}
	if k.showsBowel() {
		zone.bowel += cover
	}
	if k.shaft.Bared() {
		t.bone[region] += sign
		zone.bared += cover
		c.interior.bared[region] += cover
	}
	t.greatest, zone.greatest = max(t.greatest, k.depth), max(zone.greatest, k.depth)
}

// tallyInterior is [Canvas.tallyColumn] for every wounded texel, if there is anatomy.
func (c *Canvas) tallyInterior(sign int) {
	if c.interior == nil {
		return
	}
	for page := 0; page < c.marks.Shafts.Pages() && !c.marks.Shafts.Empty(); page++ {
		if !c.marks.Shafts.Has(page) {
			continue
		}
		for index := range c.marks.Shafts.Marked(page) {
			k := c.column(index)
			c.tallyColumn(&k, sign)
		}
	}
	if sign < 0 {
		clear(c.interior.zones)
	}
}
