package rig

import (
	"cmp"
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// The limbs, as [Plan.Limbs] lists them.
const (
	leftArm = iota
	rightArm
	leftLeg
	rightLeg
)

// Limb is the joints at the shoulder, elbow and wrist, or at the hip, knee and
// ankle. A limb of one bone has no Lower.
type Limb struct{ Upper, Lower, End int }

var (
	noLimb  = Limb{None, None, None}
	noLimbs = [4]Limb{noLimb, noLimb, noLimb, noLimb}
)

func (s *skeleton) findLimbs(given Joints) [4]Limb {
	limbs := noLimbs
	for i := range limbs {
		limbs[i] = s.namedLimb(i)
	}
	if s.feetPointBack(limbs[leftLeg], limbs[rightLeg]) {
		limbs = mirrored(limbs)
	}
	guessed := noLimbs
	if slices.Contains(limbs[:], noLimb) {
		guessed = s.limbsByShape()
	}
	// Some animals have four limbs called "leg".
	if limbs[leftArm] == noLimb && s.overlapsAny(limbs[leftLeg], guessed[:leftLeg]) && guessed[leftLeg] != noLimb {
		if !s.overlaps(limbs[leftLeg], guessed[leftArm]) {
			guessed = mirrored(guessed)
		}
		limbs = guessed
	}
	for i := range limbs {
		limbs[i] = correct(limbs[i], given[UpperArmL+2*i], given[ForearmL+2*i])
	}
	for i, limb := range limbs {
		if limb.Upper != given[UpperArmL+2*i] && slices.Contains(given[UpperArmL:], limb.Upper) {
			limbs[i] = noLimb // the artist has another use for it
		}
	}
	if s.sidesDisagree(limbs, guessed) {
		guessed = mirrored(guessed)
	}
	for i := range limbs {
		if limbs[i].Upper == None && !s.overlapsAny(guessed[i], limbs[:]) {
			limbs[i] = correct(guessed[i], None, limbs[i].Lower)
		}
	}
	for i, limb := range limbs {
		if limb.Upper == None {
			limb.Upper = limb.Lower
		}
		limbs[i] = s.completeLimb(limb)
	}
	return limbs
}

// feetPointBack finds out a rig that was mirrored, or named as its viewer sees it.
func (s *skeleton) feetPointBack(left, right Limb) bool {
	if left.End == None || right.End == None {
		return false
	}
	ankles, height := s.origin(left.End).Lerp(s.origin(right.End), 0.5), s.whole.size().Y
	forward := s.origin(left.End).Sub(s.origin(right.End)).Cross(up).UnitOr(vec.Vec3{})
	toes := s.soles.Sub(ankles)
	standing := exact.Abs(toes.Y) < float32(0.1*height) && level(toes).Len() < float32(0.15*height)
	return standing && toes.Dot(forward) < float32(-0.015*height)
}

// correct puts in the joints that the artist gave.
func correct(limb Limb, upper, lower int) Limb {
	if upper != None && upper != limb.Upper {
		limb = Limb{upper, None, None}
	}
	if lower != None && lower != limb.Lower {
		limb.Lower = lower
		if limb.End == lower {
			limb.End = None
		}
	}
	return limb
}

func mirrored(limbs [4]Limb) [4]Limb {
	return [4]Limb{limbs[rightArm], limbs[leftArm], limbs[rightLeg], limbs[leftLeg]}
}

func (s *skeleton) overlaps(a, b Limb) bool {
	return s.within(a.Upper, b.Upper) || s.within(b.Upper, a.Upper)
}

func (s *skeleton) overlapsAny(limb Limb, others []Limb) bool {
	return slices.ContainsFunc(others, func(other Limb) bool { return s.overlaps(limb, other) })
}

// sidesDisagree reports whether a known limb lies on the other side from its guess.
func (s *skeleton) sidesDisagree(known, guessed [4]Limb) bool {
	for i, limb := range known {
		if limb.Upper != None && guessed[i].Upper != None {
			at := s.center(limb.Upper)
			return at.Sub(s.center(guessed[i^1].Upper)).Len() < at.Sub(s.center(guessed[i].Upper)).Len()
		}
	}
	return false
}

// limbsByShape finds the first joint of each limb without the help of names.
func (s *skeleton) limbsByShape() [4]Limb {
	pairs := s.findTwins(false)
	if len(pairs) == 0 {
		pairs = s.findTwins(true)
	}
	arms, legs := s.chooseLimbs(pairs)
	if legs == nil && arms == nil {
		return noLimbs
	}
	forward := s.forwardByShape(arms, legs)
	limbs := noLimbs
	for i, pair := range []*twins{arms, legs} {
		if pair == nil {
			continue
		}
		roots := s.skipGirdles(*pair)
		if pair.apart.Dot(up.Cross(forward)) > 0 {
			roots[0], roots[1] = roots[1], roots[0]
		}
		limbs[2*i].Upper, limbs[2*i+1].Upper = roots[0], roots[1]
	}
	return limbs
}

// chooseLimbs tells arms and legs from ears, loose feet and each other.
func (s *skeleton) chooseLimbs(pairs []twins) (arms, legs *twins) {
	floor, top, tallest := s.whole.Box.Low.Y, s.whole.Box.High.Y, float32(0)
	for _, pair := range pairs {
		floor = min(floor, pair.box.Low.Y)
	}
	grounded := func(pair twins) bool { return pair.box.Low.Y < exact.Mix(floor, top, 0.12) }
	for _, pair := range pairs {
		if grounded(pair) {
			tallest = max(tallest, pair.height())
		}
	}
	var standing, raised []twins
	for _, pair := range pairs {
		switch {
		case grounded(pair) && pair.height() > float32(0.4*tallest):
			standing = append(standing, pair)
		case !grounded(pair) && s.origin(pair.roots[0]).Y < exact.Mix(floor, top, 0.88):
			raised = append(raised, pair)
		}
	}
	slices.SortStableFunc(standing, func(a, b twins) int { return cmp.Compare(s.bulk(b), s.bulk(a)) })
	slices.SortStableFunc(raised, func(a, b twins) int { return cmp.Compare(s.bulk(b), s.bulk(a)) })
	if len(standing) > 1 && (len(raised) == 0 || s.bulk(standing[1]) > s.bulk(raised[0])/2) {
		if s.isFore(standing[0], standing[1]) {
			return &standing[0], &standing[1]
		}
		return &standing[1], &standing[0]
	}
	if len(standing) > 0 {
		legs = &standing[0]
	}
	if len(raised) > 0 {
		arms = &raised[0]
	}
	return arms, legs
}

func (s *skeleton) bulk(pair twins) float32 {
	area := s.share(pair.roots[0]) + s.share(pair.roots[1]) + smallestLimb
	return float32(area * pair.box.High.Sub(pair.box.Low).Len())
}

// isFore reports whether the first of two pairs on the ground is the forelegs.
// Rigs grow from the hips, and failing that a head is higher than a tail.
func (s *skeleton) isFore(a, b twins) bool {
	hubA, hubB := s.bones[a.roots[0]].Parent, s.bones[b.roots[0]].Parent
	if hubA != hubB && (s.within(hubA, hubB) || s.within(hubB, hubA)) {
		return s.within(hubA, hubB)
	}
	highest := 0
	for joint, bone := range s.bones {
		if bone.Skin.Area > 0 && (s.bones[highest].Skin.Area == 0 || bone.Skin.Center().Y > s.bones[highest].Skin.Center().Y) {
			highest = joint
		}
	}
	return s.center(highest).Sub(a.center).Len() < s.center(highest).Sub(b.center).Len()
}

// forwardByShape chooses between the two ways across the limbs: the one in which
// the trunk leans or the feet point, or else glTF's own.
func (s *skeleton) forwardByShape(arms, legs *twins) vec.Vec3 {
	forward := level(cmp.Or(legs, arms).apart).Cross(up).UnitOr(vec.Vec3{Z: 1})
	evidence := forward.Z + float32(0.1*forward.X)
	if legs != nil {
		var ankles vec.Vec3
		for _, root := range s.skipGirdles(*legs) {
			ankle := s.center(root)
			if end := s.completeLimb(Limb{root, None, None}).End; end != None {
				ankle = s.origin(end)
			}
			ankles = ankles.Add(ankle.Div(2))
		}
		if toes := s.soles.Sub(ankles).Dot(forward); exact.Abs(toes) > float32(0.004*s.whole.size().Y) {
			evidence = toes
		}
	}
	if legs != nil && arms != nil {
		if lean := cosine(s.origin(arms.roots[0]).Sub(s.origin(legs.roots[0])), forward); exact.Abs(lean) > 0.6 {
			evidence = lean
		}
	}
	if evidence < 0 {
		return forward.Neg()
	}
	return forward
}
