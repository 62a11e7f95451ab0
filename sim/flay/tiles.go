package flay

import (
	"image"
	"slices"
	"unsafe"

	"github.com/flaybench/flaybench/internal/kernel/paged"
)

// tileSize is the edge, in texels, of the squares by which changes are tracked.
const tileSize = 32

// area is a rectangle within one tile, in texels from its corner.
type area struct{ left, top, right, bottom uint8 }

func (a area) empty() bool { return a.right == 0 }

func (a area) union(b area) area {
	if a.empty() {
		return b
	}
	return area{min(a.left, b.left), min(a.top, b.top), max(a.right, b.right), max(a.bottom, b.bottom)}
}

type tile struct {
	marked   area // holds every texel that was ever changed, and its neighbours
	unshaded area
	unsent   area
	rehash   bool
	hash     uint64
	bledAt   int32 // no blood in the tile is fresher; −1 if there is none
}

// tiling tracks what has changed, so that shading, hashing and uploading cost
// in proportion to the wounds and not to the canvas.
type tiling struct {
	size, columns int
	all           []tile
	// Each list holds the tiles whose field of the same name is set.
	unshaded, unsent, rehash []int32
	// Changes to consecutive texels are gathered here, and recorded as one.
	runStart, runEnd int
	runBledAt        int32
	// If coarse is set, runs that lie close are gathered further, in block. Only textures need the exact ones.
	coarse      bool
	block       image.Rectangle
	blockBledAt int32
	// firstRow is the top row changed since the depths were last hashed.
	firstRow int
	// pages tracks the same changes for draw lists.
	pages paged.Changes
}

func newTiling(size int) tiling {
	columns := (size + tileSize - 1) / tileSize
	count := columns * columns
	lists := make([]int32, 3*count)
	return tiling{
		size: size, columns: columns,
		all:       slices.Repeat([]tile{{bledAt: -1}}, count),
		unshaded:  lists[:0:count],
		unsent:    lists[count : count : 2*count],
		rehash:    lists[2*count : 2*count],
		runBledAt: -1,
		pages:     paged.Changes{Grid: paged.NewGrid(size)},
	}
}

func (t *tiling) bytes() int {
	const inLists = 3 * 4
	return len(t.all)*(int(unsafe.Sizeof(tile{}))+inLists) + t.pages.Bytes()
}

// rect returns part of a tile in the canvas's coordinates.
func (t *tiling) rect(index int32, part area) image.Rectangle {
	corner := image.Pt(int(index)%t.columns, int(index)/t.columns).Mul(tileSize)
	return image.Rect(int(part.left), int(part.top), int(part.right), int(part.bottom)).Add(corner)
}

// whole returns all of a tile that lies on the canvas.
func (t *tiling) whole(index int32) image.Rectangle {
	return t.rect(index, area{right: tileSize, bottom: tileSize}).Intersect(image.Rect(0, 0, t.size, t.size))
}

// overlap calls visit with each tile's part of a rectangle.
func (t *tiling) overlap(r image.Rectangle, visit func(index int32, part area)) {
	r = r.Intersect(image.Rect(0, 0, t.size, t.size))
	for y := r.Min.Y / tileSize * tileSize; y < r.Max.Y; y += tileSize {
		for x := r.Min.X / tileSize * tileSize; x < r.Max.X; x += tileSize {
			visit(int32(y/tileSize*t.columns+x/tileSize), area{
				uint8(max(r.Min.X-x, 0)), uint8(max(r.Min.Y-y, 0)),
				uint8(min(r.Max.X-x, tileSize)), uint8(min(r.Max.Y-y, tileSize)),
			})
		}
	}
}

// touch notes a change to one texel. Call flush after the last.
func (t *tiling) touch(texel int) {
	// A cut touches a texel for its rim, its depth and its blood in turn.
	if texel < t.runStart || texel > t.runEnd {
		t.endRun()
		t.runStart, t.runEnd = texel, texel
	}
	t.runEnd = max(t.runEnd, texel+1)
}

// flush records the texels touched so far, and reports whether there were any.
func (t *tiling) flush() bool {
	touched := t.runStart < t.runEnd
	t.endRun()
	t.endBlock()
	return touched
}

func (t *tiling) endRun() {
	for t.runStart < t.runEnd {
		x, y := t.pages.Point(t.runStart)
		length := min(t.runEnd-t.runStart, t.size-x)
		t.addRow(image.Rectangle{Min: image.Pt(x, y), Max: image.Pt(x+length, y+1)})
		t.runStart += length
	}
	t.runBledAt = -1
}

func (t *tiling) addRow(row image.Rectangle) {
	if !t.coarse {
		t.changed(row, t.runBledAt)
		return
	}
	joined := t.block.Union(row)
	if t.block.Empty() || max(joined.Dx(), joined.Dy()) > paged.Size {
		t.endBlock()
		joined, t.blockBledAt = row, -1
	}
	t.block, t.blockBledAt = joined, max(t.blockBledAt, t.runBledAt)
}

func (t *tiling) endBlock() {
	if !t.block.Empty() {
		t.changed(t.block, t.blockBledAt)
		t.block = image.Rectangle{}
	}
}

// changed records new state in a rectangle.
func (t *tiling) changed(r image.Rectangle, bledAt int32) {
	t.firstRow = min(t.firstRow, r.Min.Y)
	t.pages.Note(r)
	// A texel's normal and shadow depend on its neighbours.
	t.overlap(r.Inset(-1), func(index int32, part area) {
		tile := &t.all[index]
		tile.marked, tile.bledAt = tile.marked.union(part), max(tile.bledAt, bledAt)
		if !tile.rehash {
			tile.rehash, t.rehash = true, append(t.rehash, index)
		}
		t.needShading(index, part)
	})
}

func (t *tiling) needShading(index int32, part area) {
	tile := &t.all[index]
	if tile.unshaded.empty() {
		t.unshaded = append(t.unshaded, index)
	}
	tile.unshaded = tile.unshaded.union(part)
	t.needSending(index, part)
}

func (t *tiling) needSending(index int32, part area) {
	tile := &t.all[index]
	if tile.unsent.empty() {
		t.unsent = append(t.unsent, index)
	}
	tile.unsent = tile.unsent.union(part)
}

func (t *tiling) needUpload(r image.Rectangle) { t.overlap(r, t.needSending) }
