package tissue

import "github.com/flaybench/flaybench/internal/kernel/exact"

// Table says which [Layer] lies at each depth. It is a plain, comparable value.
type Table struct {
	startsMM [LayerCount + 1]float32
	marrowMM float32
}

// NewTable stacks the layers. A negative or NaN thickness counts as none.
func NewTable(thickness Thickness) Table {
	table := Table{marrowMM: exact.AtLeast(thickness[Marrow], 0.001)}
	for layer, mm := range thickness {
		table.startsMM[layer+1] = table.startsMM[layer] + exact.AtLeast(mm, 0)
	}
	return table
}

// StartMM returns the depth at which a layer begins.
func (t Table) StartMM(layer Layer) float32 { return t.startsMM[min(layer, Marrow)] }

// SpanMM returns the thickness of all layers together.
func (t Table) SpanMM() float32 { return t.startsMM[LayerCount] }

// At returns the layer at a depth, and how far through it that depth lies,
// from 0 to just below 1. A boundary belongs to the deeper layer, and marrow
// has no bottom.
func (t Table) At(depthMM float32) (layer Layer, fraction float32) {
	const almostOne = 0.99999
	depthMM = exact.AtLeast(exact.FiniteOr(depthMM, 0), 0)
	for layer := range Marrow {
		if start, end := t.startsMM[layer], t.startsMM[layer+1]; depthMM < end {
			return layer, exact.Clamp((depthMM-start)/(end-start), 0, almostOne)
		}
	}
	repeats := (depthMM - t.startsMM[Marrow]) / t.marrowMM
	return Marrow, exact.Clamp(repeats-exact.Floor(repeats), 0, almostOne)
}
