package shade

import (
	"image"
	"slices"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// Mirror holds what a GPU would hold for one actor, for a renderer that has none.
// The zero value is ready. Between updates, any number of goroutines may read it.
type Mirror struct {
	// Meshes is in order of ID, and Hidden and Pieces are as in an [draw.Update].
	Meshes []*draw.Mesh
	Hidden []draw.Span
	Pieces []vec.Affine

	data        [][4]float32
	tiles       draw.Tiles
	table, pool image.RGBA
	// textures is set under a preset without the per-pixel look.
	textures *canvasTextures
	settings flay.Settings
}

// Apply takes over an update from the list that the mirror follows.
func (m *Mirror) Apply(u *draw.Update) {
	m.Meshes = slices.DeleteFunc(m.Meshes, func(old *draw.Mesh) bool { return slices.Contains(u.Removed, old.ID) })
	for _, added := range u.Meshes {
		if added.Kind != draw.Body { // which all actors share, and which never changes
			added = added.Clone()
		}
		at, known := slices.BinarySearchFunc(m.Meshes, added.ID, func(old *draw.Mesh, id int) int { return old.ID - id })
		if !known {
			m.Meshes = slices.Insert(m.Meshes, at, nil)
		}
		m.Meshes[at] = added
	}
	m.Pieces = append(m.Pieces[:0], u.Pieces...)
	if u.HiddenChanged {
		m.Hidden = append(m.Hidden[:0], u.Hidden...)
	}
	m.data = append(m.data, make([][4]float32, len(u.Data)-len(m.data))...)
	copy(m.data[u.DataChanged.First:][:u.DataChanged.Count], u.Data[u.DataChanged.First:])
	if u.Tiles != nil {
		m.tiles = *u.Tiles
	}
	write(&m.table, &u.Table)
	write(&m.pool, &u.Pool)
	settings, canvas := u.Internal(bridge.Key{})
	m.settings, m.textures = *settings, texturesOf(canvas)
}

// Skin is [draw.Mesh.Skin], and also places the mesh of a piece.
func (m *Mirror) Skin(positions []vec.Vec3, of *draw.Mesh, model *mesh.Mesh, pose mesh.Pose) []vec.Vec3 {
	first := len(positions)
	positions = of.Skin(positions, model, pose)
	for i := first; of.OnPiece && i < len(positions); i++ {
		positions[i] = m.Pieces[of.Piece].Point(positions[i])
	}
	return positions
}

func write(texture *image.RGBA, writes *draw.Writes) {
	if texture.Rect.Size() != writes.Size {
		*texture = *image.NewRGBA(image.Rectangle{Max: writes.Size})
	}
	for _, block := range writes.Blocks {
		width := 4 * block.Rect.Dx()
		for y := range block.Rect.Dy() {
			copy(texture.Pix[texture.PixOffset(block.Rect.Min.X, block.Rect.Min.Y+y):][:width], block.Pix[y*width:])
		}
	}
}
