package bind

import (
	"image"
	"math"
)

// merger covers rectangles with fewer, by joining again and again the two that waste least.
type merger struct {
	rects []image.Rectangle
	// partners has the cheapest other for each, or an index of −1 where that must be found anew.
	partners []partner
}

type partner struct{ index, waste int }

// merge reuses the memory of rects.
func (m *merger) merge(rects []image.Rectangle, limit int) []image.Rectangle {
	m.rects, m.partners = rects, m.partners[:0]
	for range rects {
		m.partners = append(m.partners, partner{index: -1})
	}
	for len(m.rects) > limit {
		cheapest := 0
		for i := range m.rects {
			if m.partners[i].index < 0 {
				m.findPartner(i)
			}
			if m.partners[i].waste < m.partners[cheapest].waste {
				cheapest = i
			}
		}
		other := m.partners[cheapest].index
		m.join(min(cheapest, other), max(cheapest, other))
	}
	return m.rects
}

func (m *merger) findPartner(of int) {
	area := func(r image.Rectangle) int { return r.Dx() * r.Dy() }
	own, best := m.rects[of], partner{waste: math.MaxInt}
	for i, other := range m.rects {
		if waste := area(own.Union(other)) - area(own) - area(other); i != of && waste < best.waste {
			best = partner{i, waste}
		}
	}
	m.partners[of] = best
}

// join puts the union in the earlier place, and the last rectangle in the later.
func (m *merger) join(earlier, later int) {
	last := len(m.rects) - 1
	m.rects[earlier], m.partners[earlier].index = m.rects[earlier].Union(m.rects[later]), -1
	m.rects[later], m.partners[later] = m.rects[last], m.partners[last]
	m.rects, m.partners = m.rects[:last], m.partners[:last]
	for i := range m.partners {
		switch index := &m.partners[i].index; *index {
		case earlier, later:
			*index = -1
		case last:
			*index = later
		}
	}
}
