package sever

import "github.com/flaybench/flaybench/internal/kernel/exact"

// strike marks the outline nearest the blow, and those of the same part round it and within it.
func (s *section) strike() bool {
	s.seed = nil
	for i := range s.outlines {
		if o := &s.outlines[i]; o.solid && (s.seed == nil || o.distance < s.seed.distance) {
			s.seed = o
		}
	}
	if s.seed == nil {
		return false
	}
	s.seed.struck, s.queue = true, append(s.queue[:0], s.seed)
	if under := s.underTrinket(); under != nil {
		under.struck, s.seed, s.queue = true, under, append(s.queue, under)
	}
	for next := 0; next < len(s.queue); next++ {
		for i := range s.outlines {
			if o := &s.outlines[i]; !o.struck && s.belongs(o, s.queue[next]) {
				o.struck, s.queue = true, append(s.queue, o)
			}
		}
	}
	return s.findCore()
}

// underTrinket returns the outline round the landmark's axis, if the seed is a nose or a buckle beside it.
func (s *section) underTrinket() (under *outline) {
	if s.landmark == nil {
		return nil
	}
	from, to := s.landmark.From, s.landmark.To
	low, high := s.plane.Height(from), s.plane.Height(to)
	axis, least := s.flatten(from.Lerp(to, low/(low-high))), float32(4*exact.Abs(s.seed.area))
	for i := range s.outlines {
		o := &s.outlines[i]
		l, landmark := s.limbAt(o.joint, s.bones[o.joint].center)
		samePart := landmark != nil && (l == s.limb || s.limb == trunk && l == head)
		if samePart && o.solid && exact.Abs(o.area) > least && o.overlaps(axis, axis, 0) {
			under, least = o, exact.Abs(o.area)
		}
	}
	return under
}

func (s *section) belongs(o, struck *outline) bool {
	const looseFit = 0.12
	l, middle := s.bones[o.joint].limb, s.seed.middle()
	surrounds := o.overlaps(middle, middle, 0) && !o.isFlesh()
	if l != s.limb && l != unknown || !s.inLine(o.joint, struck.joint) {
		// A shell of a neighbouring bone may reach into the part, but the other leg only lies beside it.
		inner := o.middle()
		return surrounds || (l == s.limb || l == trunk) && struck.overlaps(inner, inner, 0)
	}
	var margin float32
	if !o.isFlesh() || !struck.isFlesh() {
		margin = float32(looseFit * max(o.width(), struck.width()))
	}
	return o.overlaps(struck.low, struck.high, margin)
}

// findCore takes the widest flesh or, where clothes have none under them, the widest of those.
func (s *section) findCore() bool {
	worth := func(o *outline) float32 {
		switch {
		case !o.struck || !o.solid:
			return 0
		case o != s.seed && s.fartherOut(o.joint) && !o.overlaps(s.seed.middle(), s.seed.middle(), 0):
			return 0
		case o.isFlesh():
			return float32(4 * exact.Abs(o.area))
		}
		return exact.Abs(o.area)
	}
	s.core = s.seed
	for i := range s.outlines {
		if worth(&s.outlines[i]) > worth(s.core) {
			s.core = &s.outlines[i]
		}
	}
	return worth(s.core) > 0
}
