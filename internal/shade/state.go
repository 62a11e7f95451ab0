package shade

import (
	"encoding/binary"

	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/internal/shade/layout"
	"github.com/flaybench/flaybench/sim/masks"
	"github.com/flaybench/flaybench/sim/vec"
)

// state is the pages, filtered at one point.
type state struct {
	// rimMM is how far the point lies within a wound's outline.
	depthMM, rimMM, blood float32
	// Their slopes over the surface at rest, per mm.
	depthSlope, rimSlope, bloodSlope vec.Vec3
	shedAt, bruise, gore             float32
	// texel is the nearest one's place in the pool, or −1, and within is the point's place in that.
	texel  int
	within vec.Vec2
}

// filter returns the weights of five texels in a row, and their slopes. Near by
// it is a quadratic B-spline, and it widens to a box of four texels as blur goes to 1.
func filter(within, blur float32) (weights, slopes [5]float32) {
	low, high := 0.5-within, 0.5+within
	weights = [5]float32{
		blur * low / 4,
		mix(low*low/2, 0.25, blur),
		mix(0.75-within*within, 0.25, blur),
		mix(high*high/2, 0.25, blur),
		blur * high / 4,
	}
	return weights, [5]float32{0, -low, low - high, high, 0}
}

// findTexel reports whether the point lies on a page, in the part of the table that begins at a row.
func (m *Mirror) findTexel(uv vec.Vec2, firstRow int, s *state) bool {
	if len(m.table.Pix) == 0 || uv.X < -0.5 {
		return false
	}
	size, columns := m.data[layout.RowAtlas][0], int(m.data[layout.RowFrame][1])
	x, y := saturate(uv.X)*size, saturate(uv.Y)*size
	column, row := min(int(x), int(size)-1), min(int(y), int(size)-1)
	slot := int(binary.LittleEndian.Uint32(m.table.Pix[(firstRow+row/paged.Size)*m.table.Stride+column/paged.Size*4:])) - 1
	if slot < 0 {
		return false
	}
	left, top := slot%columns*layout.SlotWidth+column%paged.Size, slot/columns*layout.Framed+row%paged.Size
	s.texel = (top+paged.Border)*m.pool.Stride + 4*(left+paged.Border)
	s.within = vec.Vec2{X: x - float32(column) - 0.5, Y: y - float32(row) - 0.5}
	return true
}

func (m *Mirror) readState(p *Point, s *state) {
	atlas := m.data[layout.RowAtlas]
	size, texelMM, rimRangeMM := atlas[0], atlas[1], atlas[2]
	if !m.findTexel(p.UV, 0, s) {
		s.texel, s.rimMM = -1, -rimRangeMM
		return
	}
	blur, first, last := saturate((p.PixelMM/texelMM-1)/2.5), 1, 3
	if blur > 0 {
		first, last = 0, 4
	}
	across, acrossSlopes := filter(s.within.X, blur)
	down, downSlopes := filter(s.within.Y, blur)
	// The first three hold depth, rim and blood; marks holds shed time by blood, bruise and gore.
	var value, perU, perV, marks vec.Vec3
	for y := first; y <= last; y++ {
		var rowValue, rowSlope, rowMarks vec.Vec3
		row := m.pool.Pix[s.texel+(y-2)*m.pool.Stride-8:][:4*(layout.Framed+5)]
		for x := first; x <= last; x++ {
			left, right := row[4*x:][:4], row[4*(layout.Framed+x):][:4]
			wound := vec.Vec3{X: float32(int32(left[0])<<8 | int32(left[1])), Y: float32(left[2]), Z: float32(left[3])}
			rowValue, rowSlope = rowValue.Add(wound.Scale(across[x])), rowSlope.Add(wound.Scale(acrossSlopes[x]))
			rowMarks = rowMarks.Add(vec.Vec3{X: float32(right[0]) * wound.Z, Y: float32(right[1]), Z: float32(right[2])}.Scale(across[x]))
		}
		value, marks = value.Add(rowValue.Scale(down[y])), marks.Add(rowMarks.Scale(down[y]))
		perU, perV = perU.Add(rowSlope.Scale(down[y])), perV.Add(rowValue.Scale(downSlopes[y]))
	}
	s.shedAt, s.bruise, s.gore = marks.X/(value.Z+1e-6)/layout.StampsPerDrying, marks.Y/255, marks.Z/255

	units := vec.Vec3{X: 0.01, Y: rimRangeMM / paged.OnRim, Z: 1.0 / 255}
	value, perU, perV = times(value, units), times(perU, units).Scale(size/1000), times(perV, units).Scale(size/1000)
	s.depthMM, s.rimMM, s.blood = value.X, value.Y-rimRangeMM, value.Z
	ofU, ofV := p.uvSlopes()
	s.depthSlope = ofU.Scale(perU.X).Add(ofV.Scale(perV.X))
	s.rimSlope = ofU.Scale(perU.Y).Add(ofV.Scale(perV.Y))
	s.bloodSlope = ofU.Scale(perU.Z).Add(ofV.Scale(perV.Z))
}

// zoneNear returns the zone of the texel a step from the point, of a texel at most.
func (m *Mirror) zoneNear(s *state, step vec.Vec2) int {
	x, y := int(s.within.X+step.X+2.5)-2, int(s.within.Y+step.Y+2.5)-2
	return int(m.pool.Pix[s.texel+y*m.pool.Stride+4*(layout.Framed+x)+3])
}

// maskWeights is flayMaskWeights, on the first rows of the data.
func (m *Mirror) maskWeights(p *Point) (gore, bruise float32) {
	at := p.World
	if m.data[0][1] > 0.5 {
		at = p.Rest
	}
	for i := range min(int(m.data[0][0]), masks.MaxPerTarget) {
		sphere, edge := &m.data[1+2*i], &m.data[2+2*i]
		away := at.Sub(xyz(*sphere))
		if squared := away.Dot(away); squared < sphere[3]*sphere[3] {
			weight := ease((sphere[3] - sqrt(squared)) * edge[2])
			gore, bruise = atLeast(edge[0]*weight, gore), atLeast(edge[1]*weight, bruise)
		}
	}
	return gore, bruise
}
