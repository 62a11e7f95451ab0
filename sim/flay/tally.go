package flay

import "github.com/flaybench/flaybench/sim/tissue"

// wholeTexel is the area of a square MMPerTexel wide, in fixed point. Sums of
// integers don't depend on the order in which wounds were made.
const wholeTexel = 1 << 12

// tally keeps the read-outs up to date as texels change.
type tally struct {
	texels   [tissue.LayerCount]int
	exposed  [tissue.LayerCount]int64 // the cover of wounded texels only
	bone     [tissue.RegionCount]int
	greatest uint16
	hollow   int64 // the cover of texels that show a cavity
}

// move records that a texel of the surface went from one depth to another.
func (t *tally) move(s *strata, region tissue.Region, cover int64, from, to uint16) {
	if was, is := s.layer(from), s.layer(to); was != is || from == 0 || to == 0 {
		t.texels[was]--
		t.texels[is]++
		t.exposed[was] -= cover * int64(count(from > 0))
		t.exposed[is] += cover * int64(count(to > 0))
	}
	if was, is := s.atBone(from), s.atBone(to); was != is {
		t.bone[region] += count(is) - count(was)
	}
	if to > t.greatest {
		t.greatest = to
	}
}

func count(set bool) int {
	if set {
		return 1
	}
	return 0
}

// Areas returns how many texels show each [tissue.Layer], intact ones included.
// On an atlas only those on the surface count.
func (c *Canvas) Areas() [tissue.LayerCount]int { return c.tally.texels }

// ExposedMM2 returns the true area of surface on which wounds have laid each
// [tissue.Layer] open. Intact skin is not counted.
func (c *Canvas) ExposedMM2() (areas [tissue.LayerCount]float64) {
	for layer, cover := range c.tally.exposed {
		areas[layer] = c.toMM2(cover)
	}
	return areas
}

// WoundedMM2 returns the true area of surface with anything removed.
func (c *Canvas) WoundedMM2() float64 {
	wounded := c.tally.hollow
	for _, cover := range c.tally.exposed {
		wounded += cover
	}
	return c.toMM2(wounded)
}

func (c *Canvas) toMM2(cover int64) float64 {
	return float64(cover) * float64(c.mmPerTexel) * float64(c.mmPerTexel) / wholeTexel
}

// BoneTexels returns how many texels have been cut down to bone.
func (c *Canvas) BoneTexels() (texels int) {
	for _, inRegion := range c.tally.bone {
		texels += inRegion
	}
	return texels
}

// GreatestDepthMM returns the depth of the deepest wound.
func (c *Canvas) GreatestDepthMM() float32 { return toMM(c.tally.greatest) }
