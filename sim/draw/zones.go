package draw

import (
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/anatomy"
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
	// fitted is set where bones have shapes of their own, and muscle has no end.
	fitted bool
}

// ends returns the depths at which skin, fat, muscle and cortex end.
func (z zone) ends() [4]float32 {
	const neverMM = 1e4
	start := z.table.StartMM
	if z.fitted {
		return [4]float32{start(tissue.Fat), start(tissue.Muscle), neverMM, neverMM}
	}
	return [4]float32{start(tissue.Fat), start(tissue.Muscle), start(tissue.Cortex), start(tissue.Marrow)}
}

// zones has the zones of one actor.
type zones struct {
	all []zone
	// ofJoint holds an index into all for each joint.
	ofJoint []uint8
	// ofStack does so for each of the anatomy's zones on each joint. It is nil without anatomy.
	ofStack [][anatomy.MaxZones]uint8
}

func newZones(actor *sim.Actor) zones {
	canvas, upright := actor.Canvas(), vec.Vec3{Y: 1}
	z := zones{all: []zone{holeZone: {fibre: upright}}}
	switch {
	case canvas == nil:
	case actor.Anatomy() != nil && actor.Mesh() == nil:
		z.addStacks(actor.Anatomy(), []vec.Vec3{upright})
	case actor.Anatomy() != nil:
		z.addStacks(actor.Anatomy(), actor.Mesh().BoneDirections())
	case actor.Mesh() == nil:
		z.ofJoint = []uint8{z.find(zone{table: canvas.Table(tissue.Limb), fibre: upright})}
	default:
		for joint, fibre := range actor.Mesh().BoneDirections() {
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
