package bleeding

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/terrain"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	// fullSpeed, in m/s, is that of a full rivulet of the usual thickness down dry, upright skin.
	fullSpeed = 0.052
	// A wet track is faster, and takes less.
	wetSpeedUp, wetShare    = 2.4, 0.1
	longestStep, turningWay = 11 * mm, 2.5 * mm
	// These are the millilitres that a metre of run leaves behind.
	skinMLPerMetre, clothMLPerMetre = 0.5, 2.5
)

// advance takes a rivulet one step downhill.
func (f *Flow) advance(r *rivulet, posed *terrain.Posed, seconds float32) {
	vigour := exact.Clamp(exact.Sqrt(r.volume.ML()/0.25), 0.2, 1)
	speed := float32(float32(vigour*exact.Mix(0.45, 1, posed.Downhill.Len())) * (fullSpeed * usualThicknessMM / f.settings.ThicknessMM))
	step, mlPerMetre := min(float32(speed*seconds), longestStep), float32(skinMLPerMetre)
	if f.host.Soaks(r.at.Triangle) {
		mlPerMetre = clothMLPerMetre
	}
	wetStep := min(float32(step*wetSpeedUp), longestStep)
	f.steer(r, posed, step)
	wet := f.followTrack(r, wetStep)
	if wet {
		step, mlPerMetre = wetStep, float32(mlPerMetre*wetShare)
	} else {
		f.wander(r, step)
	}
	to, turned, blocked := f.host.Skin.Walk(r.at, r.heading.UnitOr(vec.Vec3{}), step)
	r.at, r.heading = to, turned.Scale(r.heading.Len())
	f.trace(r, blocked, wet)
	f.deposit(r, 1+fromML(float32(mlPerMetre*step)))
	f.longestRun = max(f.longestRun, r.run())

	r.detour, r.unchecked, r.spill = r.detour+step, r.unchecked+step, max(r.spill-step, 0)
	switch {
	case blocked || r.circles(step):
		f.halt(r, posed, blocked)
	case wet: // others have looked before
		r.unchecked = min(r.unchecked, step)
	case r.unchecked > 8*mm:
		f.surface(r)
	}
	if other := f.join(r.at, r.volume, 2*mm+float32(0.6*step), r); other != nil {
		f.paint(&f.traces.Runs, r.at, other.at.Point, f.brushFor(r))
		other.length += max(r.run()-other.run(), 0)
		r.volume = 0
	}
}

// followTrack turns a rivulet along a wet track, if one leads about its way.
func (f *Flow) followTrack(r *rivulet, step float32) bool {
	// It must feel beyond its own trace.
	reach := max(step, f.brushFor(r).radius+float32(f.host.TexelMM*(0.7*mm)))
	ahead := r.heading.UnitOr(vec.Vec3{})
	aside := f.host.Skin.Normal(r.at).Cross(ahead)
	best, wettest := ahead, float32(0)
	for _, swerve := range [...]float32{0, 0.27, -0.27, 0.55, -0.55} {
		way := ahead.Add(aside.Scale(swerve))
		wetness := f.wetness(terrain.Place{Triangle: r.at.Triangle, Point: r.at.Point.Add(way.Scale(reach))})
		if wetness > wettest {
			best, wettest = way, wetness
		}
	}
	if wettest > 0.3 {
		r.heading = best.UnitOr(ahead).Scale(r.heading.Len())
	}
	return wettest >= 1
}

// wander turns a rivulet aside on dry skin.
func (f *Flow) wander(r *rivulet, step float32) {
	way := r.run()
	swerve := float32(0.3*wobble(r.seed, way/(31*mm))) + float32(0.24*wobble(^r.seed, way/(9*mm)))
	r.heading = r.heading.Add(f.host.Skin.Normal(r.at).Cross(r.heading).Scale(float32(swerve*step) / (step + turningWay)))
}

// steer turns a rivulet downhill.
func (f *Flow) steer(r *rivulet, posed *terrain.Posed, step float32) {
	normal := f.host.Skin.Normal(r.at)
	r.heading = r.heading.Sub(normal.Scale(r.heading.Dot(normal)))
	if r.heading.Len() < 0.01 {
		r.heading, _ = normal.Frame()
	}
	forward := r.heading.UnitOr(vec.Vec3{})
	wanted := posed.Downhill.Add(forward.Scale(0.06)).UnitOr(forward)
	if r.spill > 0 {
		wanted = forward
	}
	r.heading = r.heading.Lerp(wanted, step/(step+turningWay))
}

// circles reports, every few steps, whether they have led nowhere.
func (r *rivulet) circles(step float32) bool {
	if r.detour < max(12*mm, float32(3.5*step)) {
		return false
	}
	gained := r.at.Point.Sub(r.milestone).Len()
	stuck := gained < float32(0.4*r.detour)
	if !stuck {
		r.length += gained
	}
	r.milestone, r.detour = r.at.Point, 0
	return stuck
}

// halt is for a rivulet at a lowest point, or at the edge of its part. It goes on
// over a part that touches there, or spills out of a hollow, or hangs.
func (f *Flow) halt(r *rivulet, posed *terrain.Posed, atEdge bool) {
	const mostSpills, lead, reach = 8, 4 * mm, 9 * mm
	gravity := f.gravityAt(r.at, posed)
	if r.spills < mostSpills {
		if next, ok := f.host.Skin.Beside(r.at, r.at.Point.Add(gravity.Scale(lead)), reach); ok {
			r.spills++
			f.hop(r, next)
			r.unchecked = -12 * mm // or it would climb back
			return
		}
	}
	if atEdge || posed.Normal.Y < 0.1 || r.spills >= mostSpills {
		f.trace(r, true, false)
		r.hung = gravity
		return
	}
	r.spills++
	r.spill, r.heading = float32(float32(r.spills)*(9*mm)), r.heading.Add(f.scatter()).UnitOr(r.heading)
}

// surface lifts a rivulet that has run under another part onto that.
func (f *Flow) surface(r *rivulet) {
	over, covered := f.host.Skin.Over(r.at)
	passed := r.unchecked
	r.unchecked = 0
	// Blood that wells up under armour stays there.
	if !covered || r.run() < 0 && !f.host.Soaks(over.Triangle) {
		return
	}
	f.hop(r, over)
	edge, _, _ := f.host.Skin.Walk(over, r.heading.Neg().UnitOr(vec.Vec3{}), passed)
	f.paint(&f.traces.Runs, over, edge.Point, f.brushFor(r))
}

func (f *Flow) hop(r *rivulet, to terrain.Place) {
	f.trace(r, true, false)
	posed := f.host.Skin.Pose(to)
	if inWorld(posed.Point) {
		r.length, r.detour = r.run(), 0
		r.at, r.milestone, r.painted, r.world, r.heading = to, to.Point, to.Point, posed.Point, posed.Downhill
	}
}
