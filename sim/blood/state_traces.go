package blood

import (
	"encoding/binary"

	"github.com/flaybench/flaybench/sim/internal/paged"
)

// A plane is saved as the list of its pages, then their levels and then their
// times. Each level is its difference from what its neighbours foretell, each time
// its difference from its neighbour's, and a stretch of zeros is 0 and its length less 1.

// page is one, with an empty row above it and an empty column to its left.
type page [1 + paged.Size][1 + paged.Size]paged.Trace

func (p *page) read(plane *paged.Plane[paged.Trace], number int) {
	*p = page{}
	r := plane.Rect(number)
	for y := range r.Dy() {
		copy(p[1+y][1:], plane.Row(r.Min.X, r.Min.Y+y))
	}
}

func (p *page) guessLevel(x, y int) int {
	left, above, corner := p[y+1][x].Level(), p[y][x+1].Level(), p[y][x].Level()
	return min(max(left+above-corner, 0), paged.TopLevel)
}

// guessTime takes that of a neighbour, or else the last one seen.
func (p *page) guessTime(x, y, last int) int {
	for _, near := range [...]paged.Trace{p[y+1][x], p[y][x+1]} {
		if near != 0 {
			return near.Time()
		}
	}
	return last
}

// residues writes or reads differences.
type residues struct {
	*codec
	zeros int
}

const mostZeros = 255

func (r *residues) write(difference int) {
	if difference != 0 || r.zeros == mostZeros {
		r.end()
	}
	if difference == 0 {
		r.zeros++
		return
	}
	r.writer.Data = binary.AppendVarint(r.writer.Data, int64(difference))
}

func (r *residues) end() {
	if r.zeros > 0 {
		r.writer.Data, r.zeros = append(r.writer.Data, 0, uint8(r.zeros-1)), 0
	}
}

// read returns a guess with its difference, which must make it 0 to most.
func (r *residues) read(guess, most int) int {
	if r.zeros > 0 {
		r.zeros--
		return guess
	}
	difference := r.reader.Varint()
	if difference == 0 {
		r.zeros = int(r.reader.Byte())
	}
	value := int64(guess) + difference
	r.reader.Require(value >= 0 && value <= int64(most))
	return int(value) & most
}

func (p *packer) writePlane(plane *paged.Plane[paged.Trace]) {
	var texels page
	p.pages = p.pages[:0]
	for number := 0; number < plane.Pages() && !plane.Empty(); number++ {
		// A page may have been emptied, and the same blood must save as the same bytes.
		if plane.Has(number) {
			if texels.read(plane, number); texels != (page{}) {
				p.pages = append(p.pages, number)
			}
		}
	}
	p.passPages(plane.Pages())
	out, last := residues{codec: &p.codec}, 0
	for _, times := range [...]bool{false, true} {
		for _, number := range p.pages {
			texels.read(plane, number)
			for i := range paged.Size * paged.Size {
				x, y := i%paged.Size, i/paged.Size
				switch trace := texels[y+1][x+1]; {
				case !times:
					out.write(trace.Level() - texels.guessLevel(x, y))
				case trace != 0:
					out.write(trace.Time() - texels.guessTime(x, y, last))
					last = trace.Time()
				}
			}
		}
		out.end()
		p.flush()
	}
}

func (p *packer) readPlane(plane *paged.Plane[paged.Trace]) {
	var texels page
	p.passPages(plane.Pages())
	in, last := residues{codec: &p.codec}, 0
	for _, times := range [...]bool{false, true} {
		for _, number := range p.pages {
			texels.read(plane, number)
			for i := range paged.Size * paged.Size {
				x, y := i%paged.Size, i/paged.Size
				switch trace := &texels[y+1][x+1]; {
				case !times:
					*trace = paged.NewTrace(in.read(texels.guessLevel(x, y), paged.TopLevel), 0)
				case *trace != 0:
					last = in.read(texels.guessTime(x, y, last), paged.LastTime)
					*trace = paged.NewTrace(trace.Level(), last)
				}
			}
			r := plane.Rect(number)
			for y := range r.Dy() {
				plane.Write(r.Min.X, r.Min.Y+y, texels[1+y][1:][:r.Dx()])
			}
		}
		p.reader.Require(in.zeros == 0)
	}
}

// passPages passes the numbers of pages, each as its distance from the last.
func (p *packer) passPages(count int) {
	last := 0
	for i := range list(&p.codec, &p.pages, count) {
		step := p.pages[i] - last
		whole(&p.codec, &step, int64(count-1-last))
		last += step
		p.pages[i] = last
	}
}
