package bleeding

import (
	"math"
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/sim/internal/liquid"
	"github.com/flaybench/flaybench/sim/internal/terrain"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	mostSources = 24
	// The wound that [blood.Settings.MLPerSecond] is given for.
	usualAreaMM2, usualDepthMM = 1257, 16
	// A wound has clotted once it bleeds slower than this.
	clottedMLPerSecond = 0.004
	mostMLPerSecond    = 2000
)

// source is a wound that still bleeds.
type source struct {
	outlets [paged.Outlets]terrain.Place
	// radius is how far they lie from their middle, and wellRadius how much of the wound each stands for.
	radius, wellRadius float32
	jet                vec.Vec3
	// firstRate is what mlPerSecond has fallen from.
	mlPerSecond, firstRate float32
	// held has welled up, and waits to run off.
	held     volume
	openedAt int
	// These count the rivulets and the wells that it has made, and say when the next are due.
	rivulets, wells   int
	rivuletAt, wellAt int
	seed              uint32
}

// Open is for package sim and for replays.
func (f *Flow) Open(wound liquid.Wound) {
	if f.diverted != nil {
		*f.diverted = append(*f.diverted, wound)
		return
	}
	if f.off {
		return
	}
	f.tick = f.host.Tick()
	severity := severityOf(&wound)
	f.spray(&wound, severity)
	rate := min(float32(float32(severity*wound.Vessels)*f.settings.MLPerSecond), mostMLPerSecond)
	if !(rate > clottedMLPerSecond) {
		return
	}
	const gushSeconds = 0.4
	s := source{outlets: wound.Outlets, jet: wound.Jet, mlPerSecond: rate, held: fromML(float32(rate * gushSeconds)), openedAt: f.tick}
	s.seed = exact.Scramble(f.seed ^ uint32(f.host.Skin.TexelAt(s.outlets[0])))
	middle := s.middle()
	for _, outlet := range s.outlets {
		s.radius = max(s.radius, outlet.Point.Sub(middle).Len())
	}
	s.wellRadius = exact.Clamp(max(float32(exact.Sqrt(wound.AreaMM2)*(0.45*mm)), float32(0.4*s.radius)), 3*mm, 24*mm)
	f.shed += s.held
	f.addSource(s, wound.Face)
}

// severityOf is 1 for the usual wound. Vessels are cut along a wound's rim, so it follows the root of the area.
func severityOf(wound *liquid.Wound) float32 {
	const bloodlessMM = 0.3
	depthMM := exact.AtLeast(wound.DepthMM-bloodlessMM, 0)
	return float32(exact.Sqrt(wound.AreaMM2/usualAreaMM2) * ((depthMM + depthMM) / (depthMM + usualDepthMM - bloodlessMM)))
}

func (s *source) middle() (sum vec.Vec3) {
	for _, outlet := range s.outlets {
		sum = sum.Add(outlet.Point)
	}
	return sum.Scale(1.0 / paged.Outlets)
}

// addSource takes over the nearest old one if that is the same wound, or if there is no room.
func (f *Flow) addSource(s source, apart bool) {
	nearest, least, middle := -1, float32(math.MaxFloat32), s.middle()
	for i := range f.sources {
		if distance := f.sources[i].middle().Sub(middle).Len(); nearest < 0 || distance < least {
			nearest, least = i, distance
		}
	}
	if nearest >= 0 && (least < float32(0.6*s.radius) && !apart || len(f.sources) >= mostSources) {
		old := &f.sources[nearest]
		// The blow cuts many of the same vessels again.
		s.mlPerSecond = min(vec.Vec2{X: s.mlPerSecond, Y: old.mlPerSecond}.Len(), mostMLPerSecond)
		s.held += old.held
		f.sources = slices.Delete(f.sources, nearest, nearest+1)
	}
	s.firstRate = s.mlPerSecond
	f.sources = append(f.sources, s)
}

// bleed steps the sources.
func (f *Flow) bleed() {
	clotting := 1 - math.Ln2*tickSeconds/f.settings.ClottingSeconds
	for i := len(f.sources) - 1; i >= 0; i-- {
		s := &f.sources[i]
		s.mlPerSecond = float32(s.mlPerSecond * clotting)
		if s.mlPerSecond < clottedMLPerSecond {
			f.film += s.held
			f.sources = slices.Delete(f.sources, i, i+1)
			continue
		}
		ml := float32(s.mlPerSecond * tickSeconds)
		if f.pulses(s) {
			f.spurt(s, float32(ml*f.settings.Pulse))
			ml = float32(ml * (1 - f.settings.Pulse))
		}
		welled := fromML(ml)
		s.held, f.shed = s.held+welled, f.shed+welled
		if f.tick >= s.wellAt {
			f.well(s)
		}
		if f.tick >= s.rivuletAt && s.held >= dropVolume {
			f.overflow(s)
		}
	}
}

// pulses is false once a cut has taken either of the outlets between which an artery spurts.
func (f *Flow) pulses(s *source) bool {
	cutOff := f.host.CutOff
	return s.jet != (vec.Vec3{}) && (cutOff == nil || !cutOff(s.outlets[0]) && !cutOff(s.outlets[paged.Outlets/2]))
}

// overflow starts a rivulet. A wound has a few lips that it runs over, more the faster it bleeds,
// and fewer on a body that has many runs already.
func (f *Flow) overflow(s *source) {
	const half = paged.Outlets / 2
	lips := 1 + int(exact.Clamp(float32(exact.Sqrt(s.mlPerSecond)*1.2)+s.radius/(50*mm), 0, half-1))
	lips = min(lips, 1+5/len(f.sources))
	lip := s.rivulets % lips
	at, other := s.outlets[lip], s.outlets[lip+half]
	if f.host.Skin.Pose(other).Point.Y < f.host.Skin.Pose(at).Point.Y {
		at = other
	}
	// The more wounds there are, the fewer and the fuller are the rivulets of each.
	s.rivuletAt = f.tick + max(70, 28*len(f.sources))
	if s.rivulets+1 < lips {
		s.rivuletAt = f.tick + 24
	}
	s.rivulets++
	if over, covered := f.host.Skin.Over(at); covered && f.host.Soaks(over.Triangle) {
		at = over
	}
	if !f.startRivulet(at, s.held, s.seed+uint32(lip), min(s.radius, s.wellRadius)) {
		f.release(drop{point: f.host.Skin.Pose(at).Point, volume: s.held})
	}
	s.held = 0
}

// well keeps one part of a wound wet, and fills it if it lies low. Cloth over it soaks through.
func (f *Flow) well(s *source) {
	const fillTicks, soakedML = 150, 25
	at := s.outlets[s.wells%paged.Outlets]
	s.wells++
	s.wellAt = f.tick + max(16, 12*len(f.sources))
	posed, age := f.host.Skin.Pose(at), float32(f.tick-s.openedAt)
	low := at.Point.Sub(s.middle()).Dot(posed.Downhill) / (s.radius + mm)
	depth := exact.Saturate(0.3 + float32(0.9*low) + float32(0.7*posed.Normal.Y))
	peak := exact.Mix(0.35, 1, float32(depth*exact.Saturate(age/fillTicks)))
	f.paint(&f.traces.Wells, at, at.Point, brush{radius: float32(0.75 * s.wellRadius), ramp: float32(0.25 * s.wellRadius), peak: peak})

	if over, covered := f.host.Skin.Over(at); covered {
		at = over
	}
	if f.host.Soaks(at.Triangle) {
		bledML := float32((s.firstRate - s.mlPerSecond) * (f.settings.ClottingSeconds / math.Ln2))
		radius := float32(exact.Sqrt(bledML/(bledML+soakedML)) * exact.Mix(16*mm, 30*mm, depth))
		below, _, _ := f.host.Skin.Walk(at, posed.Downhill.UnitOr(vec.Vec3{}), float32(0.5*radius))
		f.paint(&f.traces.Runs, below, below.Point, brush{radius: radius, ramp: wickRamp, peak: 0.8})
	}
}
