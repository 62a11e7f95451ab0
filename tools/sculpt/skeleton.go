package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/flaybench/flaybench/sim/vec"
)

// The joints of the middle and of the left side. Those of the right follow in
// the same order.
const (
	hips = iota
	spine
	chest
	neck
	skull
	collar
	upperArm
	forearm
	wrist
	thigh
	shin
	ankle
	toe

	// toRight is added to a joint of the left side.
	toRight    = toe + 1 - collar
	jointCount = toe + 1 + toRight
)

var (
	shoulderAt = at(184, 1428, -16)
	armSpread  = at(0, 0, 25)
	elbowInArm = at(0, -298, 0)
	wristInArm = at(0, -555, 39)
	handTurn   = at(-8, 0, 0)
	ankleAt    = at(120, 78, -17)
	footTurn   = at(0, 8, 0)
)

// A bone rests unturned, so its axes are the world's.
type bone struct {
	name   string
	parent int
	at     vec.Vec3
}

var skeleton = func() []bone {
	armToWorld := placement(shoulderAt, armSpread)
	bones := []bone{
		hips:     {"hips", -1, at(0, 965, -5)},
		spine:    {"spine", hips, at(0, 1090, -15)},
		chest:    {"chest", spine, at(0, 1250, -25)},
		neck:     {"neck", chest, at(0, 1495, -28)},
		skull:    {"head", neck, at(0, 1625, -8)},
		collar:   {"shoulder", chest, at(25, 1460, 10)},
		upperArm: {"upper_arm", collar, shoulderAt},
		forearm:  {"forearm", upperArm, armToWorld.Point(elbowInArm)},
		wrist:    {"hand", forearm, armToWorld.Point(wristInArm)},
		thigh:    {"thigh", hips, at(90, 935, 2)},
		shin:     {"shin", thigh, at(106, 500, 0)},
		ankle:    {"foot", shin, ankleAt},
		toe:      {"toe", ankle, at(138, 18, 108)},
	}
	for left := collar; left <= toe; left++ {
		b := bones[left]
		bones[left].name += ".L"
		bones = append(bones, bone{b.name + ".R", onRight(b.parent), at(-b.at.X, b.at.Y, b.at.Z)})
	}
	return bones
}()

func onRight(joint int) int {
	if joint < collar {
		return joint
	}
	return joint + toRight
}

// turn rotates about Z, then X, then Y.
func turn(degrees vec.Vec3) mgl32.Quat {
	return mgl32.AnglesToQuat(mgl32.DegToRad(degrees.Y), mgl32.DegToRad(degrees.X), mgl32.DegToRad(degrees.Z), mgl32.YXZ)
}

func placement(origin, degrees vec.Vec3) vec.Affine { return rigid(origin, turn(degrees)) }

func rigid(origin vec.Vec3, q mgl32.Quat) vec.Affine {
	return vec.Compose(origin, vec.Quat{X: q.X(), Y: q.Y(), Z: q.Z(), W: q.W}, at(1, 1, 1))
}

// offset returns where a joint rests within its parent.
func offset(joint int) vec.Vec3 {
	if parent := skeleton[joint].parent; parent >= 0 {
		return skeleton[joint].at.Sub(skeleton[parent].at)
	}
	return skeleton[joint].at
}
