package anatomy

import (
	"cmp"
	"slices"

	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// Anatomy is a [Body] under the layers of a preset.
type Anatomy struct {
	*Body
	zones []tissue.Zone
	// tables holds the layers of each zone within each region.
	tables [][tissue.RegionCount]tissue.Table

	// These have an entry for each joint. A slab has one joint.
	regions     []tissue.Region
	zoneOfJoint []int

	skin    *skin // nil for a slab
	indices []uint32
	slabMM  float32
}

// Fit returns the anatomy of a mesh, or nil if it has no skeleton. Zones begins
// with the [StandardZones], and regions has an entry for each joint. The first
// call for a mesh measures it, and later ones share that.
func Fit(
	m *mesh.Mesh, boneScale float32, layers [tissue.RegionCount]tissue.Thickness, zones []tissue.Zone, regions []tissue.Region,
) *Anatomy {
	f := fittingOf(m)
	if f.unscaled == nil {
		return nil
	}
	a := newAnatomy(f.body(cmp.Or(boneScale, 1)), layers, zones)
	a.skin, a.indices = f.skin, m.Geometry().Indices
	a.regions, a.zoneOfJoint = regions, slices.Clone(f.zones)
	claim(m.Geometry().Joints, zones, a.zoneOfJoint)
	return a
}

func newAnatomy(body *Body, layers [tissue.RegionCount]tissue.Thickness, zones []tissue.Zone) *Anatomy {
	a := &Anatomy{Body: body, zones: zones, tables: make([][tissue.RegionCount]tissue.Table, len(zones))}
	for zone := range zones {
		for region := range layers {
			// An added zone names its region. The others follow the joint's, which an artist can correct.
			inherited := layers[region]
			if zone >= len(standardZones) {
				inherited = layers[zones[zone].Region]
			}
			a.tables[zone][region] = tissue.NewTable(zones[zone].Layers(inherited))
		}
	}
	return a
}

// Zones returns the zones that the anatomy was made with. Do not change them.
func (a *Anatomy) Zones() []tissue.Zone { return a.zones }

// Stack is what covers the bones at one place.
type Stack struct {
	// Zone is an index into [Anatomy.Zones].
	Zone int
	// Layers gives skin, fat and cortex their thicknesses, and the wall of a cavity ends where its muscle does.
	Layers tissue.Table
}

// StackAt takes a point in the rest pose, and the joint that carries the skin there.
func (a *Anatomy) StackAt(joint int, point vec.Vec3) Stack {
	zone := a.zoneOfJoint[joint]
	if zone < 0 {
		zone = zoneAt(a.skin.mesh, joint, point)
	}
	return Stack{zone, a.tables[zone][a.regions[joint]]}
}

// Stacks lists those that a joint's skin can have, some more than once.
func (a *Anatomy) Stacks(joint int) (stacks []Stack) {
	if a.zoneOfJoint[joint] >= 0 {
		return []Stack{a.StackAt(joint, vec.Vec3{})}
	}
	for _, landmark := range a.skin.mesh.Landmarks() {
		stacks = append(stacks, a.StackAt(joint, landmark.From.Lerp(landmark.To, 0.5)))
	}
	return stacks
}

// Sample returns the field at a point that lies some way under the skin. However
// the fit went, no bone breaks the skin and no cavity is without a wall.
func (a *Anatomy) Sample(stack Stack, point vec.Vec3, depthMM float32) Sample {
	const leastCoverMM = 1.5
	wallMM := stack.Layers.StartMM(tissue.Cortex)
	s := a.At(point, wallMM)
	s.BoneMM = greater(s.BoneMM, leastCoverMM-depthMM)
	leastWallMM := float32(2 * leastCoverMM)
	if a.trunk != nil && s.Organ != Brain {
		leastWallMM = greater(leastWallMM, a.trunk.wall(wallMM))
	}
	s.CavityMM = greater(s.CavityMM, leastWallMM-depthMM)
	return s
}

// CortexMM returns the thickness of the hard outer bone.
func (s Stack) CortexMM() float32 {
	return s.Layers.StartMM(tissue.Marrow) - s.Layers.StartMM(tissue.Cortex)
}

// Flesh returns the layer at a depth where there is neither bone nor cavity.
func (s Stack) Flesh(depthMM float32) tissue.Layer {
	switch {
	case depthMM < s.Layers.StartMM(tissue.Fat):
		return tissue.Skin
	case depthMM < s.Layers.StartMM(tissue.Muscle):
		return tissue.Fat
	}
	return tissue.Muscle
}

// Layer returns the tissue of a sample, which may be [tissue.Cavity].
func (s Stack) Layer(sample Sample, depthMM float32) tissue.Layer {
	switch {
	case sample.BoneMM < -s.CortexMM():
		return tissue.Marrow
	case sample.BoneMM <= 0:
		return tissue.Cortex
	case sample.CavityMM <= 0:
		return tissue.Cavity
	}
	return s.Flesh(depthMM)
}
