// Package paged holds square planes of texels in small pages, which exist only
// where something was written.
package paged

import (
	"image"
	"iter"
	"math"
	"unsafe"
)

// Size is the edge of a page, in texels.
const Size = 16

// Value is what a plane holds for each texel.
type Value interface{ ~uint8 | ~uint16 | ~uint32 }

// Grid divides a square into pages, which are numbered row by row.
type Grid struct {
	// Texels and Columns are the square's edge in texels and in pages.
	Texels, Columns int
	// perTexels is 2⁴⁰ ÷ Texels, rounded up. Multiplying by it divides exactly.
	perTexels int64
}

// NewGrid takes an edge of 1 to 4096 texels.
func NewGrid(texels int) Grid {
	return Grid{Texels: texels, Columns: (texels + Size - 1) / Size, perTexels: 1<<40/int64(texels) + 1}
}

// Pages returns how many pages cover the square.
func (g *Grid) Pages() int { return g.Columns * g.Columns }

// Point returns the column and row of the texel with the index y·Texels + x.
func (g *Grid) Point(index int) (x, y int) {
	y = int(int64(index) * g.perTexels >> 40)
	return index - y*g.Texels, y
}

// Rect returns the texels of a page that lie in the square.
func (g *Grid) Rect(page int) image.Rectangle {
	corner := image.Pt(page%g.Columns, page/g.Columns).Mul(Size)
	return image.Rect(corner.X, corner.Y, min(corner.X+Size, g.Texels), min(corner.Y+Size, g.Texels))
}

func (g *Grid) locate(x, y int) (page int, within uint8) {
	return y>>4*g.Columns + x>>4, uint8(y<<4 | x&(Size-1))
}

// Plane holds a value for each texel, which is 0 until it is written.
type Plane[T Value] struct {
	Grid
	// slots holds, by page, its place in store counting from 1, or 0.
	slots []uint16
	// store holds the pages in use, and after them those that Clear set free.
	store []*[Size * Size]T
	used  int
	// dense takes the place of the pages once it has been asked for.
	dense []T
	// unpaged makes the first write ask for it.
	unpaged bool
}

// At returns the value of a texel.
func (p *Plane[T]) At(index int) T {
	if p.used == 0 {
		if p.dense == nil {
			return 0
		}
		return p.dense[index]
	}
	page, within := p.locate(p.Point(index))
	if slot := p.slots[page]; slot > 0 {
		return p.store[slot-1][within]
	}
	return 0
}

// Ref returns a texel to write to, making its page if need be.
func (p *Plane[T]) Ref(index int) *T {
	if p.dense != nil {
		return &p.dense[index]
	}
	page, within := p.locate(p.Point(index))
	if p.used == 0 || p.slots[page] == 0 {
		if p.unpaged || p.used == math.MaxUint16 {
			return &p.Dense()[index]
		}
		p.add(page)
	}
	return &p.store[p.slots[page]-1][within]
}

func (p *Plane[T]) add(page int) {
	if len(p.slots) < p.Pages() {
		p.slots = make([]uint16, p.Pages())
	}
	if p.used == len(p.store) {
		p.store = append(p.store, new([Size * Size]T))
	}
	p.used++
	p.slots[page] = uint16(p.used)
}

// Row returns the texels from (x, y) to the right edge of their page, or nil if
// there is no such page. The slice is the plane's own.
func (p *Plane[T]) Row(x, y int) []T {
	length := min(Size-x&(Size-1), p.Texels-x)
	if p.dense != nil {
		return p.dense[y*p.Texels+x:][:length]
	}
	page, within := p.locate(x, y)
	if p.used == 0 || p.slots[page] == 0 {
		return nil
	}
	return p.store[p.slots[page]-1][within:][:length]
}

// Read fills into with the texels from (x, y) rightwards, which must lie in the square.
func (p *Plane[T]) Read(x, y int, into []T) {
	for len(into) > 0 {
		length := min(Size-x&(Size-1), len(into))
		if copy(into[:length], p.Row(x, y)) == 0 {
			clear(into[:length])
		}
		x, into = x+length, into[length:]
	}
}

// Write sets the texels from (x, y) rightwards, which must lie in the square.
func (p *Plane[T]) Write(x, y int, values []T) {
	for len(values) > 0 {
		p.Ref(y*p.Texels + x)
		length := copy(p.Row(x, y), values)
		x, values = x+length, values[length:]
	}
}

// Empty reports whether the plane is known to hold only zeros.
func (p *Plane[T]) Empty() bool { return p.used == 0 && p.dense == nil }

// Has reports whether a page may hold anything but zeros.
func (p *Plane[T]) Has(page int) bool { return p.dense != nil || p.used > 0 && p.slots[page] > 0 }

// HasNear is [Plane.Has] for a page or any of the eight round it.
func (p *Plane[T]) HasNear(page int) bool {
	if p.used == 0 {
		return p.dense != nil
	}
	column, row := page%p.Columns, page/p.Columns
	for y := max(row-1, 0); y <= min(row+1, p.Columns-1); y++ {
		for x := max(column-1, 0); x <= min(column+1, p.Columns-1); x++ {
			if p.slots[y*p.Columns+x] > 0 {
				return true
			}
		}
	}
	return false
}

// Marked yields the index and value of each texel of a page that is not 0.
func (p *Plane[T]) Marked(page int) iter.Seq2[int, T] {
	return func(yield func(int, T) bool) {
		r := p.Rect(page)
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x, value := range p.Row(r.Min.X, y) {
				if value != 0 && !yield(y*p.Texels+r.Min.X+x, value) {
					return
				}
			}
		}
	}
}

// Dense returns all texels, row by row. From then on the plane lives in that slice.
func (p *Plane[T]) Dense() []T {
	if p.dense == nil {
		dense := make([]T, p.Texels*p.Texels)
		for y := 0; y < p.Texels && p.used > 0; y++ {
			p.Read(0, y, dense[y*p.Texels:][:p.Texels])
		}
		*p = Plane[T]{Grid: p.Grid, dense: dense}
	}
	return p.dense
}

// unpage makes the plane dense as soon as it holds anything.
func (p *Plane[T]) unpage() {
	p.unpaged = true
	if p.used > 0 {
		p.Dense()
	}
}

// Clear sets every texel to 0, and keeps the memory for later use.
func (p *Plane[T]) Clear() {
	for _, page := range p.store[:p.used] {
		clear(page[:])
	}
	if p.used > 0 {
		clear(p.slots)
	}
	clear(p.dense)
	p.used = 0
}

// Bytes returns how much memory the plane holds.
func (p *Plane[T]) Bytes() int {
	const perSlot, perPointer = 2, 8
	perTexel := int(unsafe.Sizeof(T(0)))
	return perSlot*len(p.slots) + (perPointer+Size*Size*perTexel)*len(p.store) + perTexel*len(p.dense)
}
