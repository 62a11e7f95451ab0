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

// Garments lists the cloth and armor from what shows at a probe down to the flesh.
// As blows wear them from the outside in, only the first has its wear.
func (p *Picture) Garments(probe Probe) []sim.Garment {
	if probe.Thing != OnCharacter || probe.Kind != mesh.Cloth && probe.Kind != mesh.Armor || p.dummy == nil || p.dummy() == nil {
		return nil
	}
	const standOff = 0.003
	way := probe.Point.Sub(p.view.Eye).UnitOr(p.view.Forward)
	garments := p.dummy().AppendGarments(nil, vec.Ray{Origin: probe.Point.Sub(way.Scale(standOff)), Direction: way})
	if len(garments) == 0 || garments[0].Part != probe.Part { // the probe is on the floor of a crater
		garments = []sim.Garment{{Part: probe.Part, Kind: probe.Kind}}
	}
	garments[0].LeftMM = probe.garmentLeftMM
	return garments
}

// dummyOf returns an unwounded twin of a dressed actor, for a picture to ask once the actor has moved on.
func dummyOf(actor *sim.Actor) func() *sim.Actor {
	if actor.Mesh() == nil || actor.Canvas() == nil || actor.Canvas().Internal(bridge.Key{}).Outfit() == nil {
		return nil
	}
	preset, body := actor.Preset(), actor.Mesh()
	pose := mesh.Pose{Joints: slices.Clone(actor.Pose().Joints), MorphWeights: slices.Clone(actor.Pose().MorphWeights)}
	return sync.OnceValue(func() *sim.Actor {
		dummy, err := sim.NewCharacter(preset, body, nil)
		if err != nil || dummy.SetPose(pose) != nil {
			return nil
		}
		return dummy
	})
}

// noteGarment gives a cell the kind of a place on a character, and what is left of a garment there.
func (c *bodyCell) noteGarment(actor *sim.Actor, place figure.Place) {
	c.kind = actor.KindAt(place.Triangle, [3]float32{place.On.A, place.On.B, place.On.C})
	if canvas := actor.Canvas(); canvas != nil {
		c.garmentSteps = uint16(canvas.Internal(bridge.Key{}).GarmentLeftMM(figure.TexelAt(place.UV, canvas.Size()))*flay.StepsPerMM + 0.5)
	}
}
