package replay

import (
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/viscera"
)

// workload is how much a scene asks for, known without running it. It assumes
// that every blow lands, and that no strand ever sleeps.
type workload struct {
	Scene
	ticks float64
	// strandTicks sums the strands that are out over all ticks, and strandPairTicks their square.
	strandTicks, strandPairTicks float64
	// autoStrands is the size of the spill that a deep wound may cause.
	autoStrands float64
	blows       []blow
	// blowTicks counts the ticks that have a blow.
	blowTicks float64
	// aims counts the places on the body that events name.
	aims float64
	// severs counts the sever events.
	severs float64
	// jumps counts the events that may set a further pose, and jumpedStrands the strands that they carry along.
	jumps, jumpedStrands float64
	// fadeTicks counts the ticks on which two clips are blended.
	fadeTicks float64

	// canvasSize is the edge of the wound textures in texels, and edgeMM about how much skin that spans.
	canvasSize, edgeMM float64
	// These are 0 on the slab.
	joints, triangles float64
}

type blow struct {
	*script.Event
	weapon presets.Weapon
}

func newWorkload(s Scene) *workload {
	w := &workload{Scene: s, ticks: float64(s.Script.Ticks)}
	w.measureTarget()
	guts := &s.Preset.Viscera
	if guts.AutoSpillDepthMM > 0 {
		w.autoStrands = float64(min(guts.AutoSpillCount, guts.MaxStrands))
	}
	var strands, since int
	for _, next := range actionsOf(s.Script) {
		w.addStrands(strands, next.Tick-since)
		since = next.Tick
		w.aims += onlyIf(next.Aim.At != "") + onlyIf(next.EndAim.At != "")
		switch {
		case next.Type == script.Spill:
			strands = min(strands+min(next.Count, guts.MaxStrands), viscera.MaxSceneStrands)
		case next.Type == script.Clear:
			strands = 0
		case moves(next.Event):
			w.jumps++
			w.jumpedStrands += float64(strands) + w.autoStrands
			w.fadeTicks = min(w.fadeTicks+float64(next.FadeTicks), w.ticks)
		case next.Type == script.Sever:
			w.severs++
			strands = min(strands+min(s.Preset.Sever.SpillCount, guts.MaxStrands), viscera.MaxSceneStrands)
		case next.Type.Wounds():
			w.addBlow(next.Event)
		}
	}
	w.addStrands(strands, s.Script.Ticks-since)
	return w
}

func (w *workload) measureTarget() {
	if w.Model == nil {
		w.canvasSize, w.edgeMM = float64(w.Preset.Flay.CanvasSize), float64(w.Preset.Flay.MMPerUnit)
		return
	}
	// An atlas spans about as much as its model's longest side.
	body := w.Model.Mesh
	low, high := body.Bounds()
	extent := high.Sub(low)
	w.canvasSize = float64(w.Preset.Character.AtlasSizeFor(body))
	w.edgeMM = product(1000, float64(max(extent.X, extent.Y, extent.Z, 1e-6)))
	w.joints, w.triangles = float64(len(body.Geometry().Joints)), float64(body.TriangleCount())
}

func (w *workload) addStrands(spilled, ticks int) {
	strands := float64(spilled) + w.autoStrands
	w.strandTicks += product(strands, float64(ticks))
	w.strandPairTicks += product(strands, strands, float64(ticks))
}

func (w *workload) addBlow(event *script.Event) {
	if len(w.blows) == 0 || w.blows[len(w.blows)-1].Tick != event.Tick {
		w.blowTicks++
	}
	w.blows = append(w.blows, blow{event, weaponOf(event, w.Preset)})
}

func (w *workload) sumOverBlows(amount func(*blow) float64) (total float64) {
	for i := range w.blows {
		total += amount(&w.blows[i])
	}
	return total
}

// texelsWithin returns those in the square round a circle, which has no more than the canvas.
func (w *workload) texelsWithin(radiusMM float64) float64 {
	share := min(2*radiusMM/w.edgeMM, 1)
	return product(share, w.canvasSize, share, w.canvasSize)
}

// product never fuses with a sum, so that every machine refuses the same scenes.
func product(factors ...float64) float64 {
	result := 1.0
	for _, factor := range factors {
		result = float64(result * factor)
	}
	return result
}

// onlyIf gives 1 or 0.
func onlyIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
