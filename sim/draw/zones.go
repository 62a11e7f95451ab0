package draw

import (
	"github.com/flaybench/flaybench/internal/kernel/anatomy"
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/internal/shade/layout"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// A texel names its zone in one byte.
const maxZones = 256

// zone is what lies under some texels: their layers, and the way that fibres run.
type zone struct {
	table tissue.Table
	fibre vec.Vec3
	// fitted is set where bones have shapes of their own, and muscle has no end.
	fitted bool
}

func (z zone) ends() [4]float32 { return layout.LayerEnds(z.table, z.fitted) }

// zones has the zones of one actor.
type zones struct {
	all []zone
	// ofJoint holds an index into all for each joint.
	ofJoint []uint8
	// ofStack does so for each of the anatomy's zones on each joint. It is nil without anatomy.
	ofStack [][anatomy.MaxZones]uint8
}

func newZones(actor *sim.Actor, fitted *anatomy.Anatomy) zones {
	canvas, upright := actor.Canvas(), vec.Vec3{Y: 1}
	z := zones{all: []zone{layout.HoleZone: {fibre: upright}}}
	switch {
	case canvas == nil:
	case fitted != nil && actor.Mesh() == nil:
		z.addStacks(fitted, []vec.Vec3{upright})
	case fitted != nil:
		z.addStacks(fitted, anatomy.BoneDirections(actor.Mesh()))
	case actor.Mesh() == nil:
		z.ofJoint = []uint8{z.find(zone{table: canvas.Table(tissue.Limb), fibre: upright})}
	default:
		for joint, fibre := range anatomy.BoneDirections(actor.Mesh()) {
			z.ofJoint = append(z.ofJoint, z.find(zone{table: canvas.Table(actor.JointRegions()[joint]), fibre: fibre}))
		}
	}
	return z
}

func (z *zones) addStacks(fitted *anatomy.Anatomy, fibres []vec.Vec3) {
	z.ofJoint, z.ofStack = make([]uint8, len(fibres)), make([][anatomy.MaxZones]uint8, len(fibres))
	for joint, fibre := range fibres {
		for _, stack := range fitted.Stacks(joint) {
			z.ofJoint[joint] = z.find(zone{stack.Layers, fibre, true})
			z.ofStack[joint][stack.Zone] = z.ofJoint[joint]
		}
	}
}

// find returns a zone like the one given, adding that if need be. Bones that run
// nearly the same way share one, so that grain passes their joint unbroken.
func (z *zones) find(wanted zone) uint8 {
	const alike = 0.985 // the cosine of 10°
	// Room is kept for one zone of each set of layers.
	full := len(z.all) >= maxZones-anatomy.MaxZones*tissue.RegionCount
	nearest, best := 0, float32(-1)
	for i := layout.HoleZone + 1; i < len(z.all); i++ {
		cosine := exact.Abs(z.all[i].fibre.Dot(wanted.fibre))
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
