package replay

import (
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/mesh"
)

// cost is one kind of work in a replay.
type cost struct {
	// what finishes the words "above all for".
	what string
	// nanoseconds is about what one core takes for each of amount. BenchmarkEstimate checks it.
	nanoseconds float64
	amount      func(*workload) float64
}

func (c cost) seconds(w *workload) float64 { return product(c.nanoseconds, 1e-9, c.amount(w)) }

// costs needs a row for any work that a file can multiply.
var costs = []cost{
	{"posing the model", 800, (*workload).jointPoses},
	{"finding where blows land", 10, (*workload).trianglesSearched},
	{"aiming", 10, func(w *workload) float64 { return product(w.aims, w.triangles) }},
	{"following slashes across limbs", 3e6, func(w *workload) float64 { return w.sumOverBlows(w.sweeps) }},
	{"digging wounds", 55, func(w *workload) float64 { return w.sumOverBlows(w.woundTexels) }},
	{"exit wounds", 150, func(w *workload) float64 { return w.sumOverBlows(w.exitTexels) }},
	{"the spread of blood", 30, func(w *workload) float64 { return w.sumOverBlows(w.bloodTexels) }},
	{"finding the garments under blows", 15e3, func(w *workload) float64 { return w.sumOverBlows(w.garmentProbes) }},
	{"tearing and soaking garments", 55, func(w *workload) float64 { return w.sumOverBlows(w.garmentTexels) }},
	{"cutting off parts", 400, func(w *workload) float64 { return product(w.cuts(), w.triangles) }},
	{"gauging what wounds leave", 40, func(w *workload) float64 { return product(w.gauges(), w.triangles) }},
	{"moving pieces", 100, func(w *workload) float64 { return product(w.pieces(), w.ticks, hullPoints) }},
	{"flowing blood", 30e3, (*workload).bleedingTicks},
	{"runs of blood on fine texels", 15, (*workload).tracedTexels},
	{"baking masks", 55, func(w *workload) float64 { return w.sumOverBlows(w.bakedTexels) }},
	{"solving strands", 2, func(w *workload) float64 { return product(w.strandSweeps(), float64(w.Preset.Viscera.Segments)) }},
	{"moving strands", 30, (*workload).segmentSteps},
	{"carrying strands through jumps", 30, (*workload).jumpedSegments},
	{"collisions between strands", 40, (*workload).segmentPairSteps},
	{"collisions with the body", 3, (*workload).bodyPairSteps},
}

func (w *workload) jointPoses() float64 { return product(w.ticks+w.fadeTicks+w.jumps, w.joints) }

// trianglesSearched counts the skinning and the refitted tree of each new pose that a blow meets.
func (w *workload) trianglesSearched() float64 { return product(w.blowTicks, w.triangles) }

// hullPoints is about how many a piece has.
const hullPoints = 50

// gauges counts the blows that may take off a part.
func (w *workload) gauges() float64 {
	s := &w.Preset.Sever
	return product(onlyIf(w.Model != nil && s.MaxPieces > 0 && max(s.BladeReach, s.TearBelow) > 0), float64(len(w.blows)))
}

func (w *workload) pieces() float64 {
	return min(w.severs+w.gauges(), float64(w.Preset.Sever.MaxPieces))
}

// cuts counts those that are refused too, and each track's.
func (w *workload) cuts() float64 {
	return product(onlyIf(w.Preset.Sever.MaxPieces > 0), w.severs) + w.pieces()
}

func (b *blow) slashes() bool { return b.Dragged || b.EndAim.At != "" }

// sweeps is 1 for a slash that casts rays all along its way.
func (w *workload) sweeps(b *blow) float64 {
	return onlyIf(b.slashes() && w.Model != nil && w.Preset.Character.AtlasVersion >= mesh.PartsAtlasVersion)
}

func (b *blow) cuts() float64 {
	if b.weapon.Shape == flay.Pellets {
		return float64(b.weapon.Pellets)
	}
	return 1
}

// craterTexels leaves out all but the radius.
func (w *workload) craterTexels(b *blow) float64 {
	return product(b.cuts(), w.texelsWithin(float64(b.weapon.RadiusMM)))
}

// reachMM is how far from its middle a cut may go.
func (w *workload) reachMM(b *blow) float64 {
	reach := float64(b.weapon.RadiusMM + min(w.Preset.Flay.RaggedMM, b.weapon.RadiusMM))
	switch {
	case b.Dragged && w.Model == nil && b.UV != b.EndUV:
		return reach + product(0.5, float64(b.EndUV.Sub(b.UV).Len()), w.edgeMM)
	case w.sweeps(b) > 0:
		return reach + product(0.25, w.edgeMM) // across a chest and both arms
	case b.slashes():
		return reach + product(0.15, w.edgeMM) // across a chest
	case b.weapon.Shape == flay.Slash:
		return reach + product(0.5, float64(b.weapon.LengthMM))
	}
	return reach
}

// gatherCost is the cost of gathering a texel of a model's skin, over that of marking one.
const gatherCost = 2

func (w *workload) woundTexels(b *blow) float64 {
	reachMM := w.reachMM(b)
	texels := product(b.cuts(), w.texelsWithin(reachMM))
	if b.weapon.Shape == flay.Pellets {
		reachMM += float64(b.weapon.SpreadMM)
	}
	return texels + product(onlyIf(w.Model != nil), gatherCost, w.texelsWithin(reachMM))
}

func (w *workload) exitTexels(b *blow) float64 {
	const tatters = 1.6
	radiusMM := product(tatters, float64(b.weapon.ExitScale), float64(b.weapon.RadiusMM))
	return product(onlyIf(w.Model != nil), b.cuts(), w.texelsWithin(radiusMM))
}

func (w *workload) bloodTexels(b *blow) float64 {
	settings := &w.Preset.Flay
	if settings.Blood <= 0 {
		return 0
	}
	reachMM := w.reachMM(b)
	stainMM, runMM := float64(settings.BloodStainMM), float64(settings.BloodRunMM)
	if w.Preset.Blood.Flow && settings.PerPixel {
		runMM = 0
	}
	texels := product(b.cuts(), w.texelsWithin(reachMM+stainMM)-w.texelsWithin(reachMM))
	if w.Model == nil {
		const runWidthMM = 10
		return texels + product(b.cuts(), w.texelsWithin(runWidthMM), min(runMM, w.edgeMM)/runWidthMM)
	}
	// On a model, all the skin that a run or a drop could reach is gathered.
	texels += product(gatherCost, w.texelsWithin(reachMM+max(runMM, product(3, stainMM)))-w.texelsWithin(reachMM))
	return product(texels, 1+onlyIf(b.weapon.ExitScale > 0))
}

func (w *workload) layered() float64 {
	return onlyIf(w.Model != nil && w.Preset.Flay.Garments.Layered && w.Preset.Character.AtlasVersion >= mesh.PartsAtlasVersion)
}

// garmentProbes counts rays, for a shirt over a body.
func (w *workload) garmentProbes(b *blow) float64 {
	const roundAShot, alongASlash = 40, 100
	return product(w.layered(), roundAShot+product(alongASlash, w.sweeps(b)), 1+onlyIf(b.weapon.ExitScale > 0))
}

// garmentTexels takes two garments to lie over the flesh.
func (w *workload) garmentTexels(b *blow) float64 {
	const garments, soakReach = 2, 1.6
	g := &w.Preset.Flay.Garments
	slackMM := max(float64(g.TearMM), product(onlyIf(w.Preset.Flay.Blood > 0), soakReach, float64(g.SoakMM)))
	texels := product(b.cuts()+gatherCost, w.texelsWithin(w.reachMM(b)+slackMM)) + w.exitTexels(b)
	return product(w.layered(), garments, texels)
}

// bleedingTicks takes blood to flow from the first blow to the end.
func (w *workload) bleedingTicks() float64 {
	if !w.Preset.Blood.Flow || w.Preset.Flay.Blood <= 0 || len(w.blows) == 0 {
		return 0
	}
	return w.ticks - float64(w.blows[0].Tick)
}

// tracedTexels counts those under the tips of a few rivulets, and a share of a wound's.
func (w *workload) tracedTexels() float64 {
	const radiusMM = 9
	return product(w.bleedingTicks(), w.texelsWithin(radiusMM))
}

func (w *workload) bakedTexels(b *blow) float64 {
	radiusMM := product(float64(b.weapon.MaskRadiusMM), max(float64(b.weapon.ExitScale), 1))
	return product(onlyIf(w.Model != nil && w.Preset.Masks.Bake), w.texelsWithin(radiusMM))
}

func (w *workload) strandSweeps() float64 {
	guts := &w.Preset.Viscera
	return product(w.strandTicks, float64(guts.Substeps*guts.Iterations))
}

func (w *workload) segmentSteps() float64 {
	guts := &w.Preset.Viscera
	return product(w.strandTicks, float64(guts.Segments*guts.Substeps))
}

func (w *workload) jumpedSegments() float64 {
	return product(w.jumpedStrands, float64(w.Preset.Viscera.Segments))
}

// segmentPairSteps takes the strands to lie in one pile, about as wide as one is long.
func (w *workload) segmentPairSteps() float64 {
	guts := &w.Preset.Viscera
	segments, length := float64(guts.Segments), float64(guts.SegmentLength)
	width := (length + product(2, float64(guts.Radius))) / product(segments, length)
	share := min(product(4, width, width), 0.1) // thicker strands push each other apart
	pairs := product(w.strandPairTicks, segments, segments, share, float64(guts.Substeps))
	const pairsPerSearch = 10 // what it costs to look for one segment's neighbours
	return product(onlyIf(guts.Collide), pairs+product(pairsPerSearch, w.segmentSteps()))
}

func (w *workload) bodyPairSteps() float64 {
	return product(onlyIf(w.Preset.Viscera.CollideBody), w.segmentSteps(), w.joints)
}
