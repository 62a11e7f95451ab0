package rig

import (
	"regexp"
	"strings"
)

// bodyPart is what a joint's name says that it is.
type bodyPart uint8

const (
	unnamed bodyPart = iota
	// girdle joins a limb to the trunk: a clavicle, or one side of the pelvis.
	girdle
	upperLimb
	// anyLimb is a plain "arm" or "leg", which rigs use for either half.
	anyLimb
	lowerLimb
	limbEnd
	head
	neck
	trunk
	appendage
)

// label is what a joint's name says.
type label struct {
	part bodyPart
	// limb indexes [Plan.Limbs], or is None.
	limb  int
	sided bool
	// helper marks a control, or a bone that only corrects the skin.
	helper bool
}

var (
	// wordBreaks finds the words in "LeftForeArm" and "LThigh".
	wordBreaks = regexp.MustCompile(`([a-z])([A-Z])|([A-Z])([A-Z][a-z])`)
	letters    = regexp.MustCompile(`[a-z]+`)

	leftWords   = regexp.MustCompile(`\b(l|fl|bl|hl)\b|\bleft|left\b`)
	rightWords  = regexp.MustCompile(`\b(r|fr|br|hr)\b|\bright|right\b`)
	helperWords = words("ik|fk|mch|org|vis|tweak|pole|target|ctrl|control|twist|roll|helper|socket|slot|end|tip|top|leaf|nub")
	armWords    = words("(up|upper|low|lower|fore)?arm|elbow|wrist|hand|palm|humerus|shoulder|shldr|(fore|front)(leg|paw|foot)?|fl|fr")

	// partWords is tried in order.
	partWords = []struct {
		part  bodyPart
		words *regexp.Regexp
	}{
		{appendage, words("tail|wing|tentacle")},
		{limbEnd, words("hand|wrist|palm|(fore|front|hind)?(foot|paw)|ankle|toe|hoof")},
		{girdle, words("clavicle|collar|scapula|shoulder|shldr")},
		{lowerLimb, words("(fore|low|lower) ?arm|(low|lower) ?((front|fore|hind|back) )?leg|(arm|leg) (low|lower)|elbow|knee|shin|calf")},
		{upperLimb, words("(up|upper) ?(arm|leg)|(arm|leg) (up|upper)|thigh|humerus|femur")},
		{girdle, words("leg (pelvis|hip)")},
		{anyLimb, words("arm|(fore|front|hind|back)?leg")},
		{head, words("head|skull")},
		{neck, words("neck")},
		{trunk, words("spine|chest|torso|abdomen|belly|waist|pelvis|hip|body|ribcage")},
	}
)

func words(choices string) *regexp.Regexp {
	return regexp.MustCompile(`\b(left|right)?(` + choices + `)(s|left|right)?\b`)
}

func readName(name string) label {
	const longest = 100
	name = name[strings.LastIndexAny(name, ":|")+1:]
	name = name[:min(len(name), longest)]
	for range 2 { // matches may overlap
		name = wordBreaks.ReplaceAllString(name, "$1$3 $2$4")
	}
	name = strings.Join(letters.FindAllString(strings.ToLower(name), -1), " ")

	left, right := leftWords.MatchString(name), rightWords.MatchString(name)
	l := label{limb: None, sided: left != right}
	for _, candidate := range partWords {
		if candidate.words.MatchString(name) {
			l.part = candidate.part
			break
		}
	}
	if l.part == unnamed {
		return l
	}
	l.helper = helperWords.MatchString(name)
	if l.sided && l.part <= limbEnd {
		l.limb = leftLeg
		if armWords.MatchString(name) {
			l.limb = leftArm
		}
		if right {
			l.limb++
		}
	}
	return l
}

// named returns the joint that best bears a name. Rigs repeat names on controls
// and meshes, so the one with skin wins.
func (s *skeleton) named(part bodyPart, limb int) int {
	fits := func(joint int) bool {
		l := s.labels[joint]
		return l.part == part && l.limb == limb && !l.helper && l.sided == (limb != None)
	}
	best, bestRank := None, -1
	for joint := range s.bones {
		if rank := s.rank(joint); fits(joint) && rank > bestRank {
			best, bestRank = joint, rank
		}
	}
	for best != None && s.bones[best].Parent != None && fits(s.bones[best].Parent) {
		best = s.bones[best].Parent
	}
	return best
}

func (s *skeleton) rank(joint int) int {
	switch {
	case s.bones[joint].Skin.Area > 0:
		return 3
	case s.branches[joint].Area > 0:
		return 2
	case len(s.children[joint]) > 0:
		return 1
	}
	return 0
}

// namedLimb finds what it can of a limb by name.
func (s *skeleton) namedLimb(limb int) Limb {
	upper, plain := s.named(upperLimb, limb), s.named(anyLimb, limb)
	lower, end := s.named(lowerLimb, limb), s.named(limbEnd, limb)
	if plain != None && s.rank(plain) == 0 {
		plain = None // the node of a skinned mesh
	}
	switch {
	case upper != None && lower == None && s.within(plain, upper):
		lower = plain
	case upper != None:
	case plain != None:
		upper = plain
	case lower != None && s.bones[lower].Parent != None && s.labels[s.bones[lower].Parent].sided:
		upper = s.bones[lower].Parent
	case lower != None:
		upper, lower = lower, None
	case end != None && s.branches[end].Area > 0 && !s.hangsFromLimb(end):
		upper, end = end, None
	default:
		return noLimb
	}
	return Limb{upper, lower, end}
}

// hangsFromLimb tells a hand on an arm of unknown names from one that is the whole arm.
func (s *skeleton) hangsFromLimb(joint int) bool {
	const slight = 0.3
	parent := s.bones[joint].Parent
	if parent == None || s.bones[parent].Skin.Area == 0 {
		return false
	}
	return s.share(parent) < slight
}
