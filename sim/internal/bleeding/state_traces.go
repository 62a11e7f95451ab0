package bleeding

import (
	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/sim/internal/rangecode"
)

// page is one of traces, with two empty rows above it, and empty columns at its sides.
type page [2 + paged.Size][3 + paged.Size]paged.Trace

func (p *page) row(y int) []paged.Trace { return p[2+y][2:][:paged.Size] }

// traceOdds is what the coder learns of a plane. Most are by the texels to the left and above.
type traceOdds struct {
	hasPage [2]rangecode.Odds
	marked  [3 * 3 * 3 * 3 * 2]rangecode.Odds
	levels  [paged.TopLevel + 1][paged.TopLevel/2 + 1][5][paged.TopLevel + 1]rangecode.Odds
	// A time is that of one of the neighbours, or one of the latest, or new.
	sameTime   [3][2][2]rangecode.Odds
	recentTime [recentTimes]rangecode.Odds
	newTime    [paged.LastTime + 1]rangecode.Odds
}

const recentTimes = 8

// tracePasser writes or reads one plane.
type tracePasser struct {
	*rangecode.Coder
	traceOdds
	texels page
	recent [recentTimes - 1]int
}

func (t *tracePasser) pass(c *rangecode.Coder, plane *paged.Plane[paged.Trace]) {
	t.Coder, t.traceOdds, t.recent = c, traceOdds{}, [recentTimes - 1]int{}
	had := 0
	for number := 0; number < plane.Pages() && !c.Overrun; number++ {
		// A page may have been emptied, and the same blood must save as the same bytes.
		has := !c.Reading && plane.Has(number) && t.load(plane, number)
		has = c.Bit(&t.hasPage[had], has)
		if had = count(has); !has {
			continue
		}
		if c.Reading {
			t.texels = page{}
		}
		r := plane.Rect(number)
		for y := range r.Dy() {
			for x := range r.Dx() {
				t.passTexel(x+2, y+2)
			}
			if c.Reading {
				plane.Write(r.Min.X, r.Min.Y+y, t.texels.row(y)[:r.Dx()])
			}
		}
	}
}

// load reports whether a page holds anything.
func (t *tracePasser) load(plane *paged.Plane[paged.Trace], number int) bool {
	t.texels = page{}
	r := plane.Rect(number)
	for y := range r.Dy() {
		copy(t.texels.row(y), plane.Row(r.Min.X, r.Min.Y+y))
	}
	return t.texels != page{}
}

func (t *tracePasser) passTexel(x, y int) {
	row, over := &t.texels[y], &t.texels[y-1]
	left, above, behind, ahead := row[x-1].Level(), over[x].Level(), over[x-1].Level(), over[x+1].Level()
	rough := func(level int) int { return min((level+3)/4, 2) }
	onEdge := count(x == 2 || y == 2)
	if !t.Bit(&t.marked[(((rough(left)*3+rough(above))*3+rough(behind))*3+rough(ahead))*2+onEdge], row[x] != 0) {
		return
	}
	// A cone's sides are flat, so one slope or the other goes on.
	guess := min(max(left+above-behind, 0), paged.TopLevel)
	trend := min(max((ahead-above)/2, -2), 2) + 2
	level := t.Symbol(t.levels[guess][max(left, above)/2][trend][:], row[x].Level())
	row[x] = paged.NewTrace(level, t.passTime(row[x].Time(), level, [...]paged.Trace{row[x-1], over[x], over[x+1]}))
}

func (t *tracePasser) passTime(time, level int, near [3]paged.Trace) int {
	tried := -1
	for i, trace := range near {
		if trace == 0 || trace.Time() == tried {
			continue
		}
		agreed := count(trace.Time() == near[(i+1)%3].Time())
		if tried = trace.Time(); t.Bit(&t.sameTime[i][agreed][count(level > trace.Level())], time == tried) {
			return tried
		}
	}
	rank := 0
	for rank < len(t.recent) && t.recent[rank] != time {
		rank++
	}
	if rank = t.Symbol(t.recentTime[:], rank); rank < len(t.recent) {
		time = t.recent[rank]
	} else {
		time, rank = t.Symbol(t.newTime[:], time), len(t.recent)-1
	}
	copy(t.recent[1:rank+1], t.recent[:])
	t.recent[0] = time
	return time
}

func count(set bool) int {
	if set {
		return 1
	}
	return 0
}
