package bleeding

import (
	"math"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/blood"
	"github.com/flaybench/flaybench/sim/internal/liquid"
	"github.com/flaybench/flaybench/sim/vec"
)

// poolingVolume is what turns a stain into a pool.
const poolingVolume = 1800 * microlitre

// land brings blood to the ground below a point.
func (f *Flow) land(point, velocity vec.Vec3, v volume) {
	f.grounded += v
	point.X, point.Z = snap(point.X), snap(point.Z)
	point.Y = f.host.GroundY(point)
	if !inWorld(point) {
		return
	}
	stain := stainOf(f.groundNormal(point), velocity, v)
	stain.Center, stain.WetAt = point, f.tick
	f.landings = append(f.landings, blood.Landing{
		Position: point, Normal: stain.Normal, Velocity: velocity, ML: v.ML(),
		WidthMM: stain.Radius / (mm / 2), LengthMM: stain.Along.Len() / (mm / 2),
	})
	if f.settings.MaxStains == 0 || f.feedPool(point, v, 3*mm) {
		return
	}
	f.busyUntil = max(f.busyUntil, f.tick+liquid.FadeTicks+spreadTicks)
	f.addStain(stain)
}

// snap rounds to a quarter of a millimetre, which saves smaller.
func snap(x float32) float32 { return float32(exact.Round(float32(x*4096)) / 4096) }

func coarsen(s *liquid.Stain) {
	s.Along = vec.Vec3{X: coarse(s.Along.X), Y: coarse(s.Along.Y), Z: coarse(s.Along.Z)}
	s.Radius, s.Splash = coarse(s.Radius), coarse(s.Splash)
}

func (f *Flow) groundNormal(point vec.Vec3) vec.Vec3 {
	const step = 10 * mm
	x, z := f.host.GroundY(point.Add(vec.Vec3{X: step})), f.host.GroundY(point.Add(vec.Vec3{Z: step}))
	return vec.Vec3{X: point.Y - x, Y: step, Z: point.Y - z}.UnitOr(vec.Vec3{Y: 1})
}

// stainOf spreads a drop the wider the faster it is. The stain's width over its
// length is the sine of the angle of impact.
func stainOf(normal, velocity vec.Vec3, v volume) liquid.Stain {
	const leastSine, widest = 0.15, 22 * mm
	speed, way := velocity.Len(), velocity.UnitOr(normal.Neg())
	sine := exact.Clamp(exact.Abs(way.Dot(normal)), leastSine, 1)
	spread := 1.5 + float32(0.65*exact.Sqrt(float32(min(speed, 20)*sine)))
	radius := min(float32(float32(radiusOf(v)*spread)*exact.Sqrt(sine)), widest)
	anyWay, _ := normal.Frame()
	along := normal.Cross(way.Cross(normal)).UnitOr(anyWay)
	return liquid.Stain{
		Puddle: liquid.Puddle{Normal: normal, Volume: v},
		Along:  along.Scale(radius / sine), Radius: radius, Splash: exact.Saturate((speed - 1) / 5),
	}
}

// addStain merges a stain with a wet one that it lands on, or else finds it a slot.
func (f *Flow) addStain(stain liquid.Stain) {
	const wetTicks = 15 * ticksPerSecond
	free, oldest, nearest, lasting, least := -1, -1, -1, 0, float32(math.MaxFloat32)
	var leastWorth float32
	for i := range f.stains {
		old := &f.stains[i]
		if old.Volume == 0 {
			free = i
		}
		if old.Volume == 0 || old.GoneAt != 0 {
			continue
		}
		lasting++
		if oldest < 0 || f.worth(&old.Puddle) < leastWorth {
			oldest, leastWorth = i, f.worth(&old.Puddle)
		}
		if away := old.Center.Sub(stain.Center); away.Dot(away) < least && f.tick-old.WetAt < wetTicks {
			nearest, least = i, away.Dot(away)
		}
	}
	if free < 0 && len(f.stains) < f.settings.MaxStains {
		free = len(f.stains)
	}
	// The last eighth of the slots is room for the oldest to fade in.
	if lasting > 0 && lasting >= f.settings.MaxStains*7/8 && (nearest < 0 || !lands(&stain, &f.stains[nearest])) {
		f.stains[oldest].GoneAt = f.tick + liquid.FadeTicks
	}
	switch {
	case nearest >= 0 && (free < 0 || lands(&stain, &f.stains[nearest])):
		f.mergeStain(&f.stains[nearest], &stain)
	case free == len(f.stains):
		f.stains = append(f.stains, stain)
		f.deepen(&f.stains[free])
	case free >= 0:
		f.stains[free] = stain
		f.deepen(&f.stains[free])
	}
}

func lands(stain, on *liquid.Stain) bool {
	return stain.Center.Sub(on.Center).Len() < on.Radius+float32(0.3*stain.Radius)
}

// mergeStain makes a stain a little wider, rounder and smoother.
func (f *Flow) mergeStain(into, added *liquid.Stain) {
	into.Volume += added.Volume
	into.WetAt, into.Splash = f.tick, float32(0.8*into.Splash)
	into.Radius = min(vec.Vec2{X: into.Radius, Y: float32(0.5 * added.Radius)}.Len(), max(into.Radius, 25*mm))
	into.Along = into.Along.UnitOr(vec.Vec3{X: 1}).Scale(max(into.Along.Len(), into.Radius))
	f.deepen(into)
}

// deepen starts a pool in a stain that holds enough, or feeds one beside it.
// The stain stays, and the pool grows over it.
func (f *Flow) deepen(stain *liquid.Stain) {
	coarsen(stain)
	if stain.Volume < poolingVolume {
		return
	}
	pool := liquid.Pool{Puddle: stain.Puddle}
	pool.Volume, pool.GoneAt = stain.Volume-dropVolume, 0
	for i := range pool.Radii {
		pool.Radii[i] = float32(0.7 * stain.Radius)
	}
	fed := f.feedPool(stain.Center, pool.Volume, stain.Radius+75*mm)
	if fed || f.addPool(pool) || f.feedPool(stain.Center, pool.Volume, inheritingReach) {
		stain.Volume = dropVolume
	}
}

// fadeStains frees the slots of those that have faded, and now and then of those that a pool has covered.
func (f *Flow) fadeStains() {
	for i := range f.stains {
		stain := &f.stains[i]
		faded := stain.GoneAt != 0 && f.tick >= stain.GoneAt
		if faded {
			f.feedPool(stain.Center, stain.Volume, inheritingReach)
		}
		if faded || i/16%16 == f.tick/spreadTicks%16 && f.drowned(stain) {
			*stain = liquid.Stain{}
		}
	}
}

func (f *Flow) drowned(stain *liquid.Stain) bool {
	for i := 0; i < len(f.pools) && stain.Volume > 0; i++ {
		if p := &f.pools[i]; f.spreads(p) && depthIn(p, stain.Center) > float32(2*stain.Along.Len())+5*mm {
			f.pour(p, stain.Volume)
			return true
		}
	}
	return false
}
