package anatomy

import (
	"slices"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/kernel/memo"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// fitting is what is measured once for a mesh.
type fitting struct {
	// unscaled has no grid, and is nil for a mesh without a skeleton.
	unscaled *Body
	skin     *skin
	// zones holds the zone of each joint, or −1 where that depends on the point.
	zones  []int
	scales memo.Recent[float32, *Body]
}

func fittingOf(m *mesh.Mesh) *fitting {
	return memo.In(m.Internal(bridge.Key{}).Memo(), func() *fitting {
		f := newFitter(m)
		if !f.hasSkeleton() {
			return &fitting{}
		}
		f.skin = f.measureSkin()
		f.fitTrunk()
		f.fitSkull()
		f.fitNeck()
		f.fitLimbs()
		f.fitSmallBones()
		return &fitting{unscaled: &f.body, skin: f.skin, zones: jointZones(m)}
	})
}

func (f *fitting) body(boneScale float32) *Body {
	// A game's few kinds of creature, or the two panes of a comparison and a slider's last step.
	const fewScales = 8
	return f.scales.Get(boneScale, fewScales, func() *Body { return f.unscaled.scaled(boneScale) })
}

// fitter builds a body.
type fitter struct {
	gauge
	body    Body
	skin    *skin
	origins []vec.Vec3
	// carried holds the woundable vertices on which each joint has the most weight.
	carried [][]uint32
}

func newFitter(m *mesh.Mesh) *fitter {
	f := &fitter{gauge: gauge{mesh: m, picker: mesh.NewPicker(m)}}
	for _, joint := range m.RestPose().Joints {
		f.origins = append(f.origins, joint.Origin.Scale(mmPerMetre))
	}
	f.carried = make([][]uint32, len(f.origins))
	// Each place counts once, however an exporter splits its vertices.
	indices, positions := m.Geometry().Indices, m.RestPositions()
	seen := make(map[vec.Vec3]bool, len(positions))
	for triangle := range m.TriangleCount() {
		if !m.TriangleKind(triangle).Woundable() {
			continue
		}
		joint := m.TriangleJoint(triangle)
		for _, vertex := range indices[3*triangle:][:3] {
			if !seen[positions[vertex]] {
				seen[positions[vertex]], f.carried[joint] = true, append(f.carried[joint], vertex)
			}
		}
	}
	return f
}

func (f *fitter) position(vertex uint32) vec.Vec3 {
	return f.mesh.RestPositions()[vertex].Scale(mmPerMetre)
}

// hasSkeleton is false for a statue, and for loose parts that only stand together.
func (f *fitter) hasSkeleton() bool {
	for joint := range f.carried {
		if above := f.carrierAbove(joint); len(f.carried[joint]) > 0 && above >= 0 && f.origins[above] != f.origins[joint] {
			return true
		}
	}
	return len(f.mesh.Landmarks()) > 2
}

// carrierAbove returns a joint's nearest ancestor that carries skin, or −1.
func (f *fitter) carrierAbove(joint int) int {
	joints := f.mesh.Geometry().Joints
	above := joints[joint].Parent
	for above >= 0 && len(f.carried[above]) == 0 {
		above = joints[above].Parent
	}
	return above
}

// part is a landmark in millimetres.
type part struct {
	from, to, axis, front vec.Vec3
	length, radius        float32
}

func (f *fitter) part(name string) (p part, found bool) {
	landmarks := f.mesh.Landmarks()
	index := slices.IndexFunc(landmarks, func(l mesh.Landmark) bool { return l.Name == name })
	if index < 0 {
		return p, false
	}
	l := &landmarks[index]
	p = part{from: l.From.Scale(mmPerMetre), to: l.To.Scale(mmPerMetre), front: l.Front, radius: float32(l.Radius * mmPerMetre)}
	p.axis, p.length = p.to.Sub(p.from).UnitOr(vec.Vec3{Y: 1}), p.to.Sub(p.from).Len()
	return p, p.length > 0 && p.radius > 0
}

func (p *part) at(share float32) vec.Vec3 { return p.from.Lerp(p.to, share) }

// side points to the character's left, on an upright part.
func (p *part) side() vec.Vec3 { return p.axis.Cross(p.front) }

func (f *fitter) add(rods ...rod) { f.body.rods = append(f.body.rods, rods...) }
