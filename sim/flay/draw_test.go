package flay

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

func largestTestSize() int {
	if testing.Short() {
		return 34
	}
	return 70
}

// dial draws a value from a hard range: either end, or mostly a usual one.
func dial(t *rapid.T, low, usual, high float32) float32 {
	step := rapid.SampledFrom([]float32{0.5, 0.2, 0.8, 1, 0.05, 0.37, 0, -1, -2}).Draw(t, "dial")
	switch step {
	case -1:
		return high
	case -2:
		return rapid.Float32Range(low, high).Draw(t, "anywhere")
	}
	return low + step*(usual-low)
}

func drawUV(t *rapid.T) vec.Vec2 { return vec.Vec2{X: dial(t, 0, 1, 1), Y: dial(t, 0, 1, 1)} }

func drawColor(t *rapid.T) [3]float32 {
	return [3]float32{dial(t, 0, 1, 1), dial(t, 0, 1, 1), dial(t, 0, 1, 1)}
}

func drawTable(t *rapid.T) tissue.Table {
	var thickness tissue.Thickness
	for layer := range thickness {
		thickness[layer] = dial(t, 0, 8, 100)
	}
	return tissue.NewTable(thickness)
}

func drawSettings(t *rapid.T) Settings {
	s := Settings{
		CanvasSize: rapid.IntRange(1, largestTestSize()).Draw(t, "size"), MMPerUnit: dial(t, 0.001, 300, 1e6),
		Seed:     rapid.Uint32().Draw(t, "seed"),
		RaggedMM: dial(t, 0, 10, 1000), RaggedSizeMM: dial(t, 0.01, 20, 1000),
		Unevenness: dial(t, 0, 1, 1), Steepness: dial(t, 0, 1, 1),
		Blood: dial(t, 0, 1, 1), BloodStainMM: dial(t, 0, 20, 1000), BloodRunMM: dial(t, 0, 100, 1000),
		BloodDryTicks: int(dial(t, 0, 200, 216_000)), BloodColor: drawColor(t), DriedBloodColor: drawColor(t),
		SolidGrain: rapid.Bool().Draw(t, "solid grain"),
		TileMM:     dial(t, 0, 100, 1e5), SkinColor: drawColor(t), SkinRoughness: dial(t, 0, 1, 1), SkinDetail: dial(t, 0, 1, 1),
		BruiseColor: drawColor(t), NormalMap: rapid.Bool().Draw(t, "normals"), Relief: dial(t, 0, 3, 100), Cavity: dial(t, 0, 1, 1),
		Look: tissue.Look{
			GrainScale: dial(t, 0.01, 8, 100), Fibres: dial(t, 0, 1, 1), Mottling: dial(t, 0, 1, 1),
			FadeGrain: rapid.Bool().Draw(t, "fade"),
		},
	}
	for layer := range tissue.LayerCount {
		s.Toughness[layer], s.Tints[layer] = dial(t, 0.01, 3, 1000), drawColor(t)
	}
	return s
}

func drawBlow(t *rapid.T, tick int) Blow {
	return Blow{
		Wound: Wound{
			Shape:    Shape(rapid.IntRange(0, shapeCount-1).Draw(t, "shape")),
			RadiusMM: dial(t, 0, 40, 10_000), DepthMM: dial(t, 0, 30, 1000), LengthMM: dial(t, 0, 200, 10_000),
			Pellets: rapid.IntRange(0, 4).Draw(t, "pellets"), SpreadMM: dial(t, 0, 80, 10_000),
			Graze: dial(t, 0, 1, 1), ExitScale: dial(t, 0, 3, 100),
		},
		Tick: tick, UV: drawUV(t), EndUV: drawUV(t),
		HasEnd: rapid.IntRange(0, 4).Draw(t, "ends") == 3, Exit: rapid.IntRange(0, 4).Draw(t, "exits") == 3,
		Direction: vec.Vec3{X: dial(t, -1, 1, 1e30), Y: dial(t, -1, 1, 1), Z: dial(t, -1, 0, 1)},
	}
}

// lifelike returns settings with every option on.
func lifelike(size int, mmPerUnit float32) Settings {
	s := DefaultSettings()
	s.CanvasSize, s.MMPerUnit, s.TileMM = size, mmPerUnit, mmPerUnit
	for _, option := range options {
		option.switchOn(&s)
	}
	return s
}

var options = []struct {
	name     string
	switchOn func(*Settings)
}{
	{"ragged", func(s *Settings) { s.RaggedMM = 3.5 }},
	{"uneven", func(s *Settings) { s.Unevenness, s.Steepness = 0.3, 0.3 }},
	{"toughness", func(s *Settings) { s.Toughness = [tissue.LayerCount]float32{1, 0.7, 1, 2.5, 0.8} }},
	{"blood", func(s *Settings) { s.Blood, s.BloodStainMM, s.BloodRunMM, s.BloodDryTicks = 0.8, 10, 70, 1800 }},
	{"grain", func(s *Settings) { s.GrainScale, s.Fibres, s.Mottling = 1.6, 0.8, 0.8 }},
	{"solid", func(s *Settings) { s.SolidGrain = true }},
	{"fade", func(s *Settings) { s.FadeGrain = true }},
	{"normals", func(s *Settings) { s.NormalMap, s.Relief = true, 1 }},
	{"cavity", func(s *Settings) { s.Cavity = 0.8 }},
	{"skin", func(s *Settings) { s.SkinDetail = 1 }},
}

var (
	limb   = tissue.NewTable(tissue.DefaultThickness()[tissue.Limb])
	middle = vec.Vec2{X: 0.5, Y: 0.5}
)

// millimetreCanvas returns a canvas of 200 by 200 texels, each 1 mm wide.
func millimetreCanvas(change func(*Settings)) *Canvas {
	settings := DefaultSettings()
	settings.CanvasSize, settings.MMPerUnit = 200, 200
	if change != nil {
		change(&settings)
	}
	return NewCanvas(settings, limb)
}
