package flay

import (
	"image"
	"math/bits"

	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/sim/internal/wire"
)

// writeTiles is the encoding of version 1: each tile that holds anything, as it is.
func (c *Canvas) writeTiles(w *wire.Writer) {
	for index := range int32(len(c.tiles.all)) {
		if c.tiles.all[index].marked.empty() {
			continue
		}
		start, r := len(w.Data), c.tiles.whole(index)
		w.Int(int(index))
		used := writeTile(w, &c.marks.Depths, r)
		used = writeTile(w, &c.marks.Blood, r) || used
		used = writeTile(w, &c.marks.Bruises, r) || used
		used = writeTile(w, &c.marks.Baked, r) || used
		if !used {
			w.Data = w.Data[:start]
		}
	}
}

// readTiles takes the rest of the data, in which tiles come in rising order.
func (c *Canvas) readTiles(r *wire.Reader, into *paged.Marks) {
	for next := 0; r.More(); {
		index := r.Int(next, len(c.tiles.all)-1)
		if index >= len(c.tiles.all) {
			r.Require(false)
			return
		}
		tile := c.tiles.whole(int32(index))
		readTile(r, &into.Depths, tile)
		readTile(r, &into.Blood, tile)
		readTile(r, &into.Bruises, tile)
		readTile(r, &into.Baked, tile)
		next = index + 1
	}
}

func bytesOf[T paged.Value]() int { return bits.Len32(uint32(^T(0))) / 8 }

// trimmed returns a row without the zeros at its ends, and how many began it.
func trimmed[T paged.Value](row []T) (stretch []T, left int) {
	for len(row) > 0 && row[len(row)-1] == 0 {
		row = row[:len(row)-1]
	}
	for left < len(row) && row[left] == 0 {
		left++
	}
	return row[left:], left
}

// writeTile writes whether a plane holds anything in r and, if so, the stretch
// of each row that does.
func writeTile[T paged.Value](w *wire.Writer, plane *paged.Plane[T], r image.Rectangle) (used bool) {
	var room [tileSize]T
	start := len(w.Data)
	w.Bool(true)
	for y := r.Min.Y; y < r.Max.Y && !plane.Empty(); y++ {
		plane.Read(r.Min.X, y, room[:r.Dx()])
		row, left := trimmed(room[:r.Dx()])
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

// readTile undoes writeTile.
func readTile[T paged.Value](r *wire.Reader, plane *paged.Plane[T], tile image.Rectangle) {
	if !r.Bool() {
		return
	}
	for y := tile.Min.Y; y < tile.Max.Y; y++ {
		left, length := int(r.Byte()), int(r.Byte())
		r.Require(left+length <= tile.Dx())
		data := r.Bytes(length * bytesOf[T]())
		var row [tileSize]T
		for i, b := range data {
			row[i/bytesOf[T]()] |= T(b) << (8 * (i % bytesOf[T]()))
		}
		plane.Write(tile.Min.X+left, y, row[:len(data)/bytesOf[T]()])
	}
}
