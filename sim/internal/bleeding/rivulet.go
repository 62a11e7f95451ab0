package bleeding

import (
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/terrain"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	mostRivulets = 32
	// movesPerTick bounds the cost of a tick: more rivulets take longer steps.
	movesPerTick = 3
	// spentVolume is too little to run.
	spentVolume = 12 * microlitre
)

// rivulet is the bead at the tip of a run. It carries all that will flow down
// the run, and leaves a trace behind it.
type rivulet struct {
	at terrain.Place
	// heading lies along the skin, and is shorter than 1 while it turns round.
	heading vec.Vec3
	volume  volume
	seed    uint32
	// world is where it was on the tick movedAt.
	world   vec.Vec3
	movedAt int

	// length is that of its run as far as milestone, and negative within its wound.
	// Since then it has gone the way of detour.
	length, detour float32
	milestone      vec.Vec3
	// painted is where its trace ends.
	painted vec.Vec3
	// unchecked is the way that it has gone without looking for a garment over it.
	unchecked float32
	// spill is the way that it has left to go straight on, out of a hollow, and spills counts its tries.
	spill  float32
	spills int

	// hung is the way of gravity in the rest pose while it hangs at a lowest point, or zero.
	hung vec.Vec3
	// below is where its drops land on the body, as seen on the tick sightedAt.
	below     target
	sightedAt int
}

func (r *rivulet) hangs() bool { return r.hung != vec.Vec3{} }

// run returns the length of its run.
func (r *rivulet) run() float32 { return r.length + r.at.Point.Sub(r.milestone).Len() }

// startRivulet reports whether there was room. The first stretch of its way lies within a wound.
func (f *Flow) startRivulet(at terrain.Place, v volume, seed uint32, within float32) bool {
	posed := f.host.Skin.Pose(at)
	if len(f.rivulets) >= mostRivulets || !inWorld(posed.Point) {
		return false
	}
	f.rivulets = append(f.rivulets, rivulet{
		at: at, heading: posed.Downhill, volume: v, seed: seed, world: posed.Point, movedAt: f.tick,
		length: -within, milestone: at.Point, painted: at.Point,
	})
	return true
}

// creep moves the rivulets whose turn it is.
func (f *Flow) creep() {
	const fewestTicks = 2
	for range min(movesPerTick, len(f.rivulets)) {
		if f.turn >= len(f.rivulets) {
			f.turn = 0
		}
		r := &f.rivulets[f.turn]
		if f.tick-r.movedAt >= fewestTicks {
			f.move(r)
		}
		if r.volume > 0 {
			f.turn++
		} else {
			f.rivulets = slices.Delete(f.rivulets, f.turn, f.turn+1)
		}
	}
}

// move leaves a rivulet without volume once it has ended.
func (f *Flow) move(r *rivulet) {
	const touching, fastest, stillHanging = 5 * mm, 12, 0.93
	posed, seconds := f.host.Skin.Pose(r.at), float32(float32(f.tick-r.movedAt)*tickSeconds)
	if !inWorld(posed.Point) || !f.host.Skin.Present(r.at) {
		f.deposit(r, r.volume)
		return
	}
	velocity := posed.Point.Sub(r.world).Div(seconds)
	if velocity.Len() > fastest { // a jump
		velocity = vec.Vec3{}
	}
	r.world, r.movedAt = posed.Point, f.tick
	if posed.Point.Y-f.host.GroundY(posed.Point) < touching {
		f.drain(r, seconds)
		return
	}
	f.drip(r, &posed, velocity, seconds)
	if r.hangs() && r.hung.Dot(f.gravityAt(r.at, &posed)) < stillHanging {
		r.hung = vec.Vec3{}
	}
	if !r.hangs() {
		f.advance(r, &posed, seconds)
	}
	if r.volume > 0 && r.volume < spentVolume {
		f.settle(r)
	}
}

// gravityAt returns the way down, in the rest pose.
func (f *Flow) gravityAt(at terrain.Place, posed *terrain.Posed) vec.Vec3 {
	return posed.Downhill.Sub(f.host.Skin.Normal(at).Scale(posed.Normal.Y))
}

// deposit leaves some of a rivulet on the skin.
func (f *Flow) deposit(r *rivulet, v volume) {
	v = min(v, r.volume)
	r.volume, f.film = r.volume-v, f.film+v
}

// settle ends a run in a bead.
func (f *Flow) settle(r *rivulet) {
	bead := f.brushFor(r)
	bead.radius, bead.peak = float32(1.3*bead.radius), 1
	f.paint(&f.traces.Runs, r.at, r.painted, f.brushFor(r))
	f.paint(&f.traces.Runs, r.at, r.at.Point, bead)
	f.deposit(r, r.volume)
}

// join pours a volume into a rivulet near a place, if there is one besides self.
func (f *Flow) join(at terrain.Place, v volume, reach float32, self *rivulet) *rivulet {
	for i := range f.rivulets {
		other := &f.rivulets[i]
		away := other.at.Point.Sub(at.Point)
		if away.Dot(away) < float32(reach*reach) && other != self && other.volume > 0 {
			other.volume += v
			return other
		}
	}
	return nil
}

// drain lets a rivulet that touches the ground run off.
func (f *Flow) drain(r *rivulet, seconds float32) {
	v := min(r.volume, dropVolume+fromML(float32(r.volume.ML()*exact.Saturate(seconds))))
	r.volume -= v
	f.land(r.world, vec.Vec3{}, v)
}

// drip sheds drops: freely from a lowest point, and elsewhere the more the skin overhangs or shakes.
func (f *Flow) drip(r *rivulet, posed *terrain.Posed, velocity vec.Vec3, seconds float32) {
	const clingingML, secondsPerDrop, sightTicks = 0.3, 0.06, 40
	overhang := exact.Smoothstep((-0.05 - posed.Normal.Y) / 0.8)
	shaking := float32(0.35 * exact.Saturate(velocity.Len()-0.25))
	mlPerSecond := float32((float32(0.9*overhang) + shaking) * (r.volume.ML() - clingingML))
	if r.hangs() {
		mlPerSecond = 0.03 + float32(0.6*r.volume.ML())
	}
	dropML := max(float32(mlPerSecond*max(seconds, secondsPerDrop)), dropVolume.ML())
	if !(mlPerSecond > 0) || float32(f.chance()*dropML) > float32(mlPerSecond*seconds) {
		return
	}
	if r.volume < dropVolume {
		f.settle(r)
		return
	}
	d := drop{
		point:    posed.Point.Add(posed.Normal.Scale(clearance)),
		velocity: velocity.Add(posed.Normal.Scale(0.04)).Add(f.scatter().Scale(0.06)),
		volume:   min(fromML(dropML), r.volume),
	}
	if (r.sightedAt == 0 || f.tick-r.sightedAt > sightTicks) && f.mayCast() {
		// A drop keeps pace with the body, and so falls straight down it.
		r.below, r.sightedAt = f.sight(d.point, posed.Normal.Scale(0.04), 0.7), f.tick
	}
	d.target = r.below
	r.volume -= d.volume
	f.release(d)
}
