package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/flaybench/flaybench/sim/vec"
)

// A clip gives a pose for each phase, from 0 to 1.
type clip struct {
	name    string
	seconds float32
	pose    func(phase float32) pose
	// once is for a clip that doesn't end where it began.
	once bool
}

type pose struct {
	// degrees turns each joint within its parent.
	degrees [jointCount]vec.Vec3
	// shift moves the hips from where they rest.
	shift vec.Vec3
}

// sided takes a turn of a joint of the left side. For the right it gives the twin, and the mirrored angles.
func sided(right bool, joint int, degrees vec.Vec3) (int, vec.Vec3) {
	if right {
		return onRight(joint), at(degrees.X, -degrees.Y, -degrees.Z)
	}
	return joint, degrees
}

func (p *pose) set(right bool, joint int, degrees vec.Vec3) {
	joint, degrees = sided(right, joint, degrees)
	p.degrees[joint] = degrees
}

func (p *pose) add(right bool, joint int, degrees vec.Vec3) {
	joint, degrees = sided(right, joint, degrees)
	p.degrees[joint] = p.degrees[joint].Add(degrees)
}

// rotation returns a joint's turn. Below the shoulder, angles are about the
// axes of the spread arm, so that the elbow is a hinge.
func (p *pose) rotation(joint int) mgl32.Quat {
	var spread vec.Vec3
	switch joint {
	case forearm, wrist:
		spread = armSpread
	case onRight(forearm), onRight(wrist):
		spread = armSpread.Neg()
	}
	return turn(spread).Mul(turn(p.degrees[joint])).Mul(turn(spread.Neg())).Normalize()
}

func (p *pose) world(joint int) vec.Affine {
	if joint < 0 {
		return placement(p.shift, upright)
	}
	return p.world(skeleton[joint].parent).Mul(rigid(offset(joint), p.rotation(joint)))
}

// stand raises or lowers the hips until the lower foot is on the floor.
func (p *pose) stand() {
	lowest := float32(far)
	for _, side := range []int{0, toRight} {
		heel := p.world(ankle + side).Point(at(0, 30-ankleAt.Y, -26))
		lowest = min(lowest, fuse(heel.Y-30, p.world(toe+side).Origin.Y-skeleton[toe].at.Y, 2))
	}
	p.shift.Y -= lowest
}

// wave is a cosine that peaks at the given phase.
func wave(phase, peak float32) float32 { return float32(math.Cos(2 * math.Pi * float64(phase-peak))) }

// cycle follows a closed spline through evenly spaced values.
func cycle(phase float32, values ...float32) float32 {
	position := phase * float32(len(values))
	value := func(step int) float32 { return values[(int(position)+step+len(values))%len(values)] }
	return hermite(value(0), value(1), (value(1)-value(-1))/2, (value(2)-value(0))/2, position-float32(int(position)))
}

// walk starts as the left heel strikes.
func walk(phase float32) (p pose) {
	twist, drop := wave(phase, 0), wave(phase, 0.2)
	p.degrees[hips] = at(2, -5*twist, 2.5*drop)
	p.degrees[spine] = at(1, 4*twist, -2.5*drop)
	p.degrees[chest] = at(0.5+0.6*wave(2*phase, 0.3), 6*twist, -1.2*drop)
	p.degrees[neck] = at(0, -2.5*twist, 0.6*drop)
	p.degrees[skull] = at(-2, -2*twist, 0.6*drop)
	p.shift.X = 16 * wave(phase, 0.28)
	for side, step := range []float32{phase, phase + 0.5} {
		right, swing := side == 1, wave(step, 0.52)
		hip := cycle(step, 23, 20, 11, 1, -8, -14, -8, 9, 22, 26)
		knee := cycle(step, 4, 16, 14, 8, 6, 12, 36, 60, 50, 17)
		lift := cycle(step, 1, -2, 3, 7, 10, 7, -12, -8, 2, 3)
		p.set(right, thigh, at(-hip-2, 5*wave(step, 0)-2, -2.6-2.5*wave(step, 0.2)-wave(step, 0.28)))
		p.set(right, shin, at(knee, 0, 0))
		p.set(right, ankle, at(-lift, 0, 2.6))
		p.set(right, toe, at(-cycle(step, 6, 0, 0, 0, 4, 19, 40, 8, 0, 5), 0, 0))
		p.set(right, collar, at(0, -2*swing, -2))
		p.set(right, upperArm, at(6-15*swing, 2, -13))
		p.set(right, forearm, at(-15-9*wave(step, 0.58), 0, 0))
		p.set(right, wrist, at(-3*wave(step, 0.66), -10, -4))
	}
	p.stand()
	return p
}

// idle breathes once and shifts its weight.
func idle(phase float32) (p pose) {
	breath, sway := wave(phase, 0.4), wave(phase, 0.25)
	const lean = 0.5
	p.shift.X = 7.5 * sway
	p.degrees[spine] = at(0.4*breath, 0, 0.5*sway)
	p.degrees[chest] = at(-1.1*breath, 1.2*sway, 0)
	p.degrees[neck] = at(0.7*breath, 0, 0)
	p.degrees[skull] = at(0, 4*wave(phase, 0.75), -0.5*sway)
	for side, outwards := range []float32{sway, -sway} {
		right := side == 1
		p.set(right, thigh, at(0, 0, -lean*outwards))
		p.set(right, ankle, at(0, 0, lean*outwards))
		p.set(right, collar, at(0, 0, -2+0.9*breath))
		p.set(right, upperArm, at(2+breath, -6, -13-0.5*breath))
		p.set(right, forearm, at(-10-1.5*breath, 0, 0))
		p.set(right, wrist, at(0, -10, -4))
	}
	return p
}

// reach draws the right forearm across the belly, up over the chest and back.
func reach(phase float32) pose {
	p := idle(0)
	bent := ramp(0.02, 0.26, phase) * ramp(0.98, 0.74, phase)
	across := ramp(0.1, 0.36, phase) * ramp(0.9, 0.66, phase)
	raised := ramp(0.3, 0.5, phase) * ramp(0.72, 0.54, phase)
	p.degrees[chest].Y += 6 * across
	p.degrees[skull] = p.degrees[skull].Add(at(9*across, 10*across, 0))
	p.degrees[onRight(collar)].Y += 12 * across
	p.degrees[onRight(upperArm)] = p.degrees[onRight(upperArm)].Add(at(-4*bent+2*across-9*raised, 66*across, -17*across))
	p.degrees[onRight(forearm)].X -= 66*bent + 24*raised
	return p
}
