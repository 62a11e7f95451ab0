package unwrap

import (
	"math"
	"slices"
)

// edgeSlack, in texels, keeps a chart within its outline when its coordinates
// are rounded to binary32.
const edgeSlack = 1.0 / 64

// quarterTurns are the headings at which a chart may be placed.
var quarterTurns = [...]Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

// run is the texels of one row from start up to but not including end.
type run struct{ start, end int }

// outline is the texels that a chart needs, gutter included.
type outline struct {
	rows  []run
	width int
	// widest is the row that is hardest to place.
	widest int
	// corner is where texel (0, 0) begins in the turned and scaled chart.
	corner Point
	spans  []span
}

// trace sets the outline for a border, reusing its memory. It reports false if
// that is larger than the atlas.
func (o *outline) trace(border []Point, heading Point, scale float64, gutter, size int) bool {
	place := func(p Point) Point { return p.turned(heading).scale(scale) }
	bounds := emptyExtent()
	for _, p := range border {
		bounds = bounds.with(place(p))
	}
	if bounds.longest()+2*edgeSlack >= float64(size-2*gutter) {
		return false
	}
	o.corner = Point{bounds.x.low - edgeSlack - float64(gutter), bounds.y.low - edgeSlack - float64(gutter)}
	height := int(bounds.y.length()+2*edgeSlack) + 1 + 2*gutter
	o.spans, o.rows = slices.Grow(o.spans[:0], height)[:height], slices.Grow(o.rows[:0], height)[:height]
	for y := range height {
		o.spans[y] = emptySpan()
	}
	for i := 0; i < len(border); i += 2 {
		a, b := place(border[i]).sub(o.corner), place(border[i+1]).sub(o.corner)
		for _, shift := range [...]Point{{Y: edgeSlack / 2}, {Y: -edgeSlack / 2}} {
			a, b := a.sub(shift), b.sub(shift)
			top, bottom := emptySpan().with(a.Y).with(b.Y).cells()
			for y := top; y <= bottom; y++ {
				o.spans[y] = o.spans[y].withEdgeInRow(a, b, y)
			}
		}
	}
	o.addGutter(gutter)
	return true
}

func (o *outline) addGutter(gutter int) {
	o.width, o.widest = 0, 0
	for y := range o.rows {
		low, high := math.Inf(1), math.Inf(-1)
		for _, near := range o.spans[max(y-gutter, 0):min(y+gutter+1, len(o.spans))] {
			low, high = min(low, near.low), max(high, near.high)
		}
		row := run{}
		if low <= high {
			first, last := span{low - edgeSlack/2, high + edgeSlack/2}.cells()
			row = run{first - gutter, last + 1 + gutter}
		}
		o.rows[y], o.width = row, max(o.width, row.end)
		if row.length() > o.rows[o.widest].length() {
			o.widest = y
		}
	}
}

func (r run) length() int { return r.end - r.start }
