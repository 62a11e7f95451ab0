package flay

import (
	"github.com/flaybench/flaybench/internal/kernel/anatomy"
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	// leastStepMM and mostSteps bound the work on one texel.
	leastStepMM, mostSteps = 0.7, 96
	// hollowToughness is not 0, so that the edge of an opening is a slope that texels can follow.
	hollowToughness = 0.15
	// glancing is the share of a blow's effort that goes on into bone that it has only just found.
	glancing = 0.2
	// hardest is the toughness of what a drill must not enter.
	hardest = 1e9
)

// drill moves the floor of one texel through the anatomy. Lengths are in millimetres.
type drill struct {
	*column
	in        *interior
	toughness [tissue.LayerCount]float32
	// at is the floor, from the texel's point of the skin, and room is how much further it may go.
	at, direction vec.Vec3
	room          float32
	sample        anatomy.Sample
	// bone is how far the floor would lie within the bone, had nothing stopped it; or else, as a
	// negative number, how near it has come. Unlike its distance, that puts the bone's outline between texels.
	bone float32
}

// clearBall is a ball that holds neither bone nor cavity. Most texels of most blows stay within one.
type clearBall struct {
	center vec.Vec3
	radius float32
}

func (c *Canvas) newDrill(k *column) drill {
	in := c.interior
	d := drill{column: k, in: in, at: k.shaft.Direction().Scale(toMM(k.depth)), bone: paged.FromFloorLevel(k.floor.Bone(), in.rangeMM)}
	for layer, toughness := range c.settings.Toughness {
		d.toughness[layer] = exact.Clamp(toughness, 1.0/ordinary, 1000)
	}
	// Where the skin turns away from the blow, the shaft turns inwards, and stops short of the others there.
	inward := in.Inward(k.triangle, k.point)
	turned := exact.Smoothstep(float32(1.4 * (0.7 - in.heading.Dot(inward.Direction))))
	d.direction = in.heading.Lerp(inward.Direction, turned).UnitOr(inward.Direction)
	// No floor passes the middle of the flesh, where it might meet one from the other side.
	middle := inward.Direction.Scale(float32(inward.MiddleMM * exact.Mix(0.98, 0.6, turned)))
	d.room = middle.Sub(d.at).Dot(d.direction)
	return d
}

func (d *drill) inBone() bool { return d.bone > 0 }

// look samples the field some way ahead.
func (d *drill) look(ahead float32) anatomy.Sample {
	at := d.at.Add(d.direction.Scale(ahead))
	return d.in.Sample(d.stack, d.point.Add(at.Scale(1.0/mmPerMetre)), at.Len())
}

// begin takes the first sample, and reports whether all that an effort can reach is plain flesh.
func (d *drill) begin(effort float32) (plain bool) {
	at, known := d.point.Scale(mmPerMetre).Add(d.at), &d.in.clear
	softest := min(d.toughness[tissue.Skin], d.toughness[tissue.Fat], d.toughness[tissue.Muscle])
	needed := max(min(effort/softest, d.room), 0) + d.in.rangeMM
	freeMM := known.radius - at.Sub(known.center).Len()
	if freeMM > needed {
		d.sample = anatomy.Sample{BoneMM: freeMM, CavityMM: freeMM}
		return true
	}
	d.sample = d.look(0)
	// Distances to what follows the skin are not exact.
	*known = clearBall{at, float32(0.9 * min(d.sample.BoneMM, d.sample.CavityMM))}
	return known.radius > needed
}

// scrape takes a length of flesh, whatever its toughness, and spares bone.
func (d *drill) scrape(length float32) {
	d.toughness = [tissue.LayerCount]float32{1, 1, 1, hardest, hardest}
	d.bore(length)
}

// bore spends an effort, which is the depth that it would take from ordinary tissue.
func (d *drill) bore(effort float32) {
	plain := d.begin(effort)
	grazing := float32(0)
	for steps := 0; steps < mostSteps && effort > 1e-3 && d.room > 0; steps++ {
		layer, step := d.stretch()
		if step == 0 {
			break
		}
		toughness := float32(hollowToughness)
		if layer != tissue.Cavity {
			toughness = d.toughness[layer]
		}
		toughness += grazing
		step = min(step, effort/toughness, d.room)
		if !plain {
			before := d.sample.BoneMM
			step = d.advance(step)
			grazing = d.drag(before, step)
		}
		d.at, d.room = d.at.Add(d.direction.Scale(step)), d.room-step
		effort -= float32(step * toughness)
		if !plain {
			effort = d.meetBone(effort)
		}
	}
}

// stretch returns the tissue at the floor, and how far that surely goes on. An organ ends a wound.
func (d *drill) stretch() (tissue.Layer, float32) {
	s := &d.sample
	if d.inBone() {
		inMarrow := -s.BoneMM - d.stack.CortexMM()
		if inMarrow > 0 {
			return tissue.Marrow, max(inMarrow, leastStepMM)
		}
		return tissue.Cortex, max(min(-inMarrow, -s.BoneMM), leastStepMM)
	}
	if s.CavityMM <= 0 {
		if s.OrganMM < 0.02 {
			return tissue.Cavity, 0
		}
		return tissue.Cavity, max(float32(0.8*min(s.BoneMM, s.OrganMM)), leastStepMM)
	}
	depth := d.at.Len()
	layer, step := d.stack.Flesh(depth), max(float32(0.9*min(s.BoneMM, s.CavityMM)), leastStepMM)
	if layer < tissue.Muscle {
		step = min(step, d.stack.Layers.StartMM(layer+1)-depth+1e-3)
	}
	return layer, step
}

// advance samples the end of a step, which it shortens so as to end on a surface that it crosses.
func (d *drill) advance(step float32) float32 {
	old := d.sample
	d.sample = d.look(step)
	s, share := &d.sample, float32(1)
	switch {
	case d.inBone():
		return step
	case s.BoneMM <= 0:
		share, s.BoneMM = old.BoneMM/(old.BoneMM-s.BoneMM), 0
	case s.CavityMM <= 0 && old.CavityMM > 0:
		share, s.CavityMM = old.CavityMM/(old.CavityMM-s.CavityMM), 0
	case s.CavityMM <= 0 && s.OrganMM < 0:
		share, s.OrganMM = old.OrganMM/(old.OrganMM-s.OrganMM), 0
	}
	return float32(step * exact.Saturate(share))
}

// drag returns the toughness that a bone adds to flesh that a shaft takes close beside it.
// It turns the cliff at a bone's edge into a slope, which texels can follow.
func (d *drill) drag(boneBefore, step float32) float32 {
	const toughness = 2.5
	if d.inBone() || step <= 0 {
		return 0
	}
	near := exact.Saturate(1 - float32(1.3*d.sample.BoneMM)/d.in.rangeMM)
	passing := exact.Saturate(1 - float32(2.5*(boneBefore-d.sample.BoneMM))/step)
	return float32(toughness * float32(near*passing))
}

// meetBone follows the floor into and out of bone, and returns the effort that is left.
func (d *drill) meetBone(effort float32) float32 {
	const slackMM, leastMM = 0.25, 0.1
	toBone := d.sample.BoneMM
	switch {
	case d.inBone() && toBone > slackMM:
		d.bone = -d.in.rangeMM / 2
	case toBone > 0 && !d.inBone():
		d.bone = max(d.bone, -max(toBone, leastMM))
	case !d.inBone():
		d.bone = max(-d.look(min(effort, d.in.rangeMM)).BoneMM, leastMM)
		return float32(glancing * effort)
	case d.bone < float32(0.8*d.in.rangeMM):
		d.bone = max(d.bone, -d.look(d.in.rangeMM).BoneMM)
	}
	return effort
}

// result returns the texel's state. However tough the skin, a blow that lands leaves a mark.
func (d *drill) result() texelState {
	s, rangeMM := &d.sample, d.in.rangeMM
	floor := paged.NewFloor(
		paged.FloorLevel(d.bone, rangeMM), paged.FloorLevel(-s.BoneMM-d.stack.CortexMM(), rangeMM),
		paged.FloorLevel(-s.CavityMM, rangeMM), exact.Byte(s.Shadow),
	)
	// Filtering hides a texel that has only just touched bone.
	bared := d.shaft.Bared() || d.bone > d.in.bareMM
	shaft := paged.NewShaft(d.at.UnitOr(d.direction), uint8(s.Organ), uint8(d.stack.Zone), bared)
	return texelState{max(uint16(toSteps(d.at.Len())), d.depth, 1), shaft, floor}
}
