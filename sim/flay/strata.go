package flay

import (
	"math"
	"sort"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/tissue"
)

// StepsPerMM is the resolution of [Canvas.Depths].
const StepsPerMM = 100

func toMM(steps uint16) float32 { return float32(steps) / StepsPerMM }

func toSteps(mm float32) int {
	return int(exact.Clamp(exact.Round(float32(mm*StepsPerMM)), 0, math.MaxUint16))
}

// ordinary is a toughness of 1 in fixed point.
const ordinary = 256

// strata is a layer table in whole depth steps.
type strata struct {
	table              tissue.Table
	ceiling, boneLevel int
	// ends holds the first depth past each layer.
	ends      [tissue.LayerCount]int
	startsMM  [tissue.LayerCount]float32
	toughness [tissue.LayerCount]int
	uniform   bool
}

func newStrata(table tissue.Table, toughness [tissue.LayerCount]float32) strata {
	s := strata{
		table:     table,
		ceiling:   toSteps(table.SpanMM()),
		boneLevel: toSteps(table.StartMM(tissue.Cortex)),
		uniform:   true,
	}
	for layer := range tissue.Layer(tissue.LayerCount) {
		// Searching, where rounding would be simpler, agrees with the table at every step.
		s.ends[layer] = sort.Search(math.MaxUint16+1, func(steps int) bool {
			found, _ := table.At(toMM(uint16(steps)))
			return found > layer
		})
		s.startsMM[layer] = table.StartMM(layer)
		s.toughness[layer] = int(exact.Clamp(exact.Round(float32(toughness[layer]*ordinary)), 1, 1000*ordinary))
		s.uniform = s.uniform && s.toughness[layer] == ordinary
	}
	return s
}

func (s *strata) layer(depth uint16) tissue.Layer {
	layer := tissue.Skin
	for layer < tissue.Marrow && int(depth) >= s.ends[layer] {
		layer++
	}
	return layer
}

// at is [tissue.Table.At] without the search, for the layers that have a bottom.
func (s *strata) at(depth uint16) (layer tissue.Layer, fraction float32) {
	if layer = s.layer(depth); layer == tissue.Marrow {
		return s.table.At(toMM(depth))
	}
	return layer, (toMM(depth) - s.startsMM[layer]) / (s.startsMM[layer+1] - s.startsMM[layer])
}

// atBone is false throughout for a table with nothing over the bone, which
// therefore has none to announce.
func (s *strata) atBone(depth uint16) bool { return s.boneLevel > 0 && int(depth) >= s.boneLevel }

// deepen returns the depth after a blow that would take amount from ordinary
// tissue. What one layer doesn't use up goes on to the next.
func (s *strata) deepen(depth uint16, amount int) uint16 {
	if s.uniform {
		return uint16(min(int(depth)+amount, s.ceiling))
	}
	reached, effort := int(depth), amount*ordinary
	for layer := s.layer(depth); layer < tissue.LayerCount; layer++ {
		taken := min(effort/s.toughness[layer], s.ends[layer]-reached)
		reached, effort = reached+taken, effort-taken*s.toughness[layer]
		if reached < s.ends[layer] {
			break
		}
	}
	// However tough the skin, a blow that lands leaves a mark.
	return uint16(min(max(reached, min(amount, 1)), s.ceiling))
}
