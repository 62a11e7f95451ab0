package render

import (
	"slices"
	"sync"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/render/figure"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// Garment is a piece of cloth or armor at one point.
type Garment struct {
	// Part is an index into [mesh.Mesh.Parts].
	Part int
	Kind mesh.Kind
	// LeftMM is what is left of its thickness: 0 in a hole.
	LeftMM float32
}

// Garments lists the cloth and armor from what shows at a probe down to the flesh.
// As blows wear them from the outside in, only the first has its wear.
func (p *Picture) Garments(probe Probe) []Garment {
	if probe.Thing != OnCharacter || probe.Kind != mesh.Cloth && probe.Kind != mesh.Armor || p.intactTwin == nil || p.intactTwin() == nil {
		return nil
	}
	const standOff = 0.003
	way := probe.Point.Sub(p.view.Eye).UnitOr(p.view.Forward)
	ray := vec.Ray{Origin: probe.Point.Sub(way.Scale(standOff)), Direction: way}
	var garments []Garment
	p.intactTwin().Internal(bridge.Key{}).EachGarment(ray, func(part int, kind mesh.Kind, leftMM float32) {
		garments = append(garments, Garment{part, kind, leftMM})
	})
	if len(garments) == 0 || garments[0].Part != probe.Part { // the probe is on the floor of a crater
		garments = []Garment{{Part: probe.Part, Kind: probe.Kind}}
	}
	garments[0].LeftMM = probe.garmentLeftMM
	return garments
}

// intactTwinOf returns an unwounded twin of a dressed actor, for a picture to ask once the actor has moved on.
func intactTwinOf(actor *sim.Actor) func() *sim.Actor {
	if actor.Mesh() == nil || actor.Canvas() == nil || actor.Canvas().Internal(bridge.Key{}).Outfit() == nil {
		return nil
	}
	preset, body := actor.Preset(), actor.Mesh()
	pose := mesh.Pose{Joints: slices.Clone(actor.Pose().Joints), MorphWeights: slices.Clone(actor.Pose().MorphWeights)}
	return sync.OnceValue(func() *sim.Actor {
		intactTwin, err := sim.NewCharacter(preset, body, nil)
		if err != nil || intactTwin.SetPose(pose) != nil {
			return nil
		}
		return intactTwin
	})
}

// noteGarment gives a cell the kind of a place on a character, and what is left of a garment there.
func (c *bodyCell) noteGarment(actor *sim.Actor, place figure.Place) {
	c.kind = actor.KindAt(place.Triangle, [3]float32{place.On.A, place.On.B, place.On.C})
	if canvas := actor.Canvas(); canvas != nil {
		c.garmentSteps = uint16(canvas.Internal(bridge.Key{}).GarmentLeftMM(figure.TexelAt(place.UV, canvas.Size()))*flay.StepsPerMM + 0.5)
	}
}
