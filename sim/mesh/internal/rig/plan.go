package rig

import (
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// The landmarks. Those of limb i are UpperArmL + 2i and the one after it.
const (
	Head = iota
	Neck
	Chest
	Belly
	UpperArmL
	ForearmL
	UpperArmR
	ForearmR
	ThighL
	ShinL
	ThighR
	ShinR
	Count
)

// Names spells the landmarks as files do.
var Names = [Count]string{
	"head", "neck", "chest", "belly",
	"upper_arm_l", "forearm_l", "upper_arm_r", "forearm_r", "thigh_l", "shin_l", "thigh_r", "shin_r",
}

// Joints holds a joint for each landmark.
type Joints [Count]int

// Role is what a joint's skin is part of.
type Role struct {
	// Landmark is Belly for all of the trunk, and the upper half for all of a
	// limb of one bone.
	Landmark int
	// Outlying marks what only hangs from the landmark: a hand, a foot or a tail.
	Outlying bool
}

// Plan is the layout of a body.
type Plan struct {
	// Limbs holds the left and right arm, then the left and right leg.
	Limbs      [4]Limb
	Head, Neck int
	// HeadOnTrunk is true if Head is a joint of the trunk, whose top is the head.
	HeadOnTrunk bool
	// Hips is where the trunk starts, and Onward its unit direction.
	Hips, Onward vec.Vec3
	// Spine lists the joints that could stand for the chest and the belly. It is
	// empty for a thing that is no body.
	Spine []int
	// Facing is a level unit vector.
	Facing vec.Vec3
	// Roles has an entry for each joint, and so has Next: the child at the end of its bone.
	Roles []Role
	Next  []int
}

// Find lays out a body. Soles is the centre of its lowest skin, and given holds
// the joints that the artist has chosen.
func Find(bones []Bone, soles vec.Vec3, given Joints) *Plan {
	s := newSkeleton(bones, soles)
	p := &Plan{Limbs: noLimbs, Head: None, Neck: None, Onward: up, Facing: vec.Vec3{Z: 1}}
	p.Roles = slices.Repeat([]Role{{Landmark: None}}, len(bones))
	for joint := range bones {
		p.Next = append(p.Next, s.nextBone(joint))
	}
	if !(s.whole.Area > 0) {
		return p
	}
	p.Limbs = s.findLimbs(given)
	s.findHead(p, given)
	for joint, landmark := range s.membership(p.Limbs) {
		p.Roles[joint].Landmark = landmark
	}
	s.markEnds(p)
	s.findTrunk(p, given)
	p.Facing = s.facing(p)
	return p
}

// membership returns the part of a limb that each joint belongs to, or None.
func (s *skeleton) membership(limbs [4]Limb) []int {
	landmarks := slices.Repeat([]int{None}, len(s.bones))
	for i, limb := range limbs {
		if limb.Upper != None {
			landmarks[limb.Upper] = UpperArmL + 2*i
		}
		if limb.Lower != None {
			landmarks[limb.Lower] = ForearmL + 2*i
		}
	}
	for joint, bone := range s.bones {
		if landmarks[joint] == None && bone.Parent != None {
			landmarks[joint] = landmarks[bone.Parent]
		}
	}
	return landmarks
}

// markEnds gives their roles to the head, neck, hands and feet.
func (s *skeleton) markEnds(p *Plan) {
	starts := map[int]Role{p.Neck: {Landmark: Neck}}
	if !p.HeadOnTrunk {
		starts[p.Head] = Role{Landmark: Head}
	}
	for i, limb := range p.Limbs {
		if limb.Lower != None {
			starts[limb.End] = Role{Landmark: ForearmL + 2*i, Outlying: true}
		}
	}
	marked := make([]bool, len(s.bones))
	for joint, bone := range s.bones {
		if role, ok := starts[joint]; ok {
			p.Roles[joint], marked[joint] = role, true
		} else if bone.Parent != None && marked[bone.Parent] {
			p.Roles[joint], marked[joint] = p.Roles[bone.Parent], true
		}
	}
}

// facing is at right angles to the line from the right limbs to the left ones.
func (s *skeleton) facing(p *Plan) vec.Vec3 {
	var across [2]vec.Vec3
	for i := range across {
		if left, right := p.Limbs[2*i].Upper, p.Limbs[2*i+1].Upper; left != None && right != None {
			across[i] = level(s.pivot(left).Sub(s.pivot(right)))
			if across[i] == (vec.Vec3{}) {
				across[i] = level(s.center(left).Sub(s.center(right)))
			}
		}
	}
	facing := vec.Vec3{Z: 1}
	if p.Head != None && exact.Abs(p.Onward.Y) < 0.7 {
		facing = level(p.Onward).UnitOr(facing)
	}
	facing = across[0].Add(across[1]).Cross(up).UnitOr(facing)

	// Models are built along an axis. A stance that twists the shoulders against
	// the hips blurs which, by as much as it twists.
	const slight, most = 0.9986, 0.94 // the cosines of 3° and 20°
	tolerance := float32(slight)
	if across[0] != (vec.Vec3{}) && across[1] != (vec.Vec3{}) {
		tolerance = exact.Clamp(cosine(across[0], across[1]), most, slight)
	}
	return Snap(facing, tolerance).Add(vec.Vec3{}) // without −0
}

// Snap returns the axis that a unit vector is near, by the cosine of their
// angle, or else the vector.
func Snap(v vec.Vec3, cosine float32) vec.Vec3 {
	for _, axis := range [...]vec.Vec3{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}} {
		if v.Dot(axis) >= cosine {
			return axis
		}
	}
	return v
}
