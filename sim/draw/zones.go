package draw

import (
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// A texel names its zone in one byte. The first is for holes.
const (
	holeZone = 0
	maxZones = 256
)

// zone is what lies under some texels: their layers, and the way that fibres run.
type zone struct {
	table tissue.Table
	fibre vec.Vec3
}

// zones has the zones of one actor.
type zones struct {
	all []zone
	// ofJoint holds an index into all for each joint.
	ofJoint []uint8
}

func newZones(actor *sim.Actor) zones {
	canvas, upright := actor.Canvas(), vec.Vec3{Y: 1}
	z := zones{all: []zone{holeZone: {fibre: upright}}}
	switch {
	case canvas == nil:
	case actor.Mesh() == nil:
		z.ofJoint = []uint8{z.find(zone{canvas.Table(tissue.Limb), upright})}
	default:
		for joint, fibre := range actor.Mesh().BoneDirections() {
			z.ofJoint = append(z.ofJoint, z.find(zone{canvas.Table(actor.JointRegions()[joint]), fibre}))
		}
	}
	return z
}

// find returns a zone like the one given, adding that if need be. Bones that run
// nearly the same way share one, so that grain passes their joint unbroken.
func (z *zones) find(wanted zone) uint8 {
	const alike = 0.985 // the cosine of 10°
	// Room is kept for one zone of each region.
	full := len(z.all) >= maxZones-tissue.RegionCount
	nearest, best := 0, float32(-1)
	for i := holeZone + 1; i < len(z.all); i++ {
		cosine := abs(z.all[i].fibre.Dot(wanted.fibre))
		if z.all[i].table == wanted.table && cosine > best {
			nearest, best = i, cosine
		}
	}
	if best >= alike || full && best >= 0 {
		return uint8(nearest)
	}
	z.all = append(z.all, wanted)
	return uint8(len(z.all) - 1)
}
