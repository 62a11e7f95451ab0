package bleeding

import (
	"math"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/liquid"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	// Of the slots for pools, some are room for the least to fade in.
	mostPools, lastingPools = liquid.MostPools, liquid.MostPools - 3
	// spreadTicks is the time between two steps of the ground, each of which costs new meshes.
	spreadTicks = 8
	// What fades at a cap goes to a pool within this reach.
	inheritingReach = 250 * mm
	// A pool that has lain this long has set, and new blood lies on top of it.
	setTicks = 120 * ticksPerSecond
)

var spokes = func() (ways [liquid.Spokes]vec.Vec3) {
	for i := range ways {
		ways[i].Z, ways[i].X = exact.SinCos(float32(float32(i) * (exact.TwoPi / liquid.Spokes)))
	}
	return ways
}()

func areaOf(p *liquid.Pool) (area float32) {
	for _, radius := range p.Radii {
		area += float32(radius * radius)
	}
	return float32(area * (math.Pi / liquid.Spokes))
}

// depthIn returns how far a point lies within a pool's outline: less than 0 outside it, or on another level.
func depthIn(p *liquid.Pool, point vec.Vec3) float32 {
	const levelsApart = 30 * mm
	offset := point.Sub(p.Center)
	if exact.Abs(offset.Dot(p.Normal)) > levelsApart {
		return -math.MaxFloat32
	}
	// Within a quarter turn, this ratio is within 5° of the angle.
	x, z := exact.Abs(offset.X), exact.Abs(offset.Z)
	spoke := int(exact.Clamp(float32(z/(x+z)*(liquid.Spokes/4))+0.5, 0, liquid.Spokes/4))
	if offset.X < 0 {
		spoke = liquid.Spokes/2 - spoke
	}
	if offset.Z < 0 {
		spoke = (liquid.Spokes - spoke) % liquid.Spokes
	}
	return p.Radii[spoke] - vec.Vec2{X: x, Y: z}.Len()
}

// tip returns a point of a pool's outline.
func tip(p *liquid.Pool, spoke int) vec.Vec3 {
	step := spokes[spoke].Scale(p.Radii[spoke])
	step.Y = -step.Dot(p.Normal) / max(p.Normal.Y, 0.05)
	return p.Center.Add(step)
}

func (f *Flow) spreads(p *liquid.Pool) bool {
	return p.Volume > 0 && p.GoneAt == 0 && f.tick-p.WetAt < setTicks
}

// feedPool reports whether a point lies within some reach of a pool. The nearest then takes the volume.
func (f *Flow) feedPool(point vec.Vec3, v volume, reach float32) bool {
	var nearest *liquid.Pool
	for i := range f.pools {
		if p := &f.pools[i]; f.spreads(p) {
			if gap := -depthIn(p, point); gap < reach {
				nearest, reach = p, gap
			}
		}
	}
	if nearest != nil {
		f.pour(nearest, v)
	}
	return nearest != nil
}

// worth ranks puddles at a cap: a small one goes before a large one, and an old one before a new.
func (f *Flow) worth(p *liquid.Puddle) float32 {
	return p.Volume.ML() / float32(max(f.tick-p.WetAt, 0)+10*ticksPerSecond)
}

// pour freshens a pool by the share that is new, so that its edge dries under a slow drip.
func (f *Flow) pour(p *liquid.Pool, v volume) {
	const settleTicks = 8 * ticksPerSecond
	p.Volume += v
	p.WetAt += int(float32(float32(f.tick-p.WetAt) * exact.Saturate(float32(12*v.ML())/p.Volume.ML())))
	f.busyUntil = max(f.busyUntil, f.tick+settleTicks)
}

// addPool reports whether there was room.
func (f *Flow) addPool(pool liquid.Pool) bool {
	free, least, lasting := len(f.pools), -1, 0
	for i := range f.pools {
		switch old := &f.pools[i]; {
		case old.Volume == 0:
			free = min(free, i)
		case old.GoneAt == 0:
			lasting++
			if least < 0 || f.worth(&old.Puddle) < f.worth(&f.pools[least].Puddle) {
				least = i
			}
		}
	}
	if free == mostPools {
		return false
	}
	if lasting >= lastingPools {
		f.pools[least].GoneAt = f.tick + liquid.FadeTicks
	}
	if free == len(f.pools) {
		f.pools = append(f.pools, liquid.Pool{})
	}
	pool.Group = free
	f.pools[free] = pool
	f.pour(&f.pools[free], 0)
	return true
}

// spread steps the ground.
func (f *Flow) spread() {
	if f.tick%spreadTicks != 0 {
		return
	}
	f.fadeStains()
	f.groupPools()
	for i := range f.pools {
		switch p := &f.pools[i]; {
		case p.GoneAt != 0 && f.tick >= p.GoneAt:
			f.feedPool(p.Center, p.Volume, inheritingReach)
			*p = liquid.Pool{}
		case f.spreads(p):
			f.widen(p)
		}
	}
}

// widen takes a pool part of the way to the area that its volume needs. It gives
// way unevenly, most of all downhill, and not where another pool already lies.
func (f *Flow) widen(p *liquid.Pool) {
	const share, overlap, longestStep = 0.2, 10 * mm, 25 * mm
	area := areaOf(p)
	wanted := float32(p.Volume.ML()*mm) / f.settings.ThicknessMM
	if wanted < float32(1.01*area) {
		return
	}
	seed := p.Seed()
	var (
		ease    [liquid.Spokes]float32
		front   float32
		blocker *liquid.Pool
	)
	for i, radius := range p.Radii {
		other, depth := f.poolOver(p, tip(p, i))
		// A much smaller pool is run over.
		if depth > overlap && float32(4*other.Volume.ML()) > p.Volume.ML() {
			blocker = other
			continue
		}
		// The floor's unevenness changes along each spoke, and a spoke far ahead of its neighbours is held back.
		rough := wobble(seed+uint32(i/2), radius/(45*mm)) + wobble(seed+uint32((i+1)%liquid.Spokes/2), radius/(45*mm))
		beside := p.Radii[(i+1)%liquid.Spokes] + p.Radii[(i+liquid.Spokes-1)%liquid.Spokes]
		lag := (beside - radius - radius) / (radius + mm)
		ease[i] = exact.AtLeast(1+float32(0.6*rough)+float32(2.5*lag)+float32(5*spokes[i].Dot(p.Normal)), 0.03)
		front += float32(ease[i] * radius)
	}
	if front == 0 {
		f.handOver(p, blocker)
		return
	}
	step := float32(share*(wanted-area)) / float32(front*(exact.TwoPi/liquid.Spokes))
	for i := range p.Radii {
		p.Radii[i] += min(float32(step*ease[i]), longestStep)
	}
}

// poolOver returns the other pool that a point lies deepest in, and how deep.
func (f *Flow) poolOver(self *liquid.Pool, point vec.Vec3) (over *liquid.Pool, deepest float32) {
	for i := range f.pools {
		other := &f.pools[i]
		if other == self || other.Group != self.Group || !f.spreads(other) {
			continue
		}
		if depth := depthIn(other, point); depth > deepest {
			over, deepest = other, depth
		}
	}
	return over, deepest
}

// handOver gives a pool that others have wholly covered to one of them.
func (f *Flow) handOver(p, to *liquid.Pool) {
	if to != nil {
		f.pour(to, p.Volume)
		*p = liquid.Pool{}
	}
}

// groupPools finds which pools touch.
func (f *Flow) groupPools() {
	const touching = 12 * mm
	for i := range f.pools {
		p := &f.pools[i]
		p.Group = i
		for j := 0; j < i && p.Volume > 0; j++ {
			other := &f.pools[j]
			if other.Volume == 0 || other.Group == p.Group {
				continue
			}
			apart := other.Center.Sub(p.Center).Len()
			if depthIn(p, other.Center)+depthIn(other, p.Center)+apart > -touching {
				f.regroup(max(p.Group, other.Group), min(p.Group, other.Group), i)
			}
		}
	}
}

func (f *Flow) regroup(from, to, last int) {
	for i := range f.pools[:last+1] {
		if f.pools[i].Group == from {
			f.pools[i].Group = to
		}
	}
}

func (f *Flow) measurePools() (areaMM2, widthMM float32) {
	var groups [mostPools]float32
	var largest float32
	for i := range f.pools {
		p := &f.pools[i]
		area := areaOf(p) / (mm * mm)
		groups[p.Group] += area
		areaMM2, largest = areaMM2+area, max(largest, groups[p.Group])
	}
	return areaMM2, exact.Sqrt(largest / (math.Pi / 4))
}
