package draw

import (
	"math"
	"slices"
)

// loopsOf joins stretches into loops, across any gaps. Where there is one, a point has no stretch that leads to it.
func loopsOf(stretches []*stretch) (loops [][]rimPoint) {
	links, used := linkEnds(stretches), make([]bool, len(stretches))
	for first := range stretches {
		var loop []rimPoint
		for end := 2 * first; !used[end/2]; end = links[end^1] {
			s := stretches[end/2]
			used[end/2] = true
			if entry := endOf(stretches, end); entry.anchor != endOf(stretches, links[end]).anchor {
				loop = append(loop, rimPoint{entry, nil})
			}
			for i := 1; i < len(s.points); i++ {
				at := i
				if end%2 == 1 {
					at = len(s.points) - 1 - i
				}
				loop = append(loop, rimPoint{&s.points[at], s})
			}
		}
		if len(loop) >= 3 {
			loops = append(loops, loop)
		}
	}
	return loops
}

// endOf numbers the start of each stretch, and then its end.
func endOf(stretches []*stretch, end int) *vertex {
	points := stretches[end/2].points
	return &points[end%2*(len(points)-1)]
}

// linkEnds pairs each end with one that it meets or else, the nearest pairs first, with one that is left.
func linkEnds(stretches []*stretch) []int {
	links, starts := slices.Repeat([]int{-1}, 2*len(stretches)), make(map[anchor]int, len(stretches))
	for end := 0; end < len(links); end += 2 {
		starts[endOf(stretches, end).anchor] = end
	}
	for end := 1; end < len(links); end += 2 {
		if start, met := starts[endOf(stretches, end).anchor]; met && links[start] < 0 {
			links[start], links[end] = end, start
		}
	}
	var loose, trail []int
	for end, link := range links {
		if link < 0 {
			loose = append(loose, end)
		}
	}
	// Each end on the trail is the nearest to the one before, so it leads to two that are nearest each other.
	for len(loose)+len(trail) > 0 {
		next, least := 0, float32(math.Inf(1))
		if top := len(trail) - 1; top >= 0 {
			from := endOf(stretches, trail[top]).drawn
			away := func(end int) float32 { return endOf(stretches, end).drawn.Sub(from).Len() }
			for i, end := range loose {
				if distance := away(end); distance < least {
					next, least = i, distance
				}
			}
			if top > 0 && !(least < away(trail[top-1])) {
				links[trail[top]], links[trail[top-1]] = trail[top-1], trail[top]
				trail = trail[:top-1]
				continue
			}
		}
		trail, loose = append(trail, loose[next]), slices.Delete(loose, next, next+1)
	}
	return links
}
