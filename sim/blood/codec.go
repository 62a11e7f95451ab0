package blood

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/flaybench/flaybench/sim/internal/exact"
	"github.com/flaybench/flaybench/sim/internal/terrain"
	"github.com/flaybench/flaybench/sim/internal/wire"
	"github.com/flaybench/flaybench/sim/vec"
)

// codec writes fields or reads them, so that one list of them serves both ways.
type codec struct {
	reading   bool
	reader    wire.Reader
	writer    wire.Writer
	triangles int
}

// whole passes a number from 0 to most.
func whole[N ~int | ~int64 | ~uint32](c *codec, n *N, most int64) {
	if !c.reading {
		c.writer.Data = binary.AppendVarint(c.writer.Data, int64(*n))
		return
	}
	read := c.reader.Varint()
	c.reader.Require(read >= 0 && read <= most)
	*n = N(min(max(read, 0), most))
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
	for _, x := range numbers {
		if c.reading {
			*x = c.reader.Float()
			c.reader.Require(exact.Abs(*x) <= most)
		} else {
			c.writer.Float(*x)
		}
	}
}

func (c *codec) vectors(vectors ...*vec.Vec3) {
	for _, v := range vectors {
		c.floats(1e9, &v.X, &v.Y, &v.Z)
	}
}

func (c *codec) place(at *terrain.Place) {
	whole(c, &at.Triangle, int64(c.triangles-1))
	c.vectors(&at.Point)
}

// list passes the length of a list, and returns it for its items to be passed.
func list[T any](c *codec, items *[]T, most int) []T {
	count := len(*items)
	whole(c, &count, int64(most))
	if c.reading {
		*items = slices.Grow((*items)[:0], count)[:count]
		clear(*items)
	}
	return *items
}
