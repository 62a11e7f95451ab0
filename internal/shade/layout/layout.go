// Package layout says where the draw list puts things in its data, tiles and pool,
// and so where the shader finds them. Package shaders has the same numbers in GLSL.
package layout

import (
	"github.com/flaybench/flaybench/internal/kernel/anatomy"
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/sim/masks"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// The rows of FLAY_DATA, each of four floats. Colours are sRGB. The masks come
// first, laid out as one slot of a [masks.Buffer].
const (
	// RowFrame: the blood's clock, the pool's width in pages, 1 if craters are carved, 1 if there is a table.
	RowFrame = 1 + 2*masks.MaxPerTarget + iota
	// RowAtlas: its edge in texels, a texel's width in mm, the range of a rim in mm, and the grain's offset in mm.
	RowAtlas
	// RowDials: bloodiness, cavity, relief and flatness. Bloodiness below 0 hides the spatter of masks too.
	RowDials
	// RowSkin: bare skin's colour and roughness.
	RowSkin
	// RowFreshBlood: its colour, and skin detail.
	RowFreshBlood
	// RowDriedBlood: its colour, and 1 if blood has images of its own.
	RowDriedBlood
	// RowBruise: its colour.
	RowBruise
	// RowInk: its colour and width in mm.
	RowInk
	// RowTints has one row for each layer: its colour.
	RowTints
	// RowOrgans has one row for each organ: its colour, and the row at which the table lists floors, or 0.
	RowOrgans = RowTints + tissue.LayerCount
	// RowTiles has one row for each tile: its repeats per mm, its edge in texels, and 1 if it holds colours.
	RowTiles = RowOrgans + anatomy.OrganCount
	// RowZones has two rows for each zone: where fat, muscle, cortex and marrow
	// begin in mm, and the way that fibres run.
	RowZones = RowTiles + TileCount
)

// The tiles after those of the five layers.
const (
	BloodTile = tissue.LayerCount + iota
	SkinTile
	NoiseTile
	// OrganTiles is the first of those of the organs.
	OrganTiles
	// TileCount is the number of tiles.
	TileCount = OrganTiles + anatomy.OrganCount
)

// The pool holds each page that has anything on it, with its border, as two
// squares side by side:
//
//	left:  the depth's high byte and low byte, the rim, and the blood's thickness
//	right: when the blood was shed, the bruise, the baked gore, and the zone
//
// The baked gore's two lowest bits are the texel's kind. A garment has its wear in place of a bruise.
//
// The table has a texel for each page of the atlas. Its red, green and blue are
// the page's slot in the pool, counting from 1, low byte first; or 0.
const (
	Framed    = paged.Size + 2*paged.Border
	SlotWidth = 2 * Framed
)

// FirstFaceCode marks the face of a cut, which has no place in the atlas. Its vertices say instead what lies there:
//
//	UV:   −(FirstFaceCode + organ + 4 × its first row of FLAY_DATA), and the depth below the skin in mm
//	Sink: the distances to bone, to a cavity and to the organ; Rest is where it lies, less that
//
// Its two rows hold where its layers end, as a zone's do; and its cortex in mm, the age of its blood, 1 if it is
// torn, and the scale of its muscles and organs.
const FirstFaceCode = 2

// HoleZone is the first of the zones that a texel can name, and stands for a hole.
const HoleZone = 0

// StampsPerDrying is how many steps of a texel's time of shedding make one drying time.
const StampsPerDrying = 32

const (
	// NoiseSlopes is the range of the slopes in the noise's tile, per mm.
	NoiseSlopes = 1.6
	// SplashLevel is the value of its splashes that moves no edge.
	SplashLevel = 0.3
)

// KindBits are those of a texel's baked gore that hold its [mesh.Kind].
const KindBits = 3

// MaskBruise is how strong a bruise a sphere mask makes at its full weight.
const MaskBruise = 0.55

// WetRoughness is that of fresh blood.
const WetRoughness = 0.13

// LayerEnds returns a zone's first row: the depths at which skin, fat, muscle and cortex end.
// With fitted anatomy, bones have shapes of their own and muscle has no end.
func LayerEnds(table tissue.Table, fitted bool) [4]float32 {
	const neverMM = 1e4
	start := table.StartMM
	if fitted {
		return [4]float32{start(tissue.Fat), start(tissue.Muscle), neverMM, neverMM}
	}
	return [4]float32{start(tissue.Fat), start(tissue.Muscle), start(tissue.Cortex), start(tissue.Marrow)}
}

// Thinned returns the sRGB colour of a thin film of blood. By Beer's law, half
// the thickness lets through the square root.
func Thinned(blood vec.Vec3) vec.Vec3 {
	thin := func(c float32) float32 { return exact.Sqrt(c) * (0.21*c + 0.84) }
	return vec.Vec3{X: thin(blood.X), Y: thin(blood.Y), Z: thin(blood.Z)}
}

// Scramble is the shader's integer hash.
func Scramble(x uint32) uint32 {
	x += 0x9e3779b9
	x = (x ^ x>>16) * 0x85ebca6b
	x = (x ^ x>>13) * 0xc2b2ae35
	return x ^ x>>16
}
