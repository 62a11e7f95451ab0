package flay

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/internal/kernel/paged"
)

// dryingStages is how many times blood is shaded again as it dries.
const dryingStages = 24

// Advance tells the canvas the time, by which its blood dries. That dirties a
// shaded canvas now and then, and costs nothing otherwise.
func (c *Canvas) Advance(tick int) {
	before := c.dryingClock()
	c.now = tick
	after := c.dryingClock()
	if after == before || c.textures == nil || c.marks.Blood.Empty() {
		return
	}
	for index := range c.tiles.all {
		tile := &c.tiles.all[index]
		if tile.bledAt >= 0 && min(before, after)-int(tile.bledAt) < c.settings.BloodDryTicks {
			c.tiles.needShading(int32(index), tile.marked)
			c.markDirty(tick)
		}
	}
}

// dryingClock is the time at which the present stage of drying began.
func (c *Canvas) dryingClock() int {
	if c.settings.BloodDryTicks <= 0 {
		return 0
	}
	stage := max(c.settings.BloodDryTicks/dryingStages, 1)
	return min(max(c.now, 0), paged.LastTick) / stage * stage
}

// dryness runs from 0 for fresh blood to 1. Thin smears dry first.
func (s *shader) dryness(blood paged.Film) float32 {
	if s.settings.BloodDryTicks <= 0 {
		return 0
	}
	age := float32(s.clock-blood.Tick()) / float32(s.settings.BloodDryTicks)
	return exact.Smoothstep(float32(age * exact.Mix(1.6, 1, float32(blood.Thickness())/255)))
}
