package draw

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/internal/shade/layout"
	"github.com/flaybench/flaybench/sim/vec"
)

// lattice is noise that repeats once over a tile, whose coordinates run from 0 to 1.
type lattice struct {
	columns, rows int
	// random holds three numbers from 0 to 1 for each cell, with a wrapped border of one cell.
	random [][3]float32
}

func newLattice(seed uint32, columns, rows int) *lattice {
	l := &lattice{columns: columns, rows: rows, random: make([][3]float32, (columns+2)*(rows+2))}
	for i := range l.random {
		x, y := (i%(columns+2)+columns-1)%columns, (i/(columns+2)+rows-1)%rows
		bits := layout.Scramble(layout.Scramble(seed) + uint32(y*columns+x))
		l.random[i] = [3]float32{float32(bits&1023) / 1023, float32(bits>>10&1023) / 1023, float32(bits>>20&1023) / 1023}
	}
	return l
}

// cell returns the index of the cell that holds a point, and the way through it.
func (l *lattice) cell(at vec.Vec2) (index int, x, y float32) {
	// Points stray by less than a tile, so adding one makes them positive.
	x, y = (at.X+1)*float32(l.columns), (at.Y+1)*float32(l.rows)
	column, row := int32(x), int32(y)
	index = int(row%int32(l.rows)+1)*(l.columns+2) + int(column%int32(l.columns)) + 1
	return index, x - float32(column), y - float32(row)
}

// smooth returns Perlin's gradient noise, from about −1 to 1.
func (l *lattice) smooth(at vec.Vec2) float32 {
	index, x, y := l.cell(at)
	slope := func(r *[3]float32, x, y float32) float32 { return (r[0]-0.5)*x + (r[1]-0.5)*y }
	top, bottom := l.random[index:][:2], l.random[index+l.columns+2:][:2]
	across := x * x * (3 - 2*x)
	above := exact.Mix(slope(&top[0], x, y), slope(&top[1], x-1, y), across)
	below := exact.Mix(slope(&bottom[0], x, y-1), slope(&bottom[1], x-1, y-1), across)
	return 4 * exact.Mix(above, below, y*y*(3-2*y))
}

// cells is Worley's noise at one point, in widths of a cell.
type cells struct {
	// nearest is how far the nearest site is, and gap how much further the next.
	nearest, gap float32
	// own is a number from 0 to 1 that belongs to the nearest site.
	own float32
}

func (l *lattice) cells(at vec.Vec2) (found cells) {
	index, x, y := l.cell(at)
	nearest, next := float32(9), float32(9)
	for row := -1; row <= 1; row++ {
		for column, r := range l.random[index+row*(l.columns+2)-1:][:3] {
			dx, dy := float32(column-1)+0.1+0.8*r[0]-x, float32(row)+0.1+0.8*r[1]-y
			switch squared := dx*dx + dy*dy; {
			case squared < nearest:
				nearest, next, found.own = squared, nearest, r[2]
			case squared < next:
				next = squared
			}
		}
	}
	found.nearest = exact.Sqrt(nearest)
	found.gap = exact.Sqrt(next) - found.nearest
	return found
}

// dome is 0 on the wall between two cells, and rounds up to 1 within a width of it.
func (c cells) dome(width float32) float32 {
	edge := 1 - exact.Saturate(c.gap/width)
	return 1 - edge*edge
}

// line is 1 where a distance is 0, and falls to 0 at a width either side.
func line(distance, width float32) float32 { return exact.Smoothstep(1 - exact.Abs(distance)/width) }
