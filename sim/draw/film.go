package draw

import (
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/spare"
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
	// sums is room for a weight for each bind.
	sums []float32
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
	const sweeps, levellingSweeps, slight = 2, 8, 0.002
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
	around := func(point int32) []int32 { return neighbours[starts[point]:starts[point+1]] }
	for range sweeps {
		for point := first; int(point) < len(m.points); point++ {
			m.blend(point, around(point))
		}
	}
	// A vertex has four binds. Dropping the others leaves steps in the weights, which a pose would pull apart.
	var stepped []int32
	for point := first; int(point) < len(m.points); point++ {
		if trim(m.weights(point)) > slight {
			stepped = append(stepped, point)
		}
	}
	for range levellingSweeps {
		for _, point := range stepped {
			m.level(point, around(point))
		}
	}
}

func (m *film) weights(point int32) []float32 { return m.row(point)[firstWeight:] }

// level moves a point's weights halfway to those of others, of which the steepest count the most.
func (m *film) level(point int32, around []int32) {
	own, total := m.weights(point), float32(0)
	sums := spare.Resized(m.sums, len(own))
	clear(sums)
	for _, other := range around {
		weights, away := m.weights(other), m.points[other].Sub(m.points[point])
		squaredRise, squaredRun := float32(1e-12), away.Dot(away)+1e-14
		for i, weight := range weights {
			squaredRise += (weight - own[i]) * (weight - own[i])
		}
		share := squaredRise / (squaredRun * exact.Sqrt(squaredRun))
		total += share
		for i, weight := range weights {
			sums[i] += share * weight
		}
	}
	for i, sum := range sums {
		own[i] = (own[i] + sum/total) / 2
	}
	trim(own)
	m.sums = sums
}

// trim shares out all but the four greatest weights among those, and returns how much that was.
func trim(weights []float32) (dropped float32) {
	var greatest [len(mesh.Influence{}.Weights)]struct {
		at     int
		weight float32
	}
	for at, weight := range weights {
		weights[at] = 0
		for i := range greatest {
			if kept := &greatest[i]; weight > kept.weight {
				kept.at, kept.weight, at, weight = at, weight, kept.at, kept.weight
			}
		}
		dropped += weight
	}
	for _, kept := range greatest {
		if kept.weight > 0 {
			weights[kept.at] = kept.weight / (1 - dropped)
		}
	}
	return dropped
}

// take returns what an inner point has, once the film is relaxed.
func (m *film) take(point int32) (height float32, slip vec.Vec3, influence mesh.Influence) {
	row, slot := m.row(point), 0
	for i, weight := range m.weights(point) {
		if weight > 0 {
			influence.Binds[slot], influence.Weights[slot] = m.binds[i], weight
			slot++
		}
	}
	return row[0], vec.Vec3{X: row[1], Y: row[2], Z: row[3]}, influence
}
