package mesh

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh/internal/rig"
	"github.com/flaybench/flaybench/sim/vec"
)

// The belly lies between the pelvis and the ribs, at these shares of the way
// from the hip joints to the top of the trunk.
const (
	pelvisTop = 0.12
	ribsStart = 0.45
)

// fitTrunk divides the trunk. It gives a head only if that has no joint of its own.
func (b *body) fitTrunk() (belly, chest, head *segment) {
	p, trunk := b.plan, b.skinWith(rig.Belly)
	if len(p.Spine) == 0 || trunk.empty() {
		return nil, nil, nil
	}
	whole := trunk.span(p.Hips, p.Onward).from(0)
	if p.Neck != rig.None {
		neck := b.bones[p.Neck].Origin.Sub(p.Hips).Dot(p.Onward)
		whole = whole.upTo(float32(1.15 * neck))
	}
	if p.HeadOnTrunk {
		lump := b.skinOfJoint(p.Head)
		crown := lump.span(p.Hips, p.Onward).high
		chin := exact.Mix(whole.low, crown, 0.6)
		if arms := b.skinWith(rig.UpperArmL, rig.UpperArmR); !arms.empty() {
			chin = min(arms.span(p.Hips, p.Onward).high, exact.Mix(whole.low, crown, 0.75))
		}
		head = b.newSegment(lump, rig.Belly, p.Head, whole.upTo(crown).from(chin), true)
		whole = whole.upTo(chin)
	}
	waist := exact.Mix(whole.low, whole.high, ribsStart)
	lower, upper := whole.upTo(waist).from(exact.Mix(whole.low, whole.high, pelvisTop)), whole.from(waist)
	inBelly, inChest := b.spineIndex(lower), b.spineIndex(upper)
	if inBelly == 0 && inChest > 1 {
		inBelly = 1 // the first is the pelvis
	}
	belly = b.newSegment(trunk, rig.Belly, p.Spine[inBelly], lower, true)
	chest = b.newSegment(trunk, rig.Belly, p.Spine[inChest], upper, true)
	return belly, chest, head
}

// spineIndex finds the last joint of the spine to start well before the end of a span.
func (b *body) spineIndex(s span) (chosen int) {
	for i, joint := range b.plan.Spine {
		if b.bones[joint].Origin.Sub(s.origin).Dot(s.axis) <= exact.Mix(s.low, s.high, 0.75) {
			chosen = i
		}
	}
	return chosen
}

// fitTrunkJoint makes a chest or a belly of the joint that the artist chose.
func (b *body) fitTrunkJoint(joint int) *segment {
	own, origin := b.skinOfJoint(joint), b.bones[joint].Origin
	if !own.empty() {
		return b.newSegment(own, rig.Belly, joint, own.span(origin, b.plan.Onward), true)
	}
	trunk := b.skinWith(rig.Belly)
	whole := trunk.span(origin, b.plan.Onward)
	return b.newSegment(trunk, rig.Belly, joint, whole.from(0).upTo((whole.high-whole.low)/3), true)
}

func (b *body) fitHead() *segment {
	head := b.skinWith(rig.Head)
	return b.newSegment(head, rig.Head, b.plan.Head, head.span(b.bones[b.plan.Head].Origin, upwards), true)
}

// fitNeck takes a band where head and chest meet, if no joint carries a neck.
func (b *body) fitNeck(chest, head *segment) *segment {
	p := b.plan
	if head == nil {
		return nil
	}
	if own := b.skinWith(rig.Neck); p.Neck != rig.None && !own.empty() {
		return b.newSegment(own, rig.Neck, p.Neck, b.boneSpan(own, p.Neck, p.Head, p.Onward), false)
	}
	if chest == nil {
		return nil
	}
	joint := p.Neck
	if joint == rig.None {
		joint = p.Head
	}
	chin := head.skin.span(chest.To, p.Onward).low
	if p.HeadOnTrunk {
		chin = 0
	}
	margin := float32(0.05 * chest.length())
	band := span{chest.To, p.Onward, min(chin, 0) - margin, max(chin, 0) + margin}
	return b.newSegment(b.skinWith(rig.Belly, rig.Head), rig.Neck, joint, band, true)
}

// fitLimb splits a limb at its elbow or knee, or else at its middle.
func (b *body) fitLimb(limb rig.Limb, role int) (upper, lower *segment) {
	if limb.Upper == rig.None {
		return nil, nil
	}
	usual := upwards.Neg()
	if role < rig.ThighL {
		usual = vec.Vec3{}
	}
	if limb.Lower == rig.None {
		own := b.skinWith(role)
		whole := b.boneSpan(own, limb.Upper, limb.End, usual)
		middle := exact.Mix(whole.low, whole.high, 0.5)
		return b.newSegment(own, role, limb.Upper, whole.upTo(middle), true), b.newSegment(own, role, limb.Upper, whole.from(middle), true)
	}
	half := func(role, other, joint, next int) *segment {
		own := b.skinWith(role)
		if own.empty() {
			own = b.skinWith(other)
		}
		return b.newSegment(own, role, joint, b.boneSpan(own, joint, next, usual), false)
	}
	return half(role, role+1, limb.Upper, limb.Lower), half(role+1, role, limb.Lower, limb.End)
}

// boneSpan measures skin along the bone from one joint to the next. Without a
// next it goes by the skin's shape or, if that is round, the usual way.
func (b *body) boneSpan(own skin, joint, next int, usual vec.Vec3) span {
	origin := b.bones[joint].Origin
	if next != rig.None {
		bone := b.bones[next].Origin.Sub(origin)
		whole := own.span(origin, bone.UnitOr(upwards))
		// Coarse weights reach far past the joints.
		if length := bone.Len(); length > (whole.high-whole.low)/20 {
			return whole.from(float32(-0.15 * length)).upTo(float32(1.15 * length))
		}
	}
	center, long := own.shape()
	outward := center.Sub(origin)
	if whole := own.span(origin, long); whole.low > 0 || whole.high < 0 {
		outward = center.Sub(b.plan.Hips) // the origin is nowhere near
	}
	const slightly, roughly = 0.996, 0.9 // the cosines of 5° and 26°
	if long.Dot(usual.UnitOr(outward)) < 0 {
		long = long.Neg()
	}
	if long == (vec.Vec3{}) || long.Dot(usual) > roughly {
		long = usual.UnitOr(b.stubAxis(joint, center, outward))
	}
	return own.span(origin, rig.Snap(long, slightly))
}

// stubAxis leads away from the trunk for a round arm, and else away from the joint.
func (b *body) stubAxis(joint int, center, outward vec.Vec3) vec.Vec3 {
	if joint == b.plan.Limbs[0].Upper || joint == b.plan.Limbs[1].Upper {
		aside := upwards.Cross(b.plan.Facing)
		outward = aside.Scale(center.Sub(b.plan.Hips).Dot(aside))
	}
	return outward.UnitOr(upwards)
}
