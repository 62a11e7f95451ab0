package blood

import (
	"github.com/flaybench/flaybench/sim/internal/exact"
	"github.com/flaybench/flaybench/sim/internal/terrain"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	// fullSpeed, in m/s, is that of a full rivulet of the usual thickness down dry, upright skin.
	fullSpeed = 0.052
	// A wet track is faster, and takes less.
	wetSpeedUp, wetShare = 2.4, 0.1
	longestStep          = 10 * mm
	// These are the millilitres that a metre of run leaves behind.
	skinMLPerMetre, clothMLPerMetre = 0.5, 2.5
)

// advance takes a rivulet one step downhill.
func (f *Flow) advance(r *rivulet, posed *terrain.Posed, seconds float32) {
	wet, pull := f.feelAhead(r)
	vigour := exact.Clamp(exact.Sqrt(r.volume.ML()/0.25), 0.2, 1)
	speed := float32(float32(vigour*exact.Mix(0.45, 1, posed.Downhill.Len())) * (fullSpeed * usualThicknessMM / f.settings.ThicknessMM))
	mlPerMetre := float32(skinMLPerMetre)
	if f.host.Soaks(r.at.Triangle) {
		mlPerMetre = clothMLPerMetre
	}
	// Dry skin turns it aside by chance, and a wet track holds it.
	swerve := float32(0.7 * pull)
	if wet {
		speed, mlPerMetre = float32(speed*wetSpeedUp), float32(mlPerMetre*wetShare)
	} else {
		way := r.run()
		swerve += float32(0.3*wobble(r.seed, way/(31*mm))) + float32(0.24*wobble(^r.seed, way/(9*mm)))
	}
	step := min(float32(speed*seconds), longestStep)

	f.steer(r, posed, swerve, step)
	to, turned, blocked := f.host.Skin.Walk(r.at, r.heading.UnitOr(vec.Vec3{}), step)
	r.at, r.heading = to, turned.Scale(r.heading.Len())
	f.trace(r, blocked, wet)
	f.deposit(r, 1+fromML(float32(mlPerMetre*step)))
	f.longestRun = max(f.longestRun, r.run())

	r.detour, r.unchecked, r.spill = r.detour+step, r.unchecked+step, max(r.spill-step, 0)
	switch {
	case blocked || r.circles(step):
		f.halt(r, posed, blocked)
	case r.unchecked > 7*mm:
		f.surface(r)
	}
	if other := f.join(r.at, r.volume, 2*mm+float32(0.6*step), r); other != nil {
		f.paint(&f.traces.Runs, r.at, other.at.Point, f.brushFor(r))
		other.length += max(r.run()-other.run(), 0)
		r.volume = 0
	}
}

// feelAhead reports whether a rivulet is on a wet track, and how much wetter its left is than its right.
func (f *Flow) feelAhead(r *rivulet) (wet bool, pull float32) {
	reach := float32(max(1.5*f.host.TexelMM, 3) * mm)
	ahead := r.heading.UnitOr(vec.Vec3{}).Scale(reach)
	aside := f.host.Skin.Normal(r.at).Cross(ahead).Scale(0.7)
	feel := func(offset vec.Vec3) float32 {
		return f.wetness(terrain.Place{Triangle: r.at.Triangle, Point: r.at.Point.Add(offset)})
	}
	ahead = ahead.Scale(1.3)
	left, right := feel(ahead.Add(aside)), feel(ahead.Sub(aside))
	return feel(ahead) >= 1, exact.Clamp(left-right, -1, 1)
}

// steer turns a rivulet downhill, and to its left by a swerve.
func (f *Flow) steer(r *rivulet, posed *terrain.Posed, swerve, step float32) {
	const turningWay = 2.5 * mm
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
	wanted = wanted.Add(normal.Cross(forward).Scale(swerve))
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
