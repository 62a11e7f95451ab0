package bleeding

import (
	"math"
	"math/bits"
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/rangecode"
	"github.com/flaybench/flaybench/sim/internal/terrain"
	"github.com/flaybench/flaybench/sim/vec"
)

// codec writes fields or reads them, so that one list of them serves both ways.
type codec struct {
	rangecode.Coder
	damaged   bool
	triangles int
	// field counts those of the item in hand. Each has odds of its own for its top
	// bits, and remembers its last value.
	field  int
	fields [32]fieldOdds
}

type fieldOdds struct {
	last     uint64
	repeats  rangecode.Odds
	length   [64]rangecode.Odds
	exponent [512]rangecode.Odds
	digits   [64]rangecode.Odds
}

// word passes a field's bits, unless they are those that it had in the last item.
func (c *codec) word(value uint64, pass func(*fieldOdds) uint64) uint64 {
	field := &c.fields[c.field%len(c.fields)]
	c.field++
	if !c.Bit(&field.repeats, value == field.last) {
		field.last = pass(field)
	}
	return field.last
}

func (c *codec) digits(field *fieldOdds, value uint64, count int) (passed uint64) {
	for digit := count - 1; digit >= 0; digit-- {
		if c.Bit(&field.digits[digit], value>>digit&1 != 0) {
			passed |= 1 << digit
		}
	}
	return passed
}

// whole passes a number from 0 to most.
func whole[N ~int | ~int64 | ~uint32](c *codec, n *N, most int64) {
	value := uint64(*n)
	value = c.word(value, func(field *fieldOdds) uint64 {
		return c.digits(field, value, c.Symbol(field.length[:], bits.Len64(value)))
	})
	if c.Reading {
		c.damaged = c.damaged || value > uint64(most)
		*n = N(min(value, uint64(most)))
	}
}

func (c *codec) counts(counts ...*int) {
	for _, count := range counts {
		whole(c, count, math.MaxInt/4*3)
	}
}

func (c *codec) volumes(volumes ...*volume) {
	for _, v := range volumes {
		whole(c, v, 1<<56)
	}
}

func (c *codec) seed(seed *uint32) { whole(c, seed, math.MaxUint32) }

// floats passes numbers that are no further from 0 than most.
func (c *codec) floats(most float32, numbers ...*float32) {
	const fraction = 23
	for _, x := range numbers {
		value := uint64(math.Float32bits(*x))
		value = c.word(value, func(field *fieldOdds) uint64 {
			exponent := uint64(c.Symbol(field.exponent[:], int(value>>fraction)))
			return exponent<<fraction | c.digits(field, value, fraction)
		})
		if c.Reading {
			*x = math.Float32frombits(uint32(value))
			c.damaged = c.damaged || !(exact.Abs(*x) <= most)
		}
	}
}

func (c *codec) vectors(vectors ...*vec.Vec3) {
	for _, v := range vectors {
		c.floats(longest, &v.X, &v.Y, &v.Z)
	}
}

func (c *codec) place(at *terrain.Place) {
	whole(c, &at.Triangle, int64(c.triangles-1))
	c.vectors(&at.Point)
}

// list passes the length of a list, and then its items.
func list[T any](c *codec, items *[]T, most int, pass func(*T, *codec)) {
	count := len(*items)
	whole(c, &count, int64(most))
	if c.Reading {
		*items = slices.Grow((*items)[:0], count)[:count]
		clear(*items)
	}
	clear(c.fields[:])
	for i := range *items {
		c.field = 0
		pass(&(*items)[i], c)
	}
}

// coarse keeps the top 8 bits of a number's fraction, so that it saves small.
func coarse(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1<<15 - 1)) }
