package viscera

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	ticksPerSecond = 60
	maxPasses      = 64 // substeps or iterations

	// These keep every product in the solver finite, whatever the input.
	largestDial = 1e6
	farthest    = 1e12
)

// rules are the settings as the solver uses them: made safe, and scaled to
// one substep.
type rules struct {
	substeps, iterations int

	seconds   float32 // of one substep
	perSecond float32 // substeps per second
	keep      float32 // fraction of its speed that a node keeps
	fall      float32 // change in height that gravity adds

	stretchSoftness, bendSoftness, linkSoftness float32
	linkTearStrain, segmentTearStrain           float32
	hangTicks                                   float32
	curl, viscosity                             float32

	floorY float32

	collide                 bool
	friction, floorFriction float32
	restMove                float32 // a node that moves less than this is at rest
}

func newRules(settings Settings) rules {
	r := rules{
		substeps:          min(max(settings.Substeps, 1), maxPasses),
		iterations:        min(max(settings.Iterations, 1), maxPasses),
		linkTearStrain:    exact.AtLeast(exact.FiniteOr(settings.TearStrain, defaultTearStrain), 0),
		segmentTearStrain: exact.AtLeast(exact.FiniteOr(settings.StrandTearStrain, defaultStrandTearStrain), 0),
		hangTicks:         float32(positive(settings.HangSeconds) * ticksPerSecond),
		viscosity:         exact.Saturate(settings.Viscosity),
		curl:              exact.Saturate(settings.Curl),
		floorY:            signed(settings.FloorY),
		collide:           settings.Collide,
		friction:          positive(settings.Friction),
		floorFriction:     positive(settings.FloorFriction),
	}
	r.seconds = float32(float32(1.0/ticksPerSecond) / float32(r.substeps))
	r.perSecond = 1 / r.seconds
	r.fall = float32(float32(-signed(settings.Gravity)*r.seconds) * r.seconds)
	r.restMove = float32(positive(settings.RestSpeed) * r.seconds)

	r.keep = exact.Saturate(1 - signed(settings.Damping))
	if rate := positive(settings.DampingPerSecond); rate > 0 {
		r.keep = exact.Saturate(1 - float32(rate*r.seconds))
	}

	squared := float32(r.perSecond * r.perSecond)
	r.stretchSoftness = float32(positive(settings.StretchCompliance) * squared)
	r.bendSoftness = float32(positive(settings.BendCompliance) * squared)
	r.linkSoftness = float32(positive(settings.LinkCompliance) * squared)
	return r
}

// signed reads a dial that may have either sign.
func signed(x float32) float32 {
	return exact.Clamp(exact.FiniteOr(x, 0), -largestDial, largestDial)
}

// positive reads a dial that cannot be negative.
func positive(x float32) float32 { return exact.AtLeast(signed(x), 0) }

// place reads a position from the caller.
func place(p vec.Vec3) vec.Vec3 {
	if !p.Finite() {
		return vec.Vec3{}
	}
	limit := vec.Vec3{X: farthest, Y: farthest, Z: farthest}
	return p.Min(limit).Max(limit.Neg())
}
