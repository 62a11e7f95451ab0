package flay

import (
	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/sim/internal/garment"
	"github.com/flaybench/flaybench/sim/mesh"
)

// largestScrapMM2 bounds the search from each edge of a hole.
const largestScrapMM2 = 20_000

// looseCloth has nothing to lie on, unlike cloth over implied flesh.
var looseCloth = garment.Material{Kind: mesh.Cloth, Hollow: true}

// scraps is room for finding the cloth that holes have cut free.
type scraps struct {
	// searches holds, for each texel that a search has reached, that search's number from 1.
	searches     paged.Plane[uint32]
	latest       uint32
	found, ahead []int
}

// dropScraps takes away what a blow has left hanging in the air.
func (c *Canvas) dropScraps() {
	l, s := c.layers, &c.layers.scraps
	s.searches.Clear()
	s.searches.Grid, s.latest = c.marks.Depths.Grid, 0
	for i, found := range l.found {
		if l.texels[i].Material != looseCloth {
			continue
		}
		index := int(found.Index)
		wear := c.marks.Bruises.At(index)
		if wear >= paged.OnRim/2 && wear < paged.OnRim && s.searches.At(index) == 0 && c.findScrap(index) {
			c.removeScrap()
		}
	}
}

// findScrap gathers the cloth that hangs together with a texel, and reports whether holes surround it.
// Cloth that reaches the edge of its chart counts as held, and so does what an earlier search gave up on.
func (c *Canvas) findScrap(start int) bool {
	s, most := &c.layers.scraps, int(largestScrapMM2/float32(c.mmPerTexel*c.mmPerTexel))
	s.latest++
	s.found, s.ahead = s.found[:0], append(s.ahead[:0], start)
	*s.searches.Ref(start) = s.latest
	for len(s.ahead) > 0 {
		index := s.ahead[len(s.ahead)-1]
		s.found, s.ahead = append(s.found, index), s.ahead[:len(s.ahead)-1]
		if len(s.found) > most || c.onBorder(index) || c.outfit.Texel(index) != looseCloth {
			return false
		}
		for _, next := range c.neighbours(index) {
			if c.marks.Bruises.At(next) >= paged.OnRim {
				continue
			}
			search := s.searches.Ref(next)
			if *search == 0 {
				*search, s.ahead = s.latest, append(s.ahead, next)
			} else if *search != s.latest {
				return false
			}
		}
	}
	return true
}

// removeScrap also wipes out the frayed edge round the scrap, which is where wear rises away from it.
func (c *Canvas) removeScrap() {
	s := &c.layers.scraps
	for i := 0; i < len(s.found); i++ {
		index := s.found[i]
		for _, next := range c.neighbours(index) {
			wear := c.marks.Bruises.At(next)
			frayed := wear >= paged.OnRim && wear > c.marks.Bruises.At(index) && s.searches.At(next) != s.latest
			if frayed && !c.onBorder(next) && c.outfit.Texel(next) == looseCloth {
				*s.searches.Ref(next), s.found = s.latest, append(s.found, next)
			}
		}
	}
	for _, index := range s.found {
		c.wear(index, 255)
	}
}

func (c *Canvas) onBorder(index int) bool {
	x, y := c.marks.Depths.Point(index)
	return min(x, y) == 0 || max(x, y) == c.size-1
}

// neighbours takes a texel that is not on the border.
func (c *Canvas) neighbours(index int) [4]int {
	return [4]int{index - 1, index + 1, index - c.size, index + c.size}
}
