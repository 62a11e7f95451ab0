package rig

import (
	"slices"

	"github.com/flaybench/flaybench/sim/vec"
)

// carriesLimb reports whether a limb hangs from a joint, however far down.
func (s *skeleton) carriesLimb(joint int, limbs [4]Limb) bool {
	return slices.ContainsFunc(limbs[:], func(limb Limb) bool { return s.within(limb.Upper, joint) })
}

// findHead sets the plan's Head, Neck and HeadOnTrunk.
func (s *skeleton) findHead(p *Plan, given Joints) {
	p.Head, p.Neck = given[Head], given[Neck]
	if named := s.named(head, None); p.Head == None && named != None && s.branches[named].Area > 0 {
		p.Head = named
	}
	if p.Head == None {
		p.Head = s.headByShape(p)
	}
	if p.Head == None {
		return
	}
	if s.carriesLimb(p.Head, p.Limbs) || p.Head == given[Chest] {
		p.HeadOnTrunk, p.Neck = true, None
		return
	}
	if p.Neck == None {
		p.Neck = s.neckBelow(p)
	}
	if p.Neck == p.Head || s.carriesLimb(p.Neck, p.Limbs) {
		p.Neck = None
	}
}

// neckBelow returns the joint called neck, or else the first beyond the arms.
func (s *skeleton) neckBelow(p *Plan) int {
	named := s.named(neck, None)
	if named != None && (s.within(p.Head, named) || s.bones[named].Skin.Area > 0) && !s.within(named, p.Head) {
		return named
	}
	shoulders, ok := s.between(p.Limbs[leftArm], p.Limbs[rightArm])
	if !ok {
		return None
	}
	first := None
	for joint := s.bones[p.Head].Parent; joint != None && !s.carriesLimb(joint, p.Limbs); joint = s.bones[joint].Parent {
		// Where the arms hang from the root, the whole spine is free of them.
		if cosine(s.origin(joint).Sub(shoulders), s.center(p.Head).Sub(shoulders)) > -0.3 {
			first = joint
		}
	}
	return first
}

// headByShape takes the largest branch that goes on beyond the shoulders.
func (s *skeleton) headByShape(p *Plan) int {
	const smallestHead = 0.015
	shoulders, ok := s.between(p.Limbs[leftArm], p.Limbs[rightArm])
	if !ok {
		return None
	}
	onward := up
	if hips, ok := s.between(p.Limbs[leftLeg], p.Limbs[rightLeg]); ok {
		onward = shoulders.Sub(hips).UnitOr(up).Add(up.Scale(0.5))
	}
	beyond := func(point vec.Vec3) bool { return cosine(point.Sub(shoulders), onward) > 0.5 }
	inLimb := s.membership(p.Limbs)
	best := None
	for joint, bone := range s.bones {
		fits := inLimb[joint] == None && s.share(joint) > smallestHead && beyond(s.center(joint))
		startsBeyond := bone.Skin.Area == 0 || beyond(bone.Skin.Center())
		if fits && startsBeyond && (best == None || s.share(joint) > s.share(best)) && !s.carriesLimb(joint, p.Limbs) {
			best = joint
		}
	}
	if bulk, area := s.trunkAboveArms(p, inLimb, best); bulk != None && (best == None || area > s.branches[best].Area) {
		return bulk
	}
	if best == None {
		return None
	}
	return s.skipNeck(best)
}

// trunkAboveArms finds a joint that carries both arms and much skin above them,
// as on a figure whose head and body are one lump. It also gives that area.
func (s *skeleton) trunkAboveArms(p *Plan, inLimb []int, except int) (joint int, area float32) {
	arm := p.Limbs[leftArm].Upper
	joint = s.bones[arm].Parent
	for joint != None && s.bones[joint].Skin.Area == 0 {
		joint = s.bones[joint].Parent
	}
	if joint == None || joint == except || inLimb[joint] != None || s.branches[arm].Area == 0 {
		return None, 0
	}
	skin := s.bones[joint].Skin
	above := (skin.Box.High.Y - s.branches[arm].Box.High.Y) / skin.size().Y
	if !(above > 0.35) {
		return None, 0
	}
	return joint, float32(skin.Area * min(above, 1))
}

// skipNeck walks up a branch for as long as it is narrow or long.
func (s *skeleton) skipNeck(root int) int {
	chain := s.chain(root)
	for i, joint := range chain[:len(chain)-1] {
		next := chain[i+1]
		own, rest := s.bones[joint].Skin, s.branches[next]
		bone := s.origin(next).Sub(s.origin(joint))
		if rest.Area <= own.Area || bone.Dot(s.center(next).Sub(s.origin(joint))) <= 0 {
			return joint
		}
		narrow := level(own.size()).Len() < float32(0.75*level(rest.size()).Len())
		long := s.center(next).Sub(s.origin(joint)).Len() > float32(0.75*rest.size().Len())
		if i > 0 && !narrow && !long {
			return joint
		}
	}
	return chain[len(chain)-1]
}

// between returns the point midway between the tops of two limbs.
func (s *skeleton) between(left, right Limb) (vec.Vec3, bool) {
	if left.Upper == None || right.Upper == None {
		return vec.Vec3{}, false
	}
	return s.pivot(left.Upper).Lerp(s.pivot(right.Upper), 0.5), true
}

// pivot is a joint's origin, unless that lies far from its skin, as for a rigid
// part whose transform was applied.
func (s *skeleton) pivot(joint int) vec.Vec3 {
	origin, skin := s.origin(joint), s.branches[joint]
	nearest := origin.Max(skin.Box.Low).Min(skin.Box.High)
	if skin.Area > 0 && nearest.Sub(origin).Len() > skin.size().Len()/2 {
		return skin.Center()
	}
	return origin
}
