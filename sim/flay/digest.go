package flay

import (
	"image"

	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/sim/internal/fnv"
)

// digests holds what need not be hashed again.
type digests struct {
	// prefixes holds the digest of the depths above each row of tiles, and of them all.
	prefixes []fnv.Hash
	// tileSum is the sum of the tiles' hashes, in which one can be swapped for another.
	tileSum     uint64
	markedTiles int
}

// Digest returns the FNV-1a hash of [Canvas.Depths], two bytes each.
func (c *Canvas) Digest() uint64 {
	t := &c.tiles
	if c.digests.prefixes == nil {
		c.digests.prefixes = make([]fnv.Hash, t.columns+1)
		c.digests.prefixes[0], t.firstRow = fnv.Empty, 0
	}
	prefixes := c.digests.prefixes
	for band := t.firstRow / tileSize; band < t.columns; band++ {
		prefixes[band+1] = c.hashBand(prefixes[band], band)
	}
	t.firstRow = t.columns * tileSize
	return uint64(prefixes[t.columns])
}

// hashBand adds one row of tiles, leaping over what was never touched.
func (c *Canvas) hashBand(hash fnv.Hash, band int) fnv.Hash {
	t := &c.tiles
	tiles := t.all[band*t.columns:][:t.columns]
	top, bottom := band*tileSize, min((band+1)*tileSize, c.size)
	hashed := top * c.size
	var room [tileSize]uint16
	for y := top; y < bottom; y++ {
		for column := range tiles {
			part := tiles[column].marked
			if y-top < int(part.top) || y-top >= int(part.bottom) {
				continue
			}
			corner := y*c.size + column*tileSize
			hash = hash.Zeros(2 * (corner + int(part.left) - hashed))
			hashed = corner + int(part.right)
			depths := room[part.left:part.right]
			c.marks.Depths.Read(column*tileSize+int(part.left), y, depths)
			for _, depth := range depths {
				hash = hash.Uint16(depth)
			}
		}
	}
	return hash.Zeros(2 * (bottom*c.size - hashed))
}

// StateDigest covers the depths, bruises and baked masks, the areas and the
// bone reached, or gives false while the canvas is untouched. Blood only
// colours a wound, and is left out.
func (c *Canvas) StateDigest() (digest uint64, touched bool) {
	t, d := &c.tiles, &c.digests
	for _, index := range t.rehash {
		tile := &t.all[index]
		hash := c.hashTile(t.rect(index, tile.marked))
		d.tileSum += hash - tile.hash
		d.markedTiles += count(hash != 0) - count(tile.hash != 0)
		tile.hash, tile.rehash = hash, false
	}
	t.rehash = t.rehash[:0]
	if d.markedTiles == 0 {
		return 0, false
	}
	hash := fnv.Empty.Uint32(uint32(c.size)).Uint64(d.tileSum)
	for _, texels := range c.tally.texels {
		hash = hash.Uint32(uint32(texels))
	}
	for _, texels := range c.tally.bone {
		hash = hash.Uint32(uint32(texels))
	}
	return uint64(hash), true
}

// hashTile sums a hash of each changed texel and its index. Intact texels add
// nothing, so the result doesn't depend on how wide r is.
func (c *Canvas) hashTile(r image.Rectangle) (sum uint64) {
	for left := r.Min.X; left < r.Max.X; left += paged.Size - left%paged.Size {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			sum += c.hashRow(left, y)
		}
	}
	return sum
}

// hashRow goes from a texel to the right edge of its page.
func (c *Canvas) hashRow(left, y int) (sum uint64) {
	m := &c.marks
	var states [paged.Size]uint64
	for x, depth := range m.Depths.Row(left, y) {
		states[x] = uint64(depth)
	}
	for x, bruise := range m.Bruises.Row(left, y) {
		states[x] |= uint64(bruise) << 16
	}
	for x, baked := range m.Baked.Row(left, y) {
		states[x] |= uint64(baked) << 24
	}
	shafts, floors := m.Shafts.Row(left, y), m.Floors.Row(left, y)
	for x, state := range &states {
		if state == 0 {
			continue
		}
		var interior uint64
		if shafts != nil {
			interior = uint64(shafts[x]) << 32
		}
		if floors != nil {
			interior |= uint64(floors[x])
		}
		if interior != 0 {
			interior = splitMix(interior)
		}
		sum += splitMix((state | uint64(y*c.size+left+x)<<40) ^ interior)
	}
	return sum
}

// splitMix is the output function of Steele's SplitMix64.
func splitMix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
