package draw

import (
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// film spreads the heights and the influences of an outline over its sheet, as smoothly as soap
// would. So a face meets a rim that leaves the plane, and stretches little more than the rim does.
type film struct {
	*sheet
	// binds lists all that the rim hangs on.
	binds []uint16
	// rows holds, for each point, how far it lies off the surface of the frame, its slip, and a weight for each bind.
	// Slip is the step to where skinning puts it at rest, which is not where the model's own triangle has it if a joint is bent.
	rows []float32
}

const firstWeight = 4

func (f *faceMaker) newFilm(o *outline) *film {
	m := &film{sheet: newSheet(slices.Clone(o.flat))}
	for _, rim := range o.points {
		for slot, bind := range rim.influence.Binds {
			if rim.influence.Weights[slot] > 0 && !slices.Contains(m.binds, bind) {
				m.binds = append(m.binds, bind)
			}
		}
	}
	for _, rim := range o.points {
		row := m.addRow()
		row[0] = rim.drawn.Sub(o.origin).Dot(o.normal) - f.cut.Relief(rim.drawn)
		slip := blendBinds(f.restBinds, &rim.influence).Point(rim.position.Add(f.restMorph(rim.source))).Sub(rim.drawn)
		row[1], row[2], row[3] = slip.X, slip.Y, slip.Z
		for slot, bind := range rim.influence.Binds {
			if weight := rim.influence.Weights[slot]; weight > 0 {
				row[firstWeight+slices.Index(m.binds, bind)] += weight
			}
		}
	}
	return m
}

func (m *film) row(point int32) []float32 {
	width := firstWeight + len(m.binds)
	return m.rows[int(point)*width:][:width]
}

func (m *film) addRow() []float32 {
	m.rows = append(m.rows, make([]float32, firstWeight+len(m.binds))...)
	return m.rows[len(m.rows)-firstWeight-len(m.binds):]
}

// add takes the newest point of the sheet and those round it, and returns its height.
func (m *film) add(point int32, around []int32) float32 {
	m.addRow()
	m.blend(point, around)
	return m.row(point)[0]
}

// blend gives a point the mean of others, in which the nearer count for more.
func (m *film) blend(point int32, around []int32) {
	row, total := m.row(point), float32(0)
	clear(row)
	for _, other := range around {
		away := m.points[other].Sub(m.points[point])
		weight := 1 / exact.Sqrt(away.Dot(away)+1e-14)
		total += weight
		for i, value := range m.row(other) {
			row[i] += weight * value
		}
	}
	for i := range row {
		row[i] /= total
	}
}

// relax evens out what the order of the points has left, from the first that is not on the rim.
func (m *film) relax(first int32) {
	const sweeps = 2
	// The neighbours of each point lie in a row, from its start to that of the next.
	starts, neighbours := make([]int32, len(m.points)+2), make([]int32, len(m.corners))
	for _, point := range m.corners {
		starts[point+2]++
	}
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	for edge, point := range m.corners {
		neighbours[starts[point+1]] = m.corners[after(int32(edge))]
		starts[point+1]++
	}
	for range sweeps {
		for point := first; int(point) < len(m.points); point++ {
			m.blend(point, neighbours[starts[point]:starts[point+1]])
		}
	}
}

// take returns what a point has, and spoils its row.
func (m *film) take(point int32) (height float32, slip vec.Vec3, influence mesh.Influence) {
	row := m.row(point)
	return row[0], vec.Vec3{X: row[1], Y: row[2], Z: row[3]}, m.chief(row[firstWeight:])
}

func (m *film) chief(weights []float32) (influence mesh.Influence) {
	if len(weights) == 0 {
		return influence
	}
	for slot := range min(len(weights), len(influence.Weights)) {
		greatest := slices.Index(weights, slices.Max(weights))
		if greatest >= 0 && weights[greatest] > 0 {
			influence.Binds[slot], influence.Weights[slot], weights[greatest] = m.binds[greatest], weights[greatest], 0
		}
	}
	// Each of the four greatest loses the fifth, so that nothing jumps where two change places.
	fifth, total := 0.999*slices.Max(weights), float32(0)
	for slot := range influence.Weights {
		influence.Weights[slot] = exact.AtLeast(influence.Weights[slot]-fifth, 0)
		total += influence.Weights[slot]
	}
	for slot := range influence.Weights {
		influence.Weights[slot] /= total
	}
	return influence
}
