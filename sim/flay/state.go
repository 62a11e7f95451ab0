package flay

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/flaybench/flaybench/sim/internal/wire"
)

// AppendBinary appends the canvas's wounds and blood, without its settings or
// textures. The size grows with the wounded area. It never fails.
func (c *Canvas) AppendBinary(data []byte) ([]byte, error) {
	w := wire.Writer{Data: data}
	w.Int(c.size)
	w.Uint64(uint64(c.now))
	w.Uint64(uint64(c.lastChange))
	for index := range int32(len(c.tiles.all)) {
		if c.tiles.all[index].marked.empty() {
			continue
		}
		start, r := len(w.Data), c.tiles.whole(index)
		w.Int(int(index))
		used := count(writeTile(&w, c.depths, c.size, r)) + count(writeTile(&w, c.blood, c.size, r)) +
			count(writeTile(&w, c.bruises, c.size, r)) + count(writeTile(&w, c.baked, c.size, r))
		if used == 0 {
			w.Data = w.Data[:start]
		}
	}
	return w.Data, nil
}

func bytesOf[T value]() int { return bits.Len32(uint32(^T(0))) / 8 }

// writeTile writes whether a plane holds anything in r and, if so, the stretch
// of each row that does.
func writeTile[T value](w *wire.Writer, plane []T, size int, r image.Rectangle) (used bool) {
	start := len(w.Data)
	w.Bool(true)
	for y := r.Min.Y; y < r.Max.Y && plane != nil; y++ {
		row, left := plane[y*size:][r.Min.X:r.Max.X], 0
		for len(row) > 0 && row[len(row)-1] == 0 {
			row = row[:len(row)-1]
		}
		for len(row) > 0 && row[0] == 0 {
			row, left = row[1:], left+1
		}
		data := w.Data
		data = append(data, uint8(left), uint8(len(row)))
		for _, v := range row {
			// Writing four bytes and keeping those of a T needs no inner loop.
			word := uint32(v)
			data = append(data, uint8(word), uint8(word>>8), uint8(word>>16), uint8(word>>24))[:len(data)+bytesOf[T]()]
		}
		w.Data, used = data, used || len(row) > 0
	}
	if !used {
		w.Data = append(w.Data[:start], 0)
	}
	return used
}

// readTile undoes writeTile, into rows of tileSize values.
func readTile[T value](r *wire.Reader, into *[tileSize * tileSize]T, size image.Point) {
	clear(into[:])
	if !r.Bool() {
		return
	}
	for y := range size.Y {
		left, length := int(r.Byte()), int(r.Byte())
		r.Require(left+length <= size.X)
		for i, data := y*tileSize+left, r.Bytes(length*bytesOf[T]()); len(data) > 0; i, data = i+1, data[bytesOf[T]():] {
			for b := range bytesOf[T]() {
				into[i] |= T(data[b]) << (8 * b)
			}
		}
	}
}

// savedTile is one tile's state on its way into a canvas.
type savedTile struct {
	depths  [tileSize * tileSize]uint16
	blood   [tileSize * tileSize]film
	bruises [tileSize * tileSize]uint8
	baked   [tileSize * tileSize]bakedMasks
}

// intactTile is only ever read.
var intactTile savedTile

// UnmarshalBinary restores what [Canvas.AppendBinary] saved from a canvas of the
// same size and layers. Only texels that differ need shading and uploading
// again. Damaged data gives an error and leaves the canvas as it was.
func (c *Canvas) UnmarshalBinary(data []byte) error {
	if _, _, err := c.readTiles(data, c.fits); err != nil {
		return err
	}
	c.tally.greatest = 0
	changed, next := false, int32(0)
	healUpTo := func(end int32) {
		for ; next < end; next++ {
			if !c.tiles.all[next].marked.empty() {
				changed = c.restore(next, &intactTile) || changed
			}
		}
	}
	now, lastChange, err := c.readTiles(data, func(index int32, saved *savedTile) bool {
		healUpTo(index)
		changed, next = c.restore(index, saved) || changed, index+1
		return true
	})
	healUpTo(int32(len(c.tiles.all)))
	if c.lastChange = lastChange; changed {
		c.markDirty(lastChange)
	}
	c.Advance(now)
	return err
}

// readTiles passes each saved tile to accept, in rising order.
func (c *Canvas) readTiles(data []byte, accept func(int32, *savedTile) bool) (now, lastChange int, err error) {
	r := wire.Reader{Data: data}
	r.Int(c.size, c.size)
	now, lastChange = int(r.Uint64()), int(r.Uint64())
	if c.saved == nil {
		c.saved = new(savedTile)
	}
	for next, saved := 0, c.saved; len(r.Data) > 0; {
		left := len(r.Data)
		index := r.Int(next, len(c.tiles.all)-1)
		if len(r.Data) == left || index >= len(c.tiles.all) {
			return 0, 0, wire.ErrDamaged
		}
		size := c.tiles.whole(int32(index)).Size()
		readTile(&r, &saved.depths, size)
		readTile(&r, &saved.blood, size)
		readTile(&r, &saved.bruises, size)
		readTile(&r, &saved.baked, size)
		r.Require(accept(int32(index), saved))
		next = index + 1
	}
	return now, lastChange, r.Finish()
}

// fits reports whether no saved depth goes below the last layer.
func (c *Canvas) fits(tile int32, saved *savedTile) bool {
	shallowest := math.MaxUint16
	for region := range c.strata {
		shallowest = min(shallowest, c.strata[region].ceiling)
	}
	corner := c.tiles.whole(tile).Min
	for i, depth := range saved.depths {
		if int(depth) > shallowest {
			region := c.region((corner.Y+i/tileSize)*c.size + corner.X + i%tileSize)
			if int(depth) > c.strata[region].ceiling {
				return false
			}
		}
	}
	return true
}

// restore replaces a tile, and reports whether it differed.
func (c *Canvas) restore(tile int32, saved *savedTile) (changed bool) {
	r := c.tiles.whole(tile)
	for y := range r.Dy() {
		for x, depth := range saved.depths[y*tileSize:][:r.Dx()] {
			index := (r.Min.Y+y)*c.size + r.Min.X + x
			if old := c.depths[index]; depth != old || depth > c.tally.greatest {
				if region, cover := c.region(index), c.cover(index); cover > 0 {
					c.tally.move(&c.strata[region], region, cover, old, depth)
				}
				c.depths[index], changed = depth, changed || depth != old
			}
		}
	}
	changed = restorePlane(&c.bruises, &saved.bruises, c.size, r) || changed
	changed = restorePlane(&c.baked, &saved.baked, c.size, r) || changed
	changed = restorePlane(&c.blood, &saved.blood, c.size, r) || changed
	if changed {
		bledAt := int32(-1)
		for _, blood := range saved.blood {
			if blood != 0 {
				bledAt = max(bledAt, int32(blood.tick()))
			}
		}
		c.tiles.changed(r, bledAt)
	}
	return changed
}

func restorePlane[T value](plane *[]T, saved *[tileSize * tileSize]T, size int, r image.Rectangle) (changed bool) {
	if *plane == nil && *saved == [tileSize * tileSize]T{} {
		return false
	}
	*plane = allocated(*plane, size)
	for y := range r.Dy() {
		row, savedRow := (*plane)[(r.Min.Y+y)*size:][r.Min.X:r.Max.X], saved[y*tileSize:][:r.Dx()]
		changed = changed || !slices.Equal(row, savedRow)
		copy(row, savedRow)
	}
	return changed
}
