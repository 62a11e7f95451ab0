package flay

import (
	"cmp"
	"math/bits"

	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/sim/internal/rangecode"
	"github.com/flaybench/flaybench/sim/internal/spare"
)

// The encoding of version 2 is one range-coded stream of planes. It says whether a
// plane holds anything, then each of its pages, then each texel of those. Each channel
// of a texel follows as its difference from what the texels to its left and above foretell.

// channel is a range of a plane's bits.
type channel struct {
	shift, bits uint8
	// stepped values come in level patches, and not in slopes.
	stepped bool
}

var (
	byteChannel   = []channel{{bits: 8}}
	depthChannel  = []channel{{bits: 16}}
	filmChannels  = []channel{{shift: 24, bits: 8}, {bits: 24, stepped: true}}
	shaftChannels = []channel{{bits: 12}, {shift: 12, bits: 12}, {shift: 24, bits: 8, stepped: true}}
	floorChannels = []channel{{bits: 8}, {shift: 8, bits: 8}, {shift: 16, bits: 8}, {shift: 24, bits: 8}}
	maskChannels  = []channel{{bits: 8}, {shift: 8, bits: 8}}
)

const (
	mostChannels, mostChannelBits = 4, 24
	// roughnesses is how many grades there are of how much a texel's neighbours differ. The last is for a mark's edge.
	roughnesses = 12
)

// packer writes or reads planes.
type packer struct {
	rangecode.Coder
	planeOdds
}

// planeOdds is what the coder learns of one plane.
type planeOdds struct {
	used   rangecode.Odds
	page   [2]rangecode.Odds
	marked [8]rangecode.Odds
	errors [mostChannels][roughnesses]errorOdds
	// latest is the last value that was not 0.
	latest uint32
}

// errorOdds are for how far a guess is off.
type errorOdds struct {
	longer   [mostChannelBits]rangecode.Odds
	digits   [mostChannelBits + 1][2]rangecode.Odds
	negative rangecode.Odds
}

var packers spare.Stock[packer]

func appendPacked(data []byte, marks *paged.Marks) []byte {
	p := packers.Take()
	defer packers.Return(p)
	p.Coder = rangecode.NewWriter(data)
	p.passMarks(marks)
	return p.Finish()
}

func readPacked(data []byte, into *paged.Marks) (whole bool) {
	p := packers.Take()
	defer packers.Return(p)
	p.Coder = rangecode.NewReader(data)
	p.passMarks(into)
	return p.Close()
}

func (p *packer) passMarks(marks *paged.Marks) {
	passPlane(p, &marks.Depths, depthChannel)
	passPlane(p, &marks.Rims, byteChannel)
	passPlane(p, &marks.Blood, filmChannels)
	passPlane(p, &marks.Bruises, byteChannel)
	passPlane(p, &marks.Baked, maskChannels)
	passPlane(p, &marks.Shafts, shaftChannels)
	passPlane(p, &marks.Floors, floorChannels)
}

func passPlane[T paged.Value](p *packer, plane *paged.Plane[T], channels []channel) {
	p.planeOdds = planeOdds{}
	used := false
	for page := 0; page < plane.Pages() && !used && !plane.Empty(); page++ {
		used = holdsAny(plane, page)
	}
	if !p.Bit(&p.used, used) {
		return
	}
	had := false
	for page := 0; page < plane.Pages() && !p.Overrun; page++ {
		had = p.Bit(&p.page[count(had)], holdsAny(plane, page))
		if had {
			passPage(p, plane, page, channels)
		}
	}
}

// holdsAny passes over a page that has been emptied, so that the same wounds save as the same bytes.
func holdsAny[T paged.Value](plane *paged.Plane[T], page int) bool {
	if plane.Has(page) {
		for range plane.Marked(page) {
			return true
		}
	}
	return false
}

func passPage[T paged.Value](p *packer, plane *paged.Plane[T], page int, channels []channel) {
	const first = paged.Border
	var frame paged.Frame[T]
	plane.ReadFrame(&frame, page)
	r := plane.Rect(page)
	// Past the canvas's edge a frame repeats texels that a reader has yet to learn.
	if r.Min.Y == 0 {
		clear(frame[first-1][:])
	}
	for y := 0; y < len(frame) && r.Min.X == 0; y++ {
		frame[y][first-1] = 0
	}
	for y := range r.Dy() {
		row, over := &frame[first+y], &frame[first+y-1]
		for x := first; x < first+r.Dx(); x++ {
			near := neighbours{uint32(row[x-1]), uint32(over[x]), uint32(over[x-1])}
			if p.Bit(&p.marked[near.pattern()], row[x] != 0) {
				row[x] = T(p.passTexel(uint32(row[x]), near, channels))
			}
		}
		if p.Reading {
			plane.Write(r.Min.X, r.Min.Y+y, row[first:][:r.Dx()])
		}
	}
}

type neighbours struct{ left, above, corner uint32 }

// pattern has a bit for each that is marked.
func (n neighbours) pattern() int {
	return count(n.left != 0) | count(n.above != 0)<<1 | count(n.corner != 0)<<2
}

func (p *packer) passTexel(value uint32, near neighbours, channels []channel) (passed uint32) {
	for i, ch := range channels {
		mask := uint32(1)<<ch.bits - 1
		guess, roughness := ch.foretell(near, p.latest)
		// The error wraps round, so that whatever is read gives a value in range.
		off := int32((value>>ch.shift-uint32(guess))<<(32-ch.bits)) >> (32 - ch.bits)
		off = p.passError(&p.errors[i][roughness], off, int(ch.bits))
		passed |= uint32(guess+off) & mask << ch.shift
	}
	p.latest = passed
	return passed
}

func (ch channel) foretell(near neighbours, latest uint32) (guess int32, roughness int) {
	of := func(value uint32) int32 { return int32(value >> ch.shift & (1<<ch.bits - 1)) }
	left, above, corner := of(near.left), of(near.above), of(near.corner)
	inside := near.left != 0 && near.above != 0 && near.corner != 0
	switch {
	case !inside && ch.stepped:
		return of(cmp.Or(near.left, near.above, latest)), roughnesses - 1
	case !inside:
		return max(left, above), roughnesses - 1
	case ch.stepped && left != corner:
		return left, 1
	}
	unevenness := max(left-corner, corner-left) + max(above-corner, corner-above)
	return left + above - corner, min(bits.Len32(uint32(unevenness)), roughnesses-2)
}

// passError passes the length of a number in bits, then those below its top one, and then its sign.
func (p *packer) passError(odds *errorOdds, off int32, mostBits int) int32 {
	size := uint32(max(off, -off))
	length := 0
	for length < mostBits && p.Bit(&odds.longer[length], size>>length != 0) {
		length++
	}
	if length == 0 {
		return 0
	}
	passed := int32(1)
	for digit := length - 2; digit >= 0; digit-- {
		set := p.Bit(&odds.digits[length][count(passed == 1)], size>>digit&1 != 0)
		passed = passed<<1 | int32(count(set))
	}
	if p.Bit(&odds.negative, off < 0) {
		return -passed
	}
	return passed
}
