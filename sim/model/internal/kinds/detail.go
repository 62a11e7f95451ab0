package kinds

import (
	"slices"
	"strconv"
	"strings"
)

// detail is a part's level of detail, as its names give it.
type detail struct {
	// base is the name without the level, which all levels of one thing share.
	base string
	// level rises from 0, the finest.
	level int
	// numbered is true for "LOD2", and false for "low", which may mean other things.
	numbered bool
}

var detailWords = map[string]int{"high": 0, "hi": 0, "highpoly": 0, "medium": 1, "med": 1, "mid": 1, "low": 2, "lo": 2, "lowpoly": 2}

// readDetail goes by the first of some names that gives a level. The first name is the part's own.
func readDetail(names []words) detail {
	own := strings.Join(names[0], " ")
	for which, name := range names {
		for i := 0; i+1 < len(name); i++ {
			before, isLevel := strings.CutSuffix(name[i], "lod")
			level, err := strconv.Atoi(name[i+1])
			if !isLevel || err != nil {
				continue
			}
			if which == 0 {
				own = strings.Join(strings.Fields(strings.Join(slices.Concat(name[:i], words{before}, name[i+2:]), " ")), " ")
			}
			return detail{own, level, true}
		}
	}
	for i, word := range names[0] {
		if level, ok := detailWords[word]; ok {
			return detail{base: strings.Join(slices.Concat(names[0][:i], names[0][i+1:]), " "), level: level}
		}
	}
	return detail{base: own}
}

// markCoarse finds the parts for which there is a finer level of detail.
func markCoarse(parts []part) {
	type stack struct {
		finest int
		boxes  map[int]box // by level
	}
	stacks, all := map[string]*stack{}, &stack{}
	add := func(s *stack, p *part) {
		if s.boxes == nil {
			s.finest, s.boxes = p.level, map[int]box{}
		}
		known, ok := s.boxes[p.level]
		if !ok {
			known = empty
		}
		s.finest, s.boxes[p.level] = min(s.finest, p.level), known.with(p.box)
	}
	for i := range parts {
		p := &parts[i]
		if stacks[p.base] == nil {
			stacks[p.base] = &stack{}
		}
		add(stacks[p.base], p)
		if p.numbered {
			add(all, p)
		}
	}
	const slack = 0.1
	for i := range parts {
		p, own := &parts[i], stacks[parts[i].base]
		if p.level > own.finest {
			finest, coarse := own.boxes[own.finest], own.boxes[p.level]
			p.isCoarse = p.numbered || finest.holds(coarse, slack) && coarse.holds(finest, slack)
		} else if p.numbered && p.level > all.finest {
			// A far level is often one mesh, merged from many and named afresh.
			p.isCoarse = all.boxes[all.finest].holds(p.box, slack)
		}
	}
}
