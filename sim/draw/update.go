package draw

import (
	"image"

	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/vec"
)

// Update is what has changed in a [List]. One serves any number of lists in
// turn: all that it holds is valid until it is next filled, and is only to be
// read. The zero value is ready.
type Update struct {
	// Removed lists the IDs of meshes to drop, and Meshes those to add afterwards.
	// One whose ID is in use replaces the old one.
	Removed []int
	Meshes  []*Mesh
	// Hidden lists, in rising order, all the model's triangles to leave out of
	// the [Body] meshes. It only counts if HiddenChanged is set.
	Hidden        []Span
	HiddenChanged bool
	// Pieces takes each severed piece from its own space to the world. Every update has them all.
	Pieces []vec.Affine

	// Data is the whole of what the shader reads as FLAY_DATA, of which the rows
	// in DataChanged are new.
	Data        [][4]float32
	DataChanged Span
	// Tiles is what it reads as FLAY_TILE, or nil if that has not changed. Actors
	// with the same look share their tiles.
	Tiles *Tiles
	// Table is what it reads as FLAY_TABLE, and Pool as FLAY_POOL.
	Table, Pool Writes

	// canvas holds the textures of a preset without the per-pixel look.
	canvas   *flay.Canvas
	settings *flay.Settings
	// The rest is room for the above.
	pixels []byte
	meshes []*Mesh
	used   int
}

// Span is a run of consecutive numbers.
type Span struct{ First, Count int }

// Writes are changes to a linear RGBA texture of a byte to a channel.
type Writes struct {
	// Size is that of the texture. When it changes, make the texture anew: Blocks
	// then covers all that is read. It is zero while none is needed.
	Size   image.Point
	Blocks []Block
}

// Block is new texels for a rectangle, in rows from the top with no gaps.
type Block struct {
	Rect image.Rectangle
	Pix  []byte
}

// Bytes returns how much the update has for a GPU, apart from what actors share.
func (u *Update) Bytes() int {
	bytes := len(u.pixels) + rowBytes*u.DataChanged.Count
	for _, m := range u.Meshes {
		if m.Kind != Body {
			bytes += m.Bytes()
		}
	}
	return bytes
}

func (u *Update) reset() {
	*u = Update{
		Removed: u.Removed[:0], Meshes: u.Meshes[:0], Hidden: u.Hidden[:0], Pieces: u.Pieces[:0],
		Table: Writes{Blocks: u.Table.Blocks[:0]}, Pool: Writes{Blocks: u.Pool.Blocks[:0]},
		pixels: u.pixels[:0], meshes: u.meshes,
	}
}

// addMesh lists an empty mesh, to be filled.
func (u *Update) addMesh(id int, kind Kind) *Mesh {
	if u.used == len(u.meshes) {
		u.meshes = append(u.meshes, new(Mesh))
	}
	m := u.meshes[u.used]
	u.used++
	m.reset(id, kind)
	u.Meshes = append(u.Meshes, m)
	return m
}

// addBlock lists a block, to be filled.
func (u *Update) addBlock(to *Writes, r image.Rectangle) []byte {
	start := len(u.pixels)
	u.pixels = append(u.pixels, make([]byte, 4*r.Dx()*r.Dy())...)
	to.Blocks = append(to.Blocks, Block{r, u.pixels[start:]})
	return u.pixels[start:]
}
