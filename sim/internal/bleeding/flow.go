package bleeding

import (
	"cmp"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/sim/blood"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/internal/liquid"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	ticksPerSecond = 60
	tickSeconds    = 1.0 / ticksPerSecond
	mm             = 0.001
	microlitre     = liquid.Millilitre / 1000
)

// usualThicknessMM is the thickness for which speeds and widths are given.
const usualThicknessMM = 2.5

type volume = liquid.Volume

// Flow is the blood of one actor.
type Flow struct {
	host     liquid.Host
	settings blood.Settings
	// off is set by the one switch for all blood.
	off  bool
	seed uint32
	// edgeLevel is the level of a trace at which the shader draws the edge of wet blood.
	edgeLevel float32

	state
	traces paged.Flow

	tick     int
	landings []blood.Landing
	// splashed counts the landings that belong to the last step.
	splashed int
	diverted *[]liquid.Wound
}

// state is all that is saved, but for the traces.
type state struct {
	sources  []source
	rivulets []rivulet
	drops    []drop
	stains   []liquid.Stain
	pools    []liquid.Pool

	// shed is all that ever left a wound, and grounded all that has come down.
	// Film is what rivulets have left behind them.
	shed, film, grounded volume
	longestRun           float32
	// thrown counts random numbers, and turn is the next rivulet to move.
	thrown uint32
	turn   int
	// castAt is the tick of the last ray, and strayedAt that of the last run that a drop began on dry skin.
	castAt, strayedAt int
	// busyUntil is the tick by which the ground is still.
	busyUntil int
}

// New returns a flow with no blood in it. Tune it before its first step.
func New(host liquid.Host) *Flow {
	f := &Flow{host: host}
	f.traces.Runs.Grid, f.traces.Wells.Grid = host.Canvas.Changes.Grid, host.Canvas.Changes.Grid
	host.Canvas.Marks.Flow = &f.traces
	return f
}

// Tune changes the settings. Wounds that already bleed keep their rates.
func (f *Flow) Tune(settings blood.Settings, wounds *flay.Settings) {
	// A program that fills in a preset by hand may leave these at 0.
	defaults := blood.DefaultSettings()
	settings.ThicknessMM = cmp.Or(settings.ThicknessMM, defaults.ThicknessMM)
	settings.ClottingSeconds = cmp.Or(settings.ClottingSeconds, defaults.ClottingSeconds)
	f.settings, f.seed, f.off = settings, wounds.Seed, !(wounds.Blood > 0)
	f.edgeLevel = paged.WetFilm / paged.ThickestRun * paged.TopLevel / (0.55 + float32(0.56*wounds.Blood))
	if f.off {
		f.CopyFrom(nil)
	}
}

// Step ends a tick.
func (f *Flow) Step() {
	f.landings = append(f.landings[:0], f.landings[f.splashed:]...)
	f.tick = f.host.Tick()
	if f.diverted == nil && (len(f.sources)+len(f.rivulets)+len(f.drops) > 0 || f.tick <= f.busyUntil) {
		f.fall()
		f.bleed()
		f.creep()
		f.spread()
	}
	f.splashed = len(f.landings)
}

// Divert is for replays, which run blood apart from wounds. From now on the flow
// appends each new wound to a list, and changes by [Flow.CopyFrom] alone.
func (f *Flow) Divert(to *[]liquid.Wound) { f.diverted = to }

// Stats returns the present figures, which are zero for a nil flow.
func (f *Flow) Stats() blood.Stats {
	if f == nil {
		return blood.Stats{}
	}
	stats := blood.Stats{LongestRunMM: f.longestRun / mm}
	onBody, inAir := f.film, volume(0)
	for i := range f.sources {
		onBody += f.sources[i].held
		stats.MLPerSecond += f.sources[i].mlPerSecond
	}
	for i := range f.rivulets {
		onBody += f.rivulets[i].volume
	}
	for i := range f.drops {
		inAir += f.drops[i].volume
	}
	ml := func(v volume) float64 { return float64(v) / float64(liquid.Millilitre) }
	stats.ShedML, stats.OnBodyML, stats.InAirML, stats.OnGroundML = ml(f.shed), ml(onBody), ml(inAir), ml(f.grounded)
	stats.PoolMM2, stats.PoolWidthMM = f.measurePools()
	return stats
}

// Landings lists those of the last step. A nil flow has none.
func (f *Flow) Landings() []blood.Landing {
	if f == nil {
		return nil
	}
	return f.landings[:f.splashed]
}

// chance returns the next random number, from 0 up to 1.
func (f *Flow) chance() float32 {
	f.thrown++
	return exact.Draw(f.seed, f.thrown)
}

// scatter returns a random vector of length 1 at most, likelier short than long.
func (f *Flow) scatter() vec.Vec3 {
	way := vec.Vec3{X: f.chance() - 0.5, Y: f.chance() - 0.5, Z: f.chance() - 0.5}
	return way.UnitOr(vec.Vec3{}).Scale(f.chance())
}

// wobble is smooth noise from −1 to 1, with one bend for each unit.
func wobble(seed uint32, at float32) float32 {
	at = exact.Clamp(at+8, 0, 1e6)
	whole := uint32(at)
	level := exact.Mix(exact.Draw(seed, whole), exact.Draw(seed, whole+1), exact.Smoothstep(at-float32(whole)))
	return level + level - 1
}

// fromML rounds down. What is not a number gives 0.
func fromML(ml float32) volume {
	return volume(float32(exact.Clamp(ml, 0, 1e6) * float32(liquid.Millilitre)))
}

// inWorld is false for a point too far off to reckon with.
func inWorld(point vec.Vec3) bool { return point.Dot(point) < 1e14 }
