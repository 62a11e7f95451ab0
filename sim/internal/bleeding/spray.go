package bleeding

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/sim/internal/liquid"
	"github.com/flaybench/flaybench/sim/vec"
)

// sprays has each kind's share of the volume and of the speed, its drops for the
// usual wound, and the tangent of its cone.
var sprays = [...]struct{ volume, speed, drops, cone float32 }{
	liquid.Back:    {0.3, 0.45, 18, 0.8},
	liquid.Forward: {1, 1, 30, 0.4},
	liquid.Arc:     {0.7, 0.8, 28, 0.05},
}

// spray throws the drops of a blow.
func (f *Flow) spray(wound *liquid.Wound, severity float32) {
	// Only some drops look for the body in their way, which is costly. The largest do.
	const mostCasts, castAbove = 6, 0.55
	kind := sprays[wound.Spray]
	ml := float32(float32(kind.volume*severity) * f.settings.SprayML)
	if !(ml > 0.001) {
		return
	}
	count, casts := 1+int(float32(kind.drops*min(exact.Sqrt(severity), 2))), 0
	direction := wound.Direction.UnitOr(vec.Vec3{})
	if wound.Spray == liquid.Arc && direction == (vec.Vec3{}) {
		direction = f.lengthwise(wound)
	}
	for i := range count {
		from := f.host.Skin.Pose(wound.Outlets[i%paged.Outlets])
		size, pace := f.chance(), exact.Mix(0.25, 1, f.chance())
		way := from.Normal.Add(direction.Scale(3))
		switch wound.Spray {
		case liquid.Back:
			way = from.Normal.Sub(direction.Scale(0.7))
		case liquid.Arc: // the blade turns away from the body as it gathers speed
			swung := float32(i+1) / float32(count)
			way, pace = direction.Add(from.Normal.Scale(exact.Mix(0.15, 1.3, swung))), exact.Mix(0.3, 1, swung)
		}
		way = way.UnitOr(from.Normal).Add(f.scatter().Scale(kind.cone))
		// Most are small. The weights average 1.
		weight := 0.1 + float32(3.6*float32(size*float32(size*size)))
		d := drop{
			point:    from.Point.Add(from.Normal.Scale(clearance)),
			velocity: way.Scale(float32(float32(pace*kind.speed) * f.settings.SpraySpeed)),
			volume:   1 + fromML(float32(ml*weight)/float32(count)),
		}
		if size > castAbove && casts < mostCasts {
			casts++
			d.target = f.sight(d.point, d.velocity, 0.3)
		}
		f.shed += d.volume
		f.release(d)
	}
}

// lengthwise returns the line of a cut in world space.
func (f *Flow) lengthwise(wound *liquid.Wound) vec.Vec3 {
	var longest vec.Vec3
	for _, outlet := range wound.Outlets {
		if step := outlet.Point.Sub(wound.Outlets[0].Point); step.Dot(step) > longest.Dot(longest) {
			longest = step
		}
	}
	return f.host.Skin.Turn(wound.Outlets[0], longest)
}

// spurt throws what an artery sheds in a tick, on average, during the first third of each heartbeat.
func (f *Flow) spurt(s *source, ml float32) {
	const beatTicks, spurtTicks, fastest = 44, 12, 2.4
	phase := (f.tick - s.openedAt) % beatTicks
	// Many wounds share the drops that there may be.
	every := 1 + min(len(f.sources)/5, 2)
	if phase < 1 || phase > spurtTicks || phase%every != 0 || !(ml > 0) {
		return
	}
	first, opposite := f.host.Skin.Pose(s.outlets[0]), f.host.Skin.Pose(s.outlets[paged.Outlets/2])
	middle := first.Point.Lerp(opposite.Point, 0.5)
	through := float32(phase) / (spurtTicks + 1)
	pressure := float32(float32(4*through) * (1 - through))
	vigour := float32(exact.Sqrt(s.mlPerSecond/s.firstRate) * exact.Mix(0.35, 1, exact.Saturate(s.firstRate/8)))
	way := f.host.Skin.Turn(s.outlets[0], s.jet)
	d := drop{
		point:    middle.Add(way.Scale(clearance)),
		velocity: way.Add(f.scatter().Scale(0.09)).Scale(float32(float32(fastest*vigour) * exact.Mix(0.35, 1, pressure))),
		volume:   1 + fromML(float32(ml*(float32(beatTicks*every)/spurtTicks))),
	}
	if f.mayCast() {
		d.target = f.sight(d.point, d.velocity, 0.4)
	}
	f.shed += d.volume
	f.release(d)
}
