package rig

import (
	"cmp"
	"slices"

	"github.com/flaybench/flaybench/sim/vec"
)

// findTrunk gives the trunk all joints that have no role yet.
func (s *skeleton) findTrunk(p *Plan, given Joints) {
	bulk := None // the trunk's joint with the most skin
	for joint, bone := range s.bones {
		free := p.Roles[joint].Landmark == None && s.labels[joint].part != appendage
		if free && bone.Skin.Area > 0 && (bulk == None || bone.Skin.Area > s.bones[bulk].Skin.Area) {
			bulk = joint
		}
	}
	if bulk == None || !s.isBody(p, given, bulk) {
		return
	}
	first := bulk // the first with skin on the way down to it
	for joint := bulk; joint != None; joint = s.bones[joint].Parent {
		if s.bones[joint].Skin.Area > 0 {
			first = joint
		}
	}
	hips, hasLegs := s.between(p.Limbs[leftLeg], p.Limbs[rightLeg])
	if !hasLegs {
		hips = s.origin(first)
	}
	tip, top := s.topOfTrunk(p, first)
	const upright = 0.978 // the cosine of 12°
	p.Hips, p.Onward = hips, top.Sub(hips).UnitOr(up)
	if p.Onward.Y > upright {
		p.Onward = up
	}

	carries := make([]bool, len(s.bones)) // a limb, the head or the trunk's tip
	for _, joint := range []int{tip, p.Head, p.Limbs[0].Upper, p.Limbs[1].Upper, p.Limbs[2].Upper, p.Limbs[3].Upper} {
		for ; joint != None; joint = s.bones[joint].Parent {
			carries[joint] = true
		}
	}
	for joint, bone := range s.bones {
		if p.Roles[joint].Landmark != None {
			continue
		}
		outlying := !carries[joint] && s.hangsOff(joint, hips, top)
		inherited := bone.Parent != None && p.Roles[bone.Parent].Outlying
		p.Roles[joint] = Role{Landmark: Belly, Outlying: outlying || inherited}
	}
	s.listSpine(p, tip, bulk)
}

// isBody tells a creature from a crate.
func (s *skeleton) isBody(p *Plan, given Joints, bulk int) bool {
	if p.Head != None || p.Limbs != noLimbs || given[Chest] != None || given[Belly] != None {
		return true
	}
	hasSkin := func(joint int) bool { return joint != None && s.bones[joint].Skin.Area > 0 }
	return hasSkin(s.bones[bulk].Parent) || hasSkin(s.next(bulk))
}

// topOfTrunk returns where the trunk ends, and a joint at or beyond that end.
func (s *skeleton) topOfTrunk(p *Plan, first int) (tip int, top vec.Vec3) {
	if p.Neck != None {
		return p.Neck, s.origin(p.Neck)
	}
	if p.Head != None && !p.HeadOnTrunk {
		return p.Head, s.pivot(p.Head)
	}
	if shoulders, ok := s.between(p.Limbs[leftArm], p.Limbs[rightArm]); ok {
		return s.bones[p.Limbs[leftArm].Upper].Parent, shoulders
	}
	tip = first
	for _, joint := range s.chain(first) {
		if p.Roles[joint].Landmark == None && s.labels[joint].part != appendage {
			tip = joint
		}
	}
	return tip, s.origin(tip)
}

// hangsOff reports whether a branch is a tail, a wing or a loose foot.
func (s *skeleton) hangsOff(joint int, hips, top vec.Vec3) bool {
	if part := s.labels[joint].part; part == appendage || part == limbEnd {
		return true
	}
	if s.branches[joint].Area == 0 {
		return false
	}
	spine := top.Sub(hips)
	offset := s.center(joint).Sub(hips)
	along := offset.Dot(spine) / spine.Dot(spine)
	return along < -0.3 || offset.Sub(spine.Scale(along)).Len() > spine.Len()
}

// listSpine lists the trunk's middle joints, from the hips on.
func (s *skeleton) listSpine(p *Plan, tip, bulk int) {
	onChain := make([]bool, len(s.bones))
	for joint := tip; joint != None; joint = s.bones[joint].Parent {
		onChain[joint] = s.bones[joint].Skin.Area > 0 || !s.carriesLimb(joint, [4]Limb{noLimb, noLimb, p.Limbs[leftLeg], p.Limbs[rightLeg]})
	}
	for joint, label := range s.labels {
		called := label.part == trunk && s.bones[joint].Skin.Area > 0
		if (onChain[joint] || called) && p.Roles[joint] == (Role{Landmark: Belly}) && !label.sided && !label.helper {
			p.Spine = append(p.Spine, joint)
		}
	}
	if len(p.Spine) == 0 {
		p.Spine = []int{bulk}
	}
	slices.SortStableFunc(p.Spine, func(a, b int) int { return cmp.Compare(s.origin(a).Dot(p.Onward), s.origin(b).Dot(p.Onward)) })
}
