package unwrap

import (
	"cmp"
	"slices"
)

// edgeSlack, in texels, keeps a chart within its outline when its coordinates
// are rounded to binary32.
const edgeSlack = 1.0 / 64

// quarterTurns are the headings at which a chart may be placed.
var quarterTurns = [...]Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

// run is the texels of one row from start up to but not including end.
type run struct{ start, end int }

func (r run) length() int { return r.end - r.start }

// strip is a run in a given row.
type strip struct {
	y int
	run
}

// outline is the texels that a chart needs, gutter included. Its holes and bays
// are left free for smaller charts.
type outline struct {
	strips        []strip
	width, height int
	// widest is the strip that is hardest to place.
	widest int
	// corner is where texel (0, 0) begins in the turned and scaled chart.
	corner Point
}

// stroke is the texels of one row that an edge touches. Winding is +1 or −1 if
// it crosses the row's middle, downwards or upwards.
type stroke struct {
	run
	winding int
}

// tracer holds the memory for making outlines.
type tracer struct {
	size, gutter int
	rows         [][]stroke
	nearby       []stroke
}

// trace sets an outline for a border. It reports false if that is larger than the atlas.
func (t *tracer) trace(o *outline, border []Point, heading Point, scale float64) bool {
	place := func(p Point) Point { return p.turned(heading).scale(scale) }
	bounds := emptyExtent()
	for _, p := range border {
		bounds = bounds.with(place(p))
	}
	if bounds.longest()+2*edgeSlack >= float64(t.size-2*t.gutter) {
		return false
	}
	o.corner = Point{bounds.x.low - edgeSlack - float64(t.gutter), bounds.y.low - edgeSlack - float64(t.gutter)}
	o.height = int(bounds.y.length()+2*edgeSlack) + 1 + 2*t.gutter
	rows := t.rows[:o.height]
	for y := range rows {
		rows[y] = rows[y][:0]
	}
	for i := 0; i < len(border); i += 2 {
		t.draw(place(border[i]).sub(o.corner), place(border[i+1]).sub(o.corner))
	}
	for y := range rows {
		rows[y] = merge(rows[y])
	}
	t.addGutter(o)
	return true
}

// draw adds an edge to its rows, widened by the gutter.
func (t *tracer) draw(a, b Point) {
	const slack = edgeSlack / 2
	top, bottom := emptySpan().with(a.Y).with(b.Y).widened(slack).cells()
	for y := top; y <= bottom; y++ {
		within := emptySpan().withEdgeBetween(a, b, span{float64(y), float64(y + 1)}.widened(edgeSlack))
		first, last := within.widened(slack).cells()
		s, middle := stroke{run: run{first - t.gutter, last + 1 + t.gutter}}, float64(y)+0.5
		if a.Y <= middle && middle < b.Y {
			s.winding = 1
		} else if b.Y <= middle && middle < a.Y {
			s.winding = -1
		}
		t.rows[y] = append(t.rows[y], s)
	}
}

// merge joins strokes that touch or have the chart's inside between them.
func merge(strokes []stroke) []stroke {
	slices.SortFunc(strokes, func(a, b stroke) int { return cmp.Or(a.start-b.start, a.end-b.end, a.winding-b.winding) })
	merged := strokes[:0]
	for _, s := range strokes {
		last := len(merged) - 1
		if last >= 0 && (merged[last].winding != 0 || s.start <= merged[last].end) {
			merged[last].end = max(merged[last].end, s.end)
			merged[last].winding += s.winding
		} else {
			merged = append(merged, s)
		}
	}
	return merged
}

// addGutter gives each row of the outline the strokes of the rows near it.
func (t *tracer) addGutter(o *outline) {
	o.strips, o.width, o.widest = o.strips[:0], 0, 0
	for y := range o.height {
		t.nearby = t.nearby[:0]
		for _, row := range t.rows[max(y-t.gutter, 0):min(y+t.gutter+1, o.height)] {
			t.nearby = append(t.nearby, row...)
		}
		for _, s := range merge(t.nearby) {
			o.strips, o.width = append(o.strips, strip{y, s.run}), max(o.width, s.end)
			if s.length() > o.strips[o.widest].length() {
				o.widest = len(o.strips) - 1
			}
		}
	}
}
