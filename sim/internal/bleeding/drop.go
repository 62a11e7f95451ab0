package bleeding

import (
	"math"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/terrain"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	// dropVolume is that of a slow drip.
	dropVolume = 50 * microlitre
	gravity    = 9.81
	// clearance is how far off the skin a drop starts.
	clearance = 3 * mm
	// longestFlight ends a fall that finds no ground.
	longestFlight = 10 * ticksPerSecond
)

type drop struct {
	point, velocity vec.Vec3
	volume          volume
	age             int
	target          target
}

// target is where a drop will meet the body, and at what age. With 0 it will not.
// One ray at the start is far cheaper than one for each tick.
type target struct {
	at  terrain.Place
	age int
}

// mayCast rations rays.
func (f *Flow) mayCast() bool {
	const ticksPerRay = 10
	if f.tick-f.castAt < ticksPerRay {
		return false
	}
	f.castAt = f.tick
	return true
}

// sight looks for the body along the chord of a flight.
func (f *Flow) sight(from, velocity vec.Vec3, seconds float32) target {
	flight := func(seconds float32) vec.Vec3 {
		return velocity.Sub(vec.Vec3{Y: float32(gravity / 2 * seconds)}).Scale(seconds)
	}
	at, found := f.host.Skin.Cast(from, flight(seconds))
	if !found {
		return target{}
	}
	distance, age := f.host.Skin.Pose(at).Point.Sub(from).Len(), 1
	for age < ticksPerSecond && flight(float32(float32(age)*tickSeconds)).Len() < distance {
		age++
	}
	return target{at, age}
}

// release puts a drop into the air. At the cap it merges with the nearest.
func (f *Flow) release(d drop) {
	switch {
	case !inWorld(d.point) || !inWorld(d.velocity):
		f.grounded += d.volume
	case len(f.drops) < f.settings.MaxDrops:
		f.drops = append(f.drops, d)
	case len(f.drops) == 0:
		f.land(d.point, vec.Vec3{}, d.volume)
	default:
		nearest, least := 0, float32(math.MaxFloat32)
		for i := range f.drops {
			if away := f.drops[i].point.Sub(d.point); away.Dot(away) < least {
				nearest, least = i, away.Dot(away)
			}
		}
		f.drops[nearest].volume += d.volume
	}
}

// fall steps the drops.
func (f *Flow) fall() {
	const drag = 0.994
	kept := 0
	for i := range f.drops {
		d := &f.drops[i]
		d.velocity = d.velocity.Scale(drag).Sub(vec.Vec3{Y: gravity * tickSeconds})
		from := d.point
		d.point, d.age = from.Add(d.velocity.Scale(tickSeconds)), d.age+1
		if d.age == d.target.age && f.splash(d) {
			continue
		}
		if below := f.host.GroundY(d.point) - d.point.Y; below >= 0 || d.age >= longestFlight {
			above := exact.AtLeast(from.Y-f.host.GroundY(from), 0)
			f.land(from.Lerp(d.point, exact.Saturate(above/(above+below))), d.velocity, d.volume)
			continue
		}
		f.drops[kept] = *d
		kept++
	}
	f.drops = f.drops[:kept]
}

// splash lands a drop on its target, unless the body has moved out of its way.
func (f *Flow) splash(d *drop) bool {
	at := d.target.at
	miss := f.host.Skin.Pose(at).Point.Sub(d.point).Len()
	if !(miss < 40*mm+float32(d.velocity.Len()*tickSeconds)) {
		return false
	}
	u, v := f.host.Skin.Normal(at).Frame()
	aside := f.scatter()
	at, _, _ = f.host.Skin.Walk(at, u.Scale(aside.X).Add(v.Scale(aside.Y)).UnitOr(u), float32(aside.Len()*(4*mm)))
	// Most drops that find no track glance off, or a leg under a drip would soon be nothing but runs.
	const strayTicks = 3 * ticksPerSecond
	onTrack := f.wetness(at) >= 1
	switch {
	case d.volume < dropVolume && !onTrack:
		f.film += d.volume
	case f.join(at, d.volume, 45*mm, nil) != nil:
		return true
	case len(f.rivulets) >= mostRivulets/2: // the rest are kept for wounds
		return false
	case onTrack:
		return f.startRivulet(at, d.volume, f.thrown, 0)
	case f.strayedAt > 0 && f.tick-f.strayedAt < strayTicks || !f.startRivulet(at, d.volume, f.thrown, 0):
		return false
	default:
		f.strayedAt = f.tick
	}
	f.paint(&f.traces.Runs, at, at.Point, f.sharpBrush(min(float32(1.5*radiusOf(d.volume)), 4*mm), 0.9))
	return true
}

// radiusOf returns that of a sphere.
func radiusOf(v volume) float32 {
	// Newton's method, since a cube root differs between processors. A nanolitre is 1/1000 mm³.
	cube := float32(float32(v)*(3/(4000*math.Pi))) + 1e-6
	root := exact.Sqrt(exact.Sqrt(cube))
	for range 4 {
		root = (root + root + cube/float32(root*root)) / 3
	}
	return float32(root * mm)
}
