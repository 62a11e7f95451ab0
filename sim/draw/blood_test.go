package draw_test

import (
	"math"
	"testing"

	"github.com/flaybench/flaybench/internal/shade"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// bledSlab has bled heavily, and follows each tick with its list.
func bledSlab(ticks int, change func(*presets.Preset)) (*sim.Actor, *draw.List, *shade.Mirror) {
	preset := must(presets.Load("realistic"))
	preset.Flay.CanvasSize, preset.Flay.BloodDryTicks, preset.Blood.MLPerSecond, preset.Blood.ClottingSeconds = 64, 60, 80, 1
	change(preset)
	actor := must(sim.NewSlab(preset, tissue.Torso))
	actor.Hit(vec.Vec2{X: 0.5, Y: 0.3}, must(preset.Weapon("rifle")))
	list, mirror := draw.NewList(actor), new(shade.Mirror)
	var update draw.Update
	for range ticks {
		actor.Step()
		list.Update(&update)
		mirror.Apply(&update)
	}
	return actor, list, mirror
}

func TestPoolIsDrawnAsLargeAsReportedAndThenLeftAlone(t *testing.T) {
	actor, list, mirror := bledSlab(2400, func(*presets.Preset) {})
	var largestMM2 float32
	for _, m := range mirror.Meshes {
		var upwardMM2 float32
		for i := 0; i < len(m.Indices); i += 3 {
			a, b, c := m.Positions[m.Indices[i]], m.Positions[m.Indices[i+1]], m.Positions[m.Indices[i+2]]
			upwardMM2 += b.Sub(a).Cross(c.Sub(a)).Y * 0.5e6
		}
		if upwardMM2 <= 0 {
			t.Errorf("mesh %d faces the ground", m.ID)
		}
		largestMM2 = max(largestMM2, upwardMM2)
	}
	width := actor.BloodStats().PoolWidthMM
	if reported := width * width * math.Pi / 4; width < 150 || largestMM2 < 0.85*reported || largestMM2 > 1.1*reported {
		t.Errorf("%g mm² are drawn of a pool %g mm wide", largestMM2, width)
	}
	var update draw.Update
	for range 200 {
		actor.Step()
		if list.Update(&update); len(update.Meshes)+len(update.Pool.Blocks) > 0 {
			t.Fatalf("dry blood is sent on tick %d", actor.Tick())
		}
	}
	list.NoBlood = true
	list.Update(&update)
	if mirror.Apply(&update); len(mirror.Meshes) > 0 || list.Cost().Meshes > 0 {
		t.Errorf("%d meshes are left without blood", len(mirror.Meshes))
	}
}

func TestFollowingBloodEqualsDrawingItAfresh(t *testing.T) {
	actor, _, followed := bledSlab(200, func(*presets.Preset) {})
	var (
		update draw.Update
		fresh  shade.Mirror
	)
	draw.NewList(actor).Update(&update)
	fresh.Apply(&update)
	if len(fresh.Meshes) != len(followed.Meshes) || len(fresh.Meshes) < 3 {
		t.Fatalf("%d meshes were followed, and there are %d", len(followed.Meshes), len(fresh.Meshes))
	}
	for i, m := range fresh.Meshes {
		for vertex, position := range m.Positions {
			if other := followed.Meshes[i]; other.Positions[vertex] != position || other.UVs[vertex] != m.UVs[vertex] {
				t.Fatalf("mesh %d is out of date", m.ID)
			}
		}
	}
}

func TestOneSettingRecoloursAllBlood(t *testing.T) {
	_, _, mirror := bledSlab(100, func(p *presets.Preset) { p.Blood.HueDegrees = 120 })
	for i, pix := 0, mirror.Meshes[0].Textures.Albedo.Pix; i < len(pix); i += 4 {
		if pix[i] >= pix[i+1] {
			t.Fatalf("blood on the ground has the colour %v", pix[i:i+3])
		}
	}
}
