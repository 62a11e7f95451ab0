package masks

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// Mask is one sphere of damage.
type Mask struct {
	// Center is in world space and moves with the joint.
	Center vec.Vec3
	// RestCenter is the same spot of the body in the rest pose.
	RestCenter vec.Vec3
	// Radius is in metres.
	Radius float32
	// Hardness is the share of the radius that has full weight: at 0 the mask
	// fades from its centre, and at 1 it has a sharp edge.
	Hardness float32
	Channel  Channel
	// Joint is an index into the skeleton's joints, or ClosestJoint.
	Joint int
}

// ClosestJoint may be the joint of a mask given to [Target.Add]. It means the
// joint that is closest to the mask's centre.
const ClosestJoint = -1

// minFade keeps the edge of the hardest mask from being a division by zero.
const minFade = 0.001

// Weight returns how strongly the mask shows at a distance in metres from its
// centre, from 0 to 1:
//
//	t      = clamp((radius − distance) / (radius · max(1 − hardness, 0.001)), 0, 1)
//	weight = t · t · (3 − 2·t)
func (m Mask) Weight(distance float32) float32 {
	return exact.Smoothstep(float32((m.Radius - distance) * m.inverseFade()))
}

// inverseFade is one over the width of the soft edge.
func (m Mask) inverseFade() float32 {
	return exact.FiniteOr(1/float32(m.Radius*exact.AtLeast(1-m.Hardness, minFade)), 0)
}

// centerIn returns the centre that a mode tests against.
func (m Mask) centerIn(mode Mode) vec.Vec3 {
	if mode == RestPose {
		return m.RestCenter
	}
	return m.Center
}

// visible reports whether the mask can show anywhere.
func (m Mask) visible() bool {
	return (m.Channel == Gore || m.Channel == Bruise) && m.Radius > 0 && exact.Finite(m.Radius) &&
		m.Center.Finite() && m.RestCenter.Finite()
}
