package sever

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// Piece is a part that has been cut off: a rigid body, in the pose that it was cut in.
// Its slices are shared: never write to them.
type Piece struct {
	// Cut is the one that made it, during Tick.
	Cut  *Cut
	Tick int
	// Pose is the whole skeleton as it was, in the piece's own space.
	Pose mesh.Pose
	// Joints lists those that went with it, whole or in part.
	Joints []int

	MassKG float32
	// Center is the flesh's centre of mass, and Hull the corners of a convex shape to
	// collide with. Both are in the piece's own space, and change if it is cut again.
	Center vec.Vec3
	Hull   []vec.Vec3

	// Transform takes that space to the world. It neither scales nor mirrors.
	Transform vec.Affine
	// Velocity is that of the centre, and Spin is in radians a second about its own direction.
	Velocity, Spin vec.Vec3
	// AtRest is set once it lies still, and Placed while the game moves it.
	AtRest, Placed bool

	// compliance is the inverse of the inertia of each kilogram, in its own space.
	compliance vec.Affine
	// stillTicks and groundTicks count how long it has lain still, and touched the ground.
	stillTicks, groundTicks int
}

// WorldCenter returns where the centre of mass is.
func (p *Piece) WorldCenter() vec.Vec3 { return p.Transform.Point(p.Center) }

// WorldPose sets a pose to the one that puts the piece where it lies.
func (p *Piece) WorldPose(pose *mesh.Pose) {
	pose.Joints, pose.MorphWeights = pose.Joints[:0], p.Pose.MorphWeights
	for _, joint := range p.Pose.Joints {
		pose.Joints = append(pose.Joints, p.Transform.Mul(joint))
	}
}

func (p *Piece) setBulk(b bulk) {
	p.MassKG, p.Center, p.Hull = b.massKG, b.center, b.hull
	// A little inertia all round keeps a sliver from spinning wildly.
	t := b.inertia
	least := float32(0.02 * (t.X.X + t.Y.Y + t.Z.Z))
	t.X.X, t.Y.Y, t.Z.Z = t.X.X+least, t.Y.Y+least, t.Z.Z+least
	p.compliance, _ = t.Inverse()
	p.wake()
}

func (p *Piece) wake() { p.AtRest, p.stillTicks, p.groundTicks = false, 0, 0 }

// turnOf returns the spin that a push of a metre a second gives at an arm from the centre.
func (p *Piece) turnOf(arm, push vec.Vec3) vec.Vec3 {
	t, torque := &p.Transform, arm.Cross(push)
	own := vec.Vec3{X: t.X.Dot(torque), Y: t.Y.Dot(torque), Z: t.Z.Dot(torque)}
	return t.Direction(p.compliance.Direction(own))
}

func (p *Piece) push(arm, push vec.Vec3) {
	p.Velocity, p.Spin = p.Velocity.Add(push), p.Spin.Add(p.turnOf(arm, push))
}

// Ground returns its height above or below a point.
type Ground func(point vec.Vec3) float32

const (
	substeps     = 4
	substep      = float32(1) / (60 * substeps)
	gravity      = 9.81
	friction     = 0.7
	mostSpin     = 25
	mostSpeed    = 60
	ticksToSleep = 15
)

func (p *Piece) step(ground Ground) {
	if p.Placed {
		return
	}
	if p.AtRest {
		const slack = 0.003
		if exact.Abs(p.clearance(ground)) < slack {
			return
		}
		p.wake()
	}
	touched := false
	for range substeps {
		p.Velocity.Y -= float32(gravity * substep)
		touched = p.collide(ground) || touched
		p.Velocity, p.Spin = limited(p.Velocity, mostSpeed), limited(p.Spin, mostSpin)
		p.advance()
		p.Transform.Origin.Y -= min(p.clearance(ground), 0)
	}
	p.settle(touched)
}

func limited(v vec.Vec3, length float32) vec.Vec3 {
	if v.Len() <= length {
		return v
	}
	return v.UnitOr(vec.Vec3{}).Scale(length)
}

// clearance returns the height of the lowest corner above the ground.
func (p *Piece) clearance(ground Ground) float32 {
	least := float32(1)
	for _, corner := range p.Hull {
		at := p.Transform.Point(corner)
		least = min(least, at.Y-ground(at))
	}
	return least
}

type contact struct {
	arm, normal vec.Vec3
	// approach is how fast it may still near the ground.
	approach float32
	// pushed and rubbed sum its impulses.
	pushed float32
	rubbed vec.Vec3
}

// collide is a solver of sequential impulses. Flesh doesn't bounce.
func (p *Piece) collide(ground Ground) (touched bool) {
	const iterations, skin, across = 8, 0.002, 0.01
	var room [mostHullPoints]contact
	contacts, center := room[:0], p.WorldCenter()
	for _, corner := range p.Hull {
		at := p.Transform.Point(corner)
		arm, level := at.Sub(center), ground(at)
		if gap := at.Y - level; gap < skin+float32(substep*p.Velocity.Add(p.Spin.Cross(arm)).Len()) {
			normal := vec.Vec3{X: level - ground(at.Add(vec.Vec3{X: across})), Y: across, Z: level - ground(at.Add(vec.Vec3{Z: across}))}
			contacts = append(contacts, contact{arm: arm, normal: normal.UnitOr(vec.Vec3{Y: 1}), approach: max(gap, 0) / substep})
		}
	}
	for range iterations {
		for i := range contacts {
			p.solve(&contacts[i])
		}
	}
	return len(contacts) > 0
}

func (p *Piece) solve(c *contact) {
	give := func(direction vec.Vec3) float32 { return 1 + p.turnOf(c.arm, direction).Cross(c.arm).Dot(direction) }
	velocity := p.Velocity.Add(p.Spin.Cross(c.arm))
	pushed := exact.AtLeast(c.pushed-(velocity.Dot(c.normal)+c.approach)/give(c.normal), 0)
	p.push(c.arm, c.normal.Scale(pushed-c.pushed))
	c.pushed = pushed

	velocity = p.Velocity.Add(p.Spin.Cross(c.arm))
	slip := velocity.Sub(c.normal.Scale(velocity.Dot(c.normal)))
	rubbed := limited(c.rubbed.Sub(slip.Div(give(slip.UnitOr(c.normal)))), float32(friction*pushed))
	p.push(c.arm, rubbed.Sub(c.rubbed))
	c.rubbed = rubbed
}

func (p *Piece) advance() {
	center, turn, t := p.WorldCenter().Add(p.Velocity.Scale(substep)), p.Spin.Scale(substep), &p.Transform
	t.X = t.X.Add(turn.Cross(t.X)).UnitOr(t.X)
	t.Z = t.X.Cross(t.Y.Add(turn.Cross(t.Y))).UnitOr(t.Z)
	t.Y = t.Z.Cross(t.X)
	t.Origin = center.Sub(t.Direction(p.Center))
}

// settle takes from a rolling piece what soft flesh would, and more the longer it rolls.
func (p *Piece) settle(touched bool) {
	const stillSpeed, stillSpin, longestRoll = 0.015, 0.12, 600
	if !touched {
		p.stillTicks = 0
		return
	}
	p.groundTicks = min(p.groundTicks+1, longestRoll)
	p.Spin = p.Spin.Scale(0.95 - float32(0.5*float32(p.groundTicks))/longestRoll)
	p.stillTicks++
	if p.Velocity.Len() > stillSpeed || p.Spin.Len() > stillSpin {
		p.stillTicks = 0
	}
	if p.stillTicks >= ticksToSleep {
		p.AtRest, p.Velocity, p.Spin = true, vec.Vec3{}, vec.Vec3{}
	}
}
