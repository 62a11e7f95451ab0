package unwrap

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// The scale shrinks by shrinkStep until the charts fit, and the last step is
// then halved a few times.
const (
	shrinkStep  = 0.92
	refinements = 3
)

// spot is where a chart lies: its turned and scaled points less corner are texels.
type spot struct{ heading, corner Point }

// pack gives every chart a spot and returns the scale in texels per metre. It
// reports false if they do not fit at any scale.
func pack(charts []chart, size, gutter int) (scale float64, ok bool) {
	p := packer{
		tracer: tracer{size: size, gutter: gutter, rows: make([][]stroke, size)},
		free:   make([][]run, size), spots: make([]spot, len(charts)),
	}
	order := make([]int, len(charts))
	extents := make([]extent, len(charts))
	var area, longest float64
	for i, c := range charts {
		order[i], extents[i] = i, emptyExtent().with(c.border...)
		area, longest = area+c.area, max(longest, extents[i].longest())
	}
	// Long charts are hard to place, and so are large ones.
	bulk := func(i int) float64 { return extents[i].longest() + float64(2*math.Sqrt(charts[i].area)) }
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(bulk(b), bulk(a)), cmp.Compare(a, b)) })

	fits := func(scale float64) bool {
		if !p.placeAll(charts, order, scale) {
			return false
		}
		for i := range charts {
			charts[i].spot = p.spots[i]
		}
		return true
	}
	room := float64(size-2*gutter) - 0.5
	if room <= 0 {
		return 0, false
	}
	scale = room / max(math.Sqrt(area), longest)
	tooLarge := scale
	for attempt := 0; !fits(scale); attempt++ {
		if float64(scale*longest) < 0.5 {
			return 0, false
		}
		tooLarge = scale
		for range 1 + attempt/4 {
			scale = float64(scale * shrinkStep)
		}
	}
	for i := 0; i < refinements && scale < tooLarge; i++ {
		between := float64((scale + tooLarge) / 2)
		if fits(between) {
			scale = between
		} else {
			tooLarge = between
		}
	}
	return scale, true
}

// packer drops outlines into the first place from the top that has room.
type packer struct {
	tracer
	// free holds the unused runs of each row, from left to right.
	free  [][]run
	spots []spot
	// firstRows holds, for outlines of each rough size, the row where the last
	// one landed. Not looking above it keeps the time in step with their number.
	firstRows map[[2]int]int
	outline   outline
	best      outline
}

func (p *packer) placeAll(charts []chart, order []int, scale float64) bool {
	for y := range p.free {
		p.free[y] = append(p.free[y][:0], run{0, p.size})
	}
	p.firstRows = map[[2]int]int{}
	for _, i := range order {
		var placed bool
		p.spots[i], placed = p.place(&charts[i], scale)
		if !placed {
			return false
		}
	}
	return true
}

// place takes the turn at which the chart reaches least far down.
func (p *packer) place(c *chart, scale float64) (at spot, placed bool) {
	var left, top int
	bottom := p.size + 1
	for _, heading := range quarterTurns {
		o := &p.outline
		if !p.trace(o, c.border, heading, scale) {
			continue
		}
		height := o.height
		class := [2]int{roughly(o.width), roughly(height)}
		y := max(p.firstRows[class]-height/2, 0)
		for ; y+height < bottom; y += 1 + height/32 {
			x, found := p.roomAt(o, y)
			if found {
				left, top, bottom, placed = x, y, y+height, true
				at = spot{heading, o.corner.sub(Point{float64(x), float64(y)})}
				p.outline, p.best = p.best, p.outline
				break
			}
		}
		p.firstRows[class] = max(p.firstRows[class], min(y, p.size-height))
	}
	if placed {
		for _, s := range p.best.strips {
			p.take(top+s.y, run{left + s.start, left + s.end})
		}
	}
	return at, placed
}

// roughly keeps the three leading bits of a length.
func roughly(length int) int {
	dropped := max(bits.Len(uint(length))-3, 0)
	return length >> dropped << dropped
}

// roomAt returns the leftmost place for an outline that starts in a given row.
func (p *packer) roomAt(o *outline, top int) (left int, found bool) {
	for i, agreed := o.widest, 0; agreed < len(o.strips); i, agreed = i+1, agreed+1 {
		if i == len(o.strips) {
			i = 0
		}
		s := o.strips[i]
		start := firstRoom(p.free[top+s.y], left+s.start, s.length())
		if start != left+s.start {
			left, agreed = start-s.start, 0
			if start < 0 || left+o.width > p.size {
				return 0, false
			}
		}
	}
	return left, true
}

// firstRoom returns the first free start from a given one, or −1.
func firstRoom(free []run, from, length int) int {
	for _, gap := range free {
		start := max(gap.start, from)
		if start+length <= gap.end {
			return start
		}
	}
	return -1
}

func (p *packer) take(y int, taken run) {
	i := slices.IndexFunc(p.free[y], func(gap run) bool { return gap.end >= taken.end })
	gap := p.free[y][i]
	rest := slices.DeleteFunc([]run{{gap.start, taken.start}, {taken.end, gap.end}}, func(r run) bool {
		return r.length() <= 2*p.gutter
	})
	p.free[y] = slices.Replace(p.free[y], i, i+1, rest...)
}
