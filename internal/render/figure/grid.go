package figure

import (
	"image"
	"math"

	"github.com/flaybench/flaybench/internal/base/texel"
	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/sim/vec"
)

// blockTexels is the edge of the blocks that a survey counts in.
const blockTexels = 4

// survey finds the wounded parts of the slab's canvas, where its grid must be fine.
type survey struct {
	// depths is in hundredths of a millimetre, and size texels square.
	depths       []uint16
	size, blocks int
	// before is a summed-area table: the number of wounded blocks above and to
	// the left of each corner.
	before []int32
}

// metresAt returns the filtered depth at a UV.
func (s *survey) metresAt(uv vec.Vec2) float32 {
	size := float32(s.size)
	quad := texel.Clamped(uv.X*size, uv.Y*size, image.Pt(s.size, s.size))
	return quad.Value(s.depths) * 1e-5
}

// take surveys a canvas, reusing memory.
func (s *survey) take(depths []uint16, size int) {
	s.depths, s.size, s.blocks = depths, size, (size+blockTexels-1)/blockTexels
	stride := s.blocks + 1
	s.before = raster.Resize(s.before, stride*stride)
	clear(s.before)
	for y := range size {
		markWounded(s.before[(y/blockTexels+1)*stride+1:], depths[y*size:][:size])
	}
	for y := 1; y <= s.blocks; y++ {
		above, row := s.before[(y-1)*stride:][:stride], s.before[y*stride:][:stride]
		var inRow int32
		for x, wounded := range row {
			inRow += wounded
			row[x] = above[x] + inRow
		}
	}
}

func markWounded(blocks []int32, row []uint16) {
	block := 0
	for ; len(row) >= blockTexels; block, row = block+1, row[blockTexels:] {
		if uint64(row[0])|uint64(row[1])<<16|uint64(row[2])<<32|uint64(row[3])<<48 != 0 {
			blocks[block] = 1
		}
	}
	for _, depth := range row {
		if depth != 0 {
			blocks[block] = 1
		}
	}
}

// wounded reports whether a wound may show between two corners, given in texels.
// It allows a texel for filtering.
func (s *survey) wounded(low, high vec.Vec2) bool {
	corner := func(position float32) int { return min(max(int(position), 0)/blockTexels, s.blocks) }
	left, right := corner(low.X-1), corner(high.X+1+blockTexels)
	top, bottom := corner(low.Y-1)*(s.blocks+1), corner(high.Y+1+blockTexels)*(s.blocks+1)
	return s.before[bottom+right]+s.before[top+left] > s.before[bottom+left]+s.before[top+right]
}

// gridLines returns the u and the v of the lines of a grid over a flat canvas.
// They run from 0 to 1, and through texel centres where there are wounds, with
// at most about maxCells cells in all.
func (s *survey) gridLines(maxCells int) (us, vs []float32) {
	size := float32(s.size)
	var columns, rows []float32
	for i := range s.size {
		center := float32(i) + 0.5
		if s.wounded(vec.Vec2{X: center}, vec.Vec2{X: center, Y: size}) {
			columns = append(columns, center)
		}
		if s.wounded(vec.Vec2{Y: center}, vec.Vec2{X: size, Y: center}) {
			rows = append(rows, center)
		}
	}
	stride := max(int(math.Ceil(math.Sqrt(float64(len(columns)*len(rows))/float64(maxCells)))), 1)
	return thin(columns, stride, size), thin(rows, stride, size)
}

// thin keeps every stride-th centre and the ends of each run of them, as UVs.
func thin(centers []float32, stride int, size float32) []float32 {
	lines := []float32{0}
	for i, center := range centers {
		inRun := i > 0 && i < len(centers)-1 && centers[i+1]-centers[i-1] == 2
		if !inRun || int(center)%stride == 0 {
			lines = append(lines, center/size)
		}
	}
	return append(lines, 1)
}
