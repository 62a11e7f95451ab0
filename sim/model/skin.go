package model

import (
	"cmp"
	"slices"

	"github.com/qmuntal/gltf"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

type skinPlan struct {
	nodes        []int
	inverseBinds *accessor
	// skin has no binds until readSkin has run.
	skin *Skin
}

// skin plans a skin and marks its nodes in isBone. It returns nil after a fault.
func (l *loader) skin(place string, index int, isBone []bool) *skinPlan {
	if planned, known := l.skins[index]; known {
		return planned
	}
	l.skins[index] = nil
	source := follow(l, place, "skins", l.doc.Skins, index)
	place = entry("skins", index)
	if source == nil || !l.spend(place, bindLimit, len(source.Joints)) {
		return nil
	}
	if len(source.Joints) == 0 {
		l.warn(place, "has no joints, and is ignored")
		return nil
	}
	for _, node := range source.Joints {
		if follow(l, place+".joints", "nodes", l.doc.Nodes, node) != nil {
			isBone[node] = true
		}
	}
	planned := &skinPlan{nodes: source.Joints, skin: &Skin{Name: source.Name}}
	if source.InverseBindMatrices != nil {
		place += ".inverseBindMatrices"
		planned.inverseBinds = l.accessor(place, *source.InverseBindMatrices, gltf.AccessorMat4)
		if matrices := planned.inverseBinds; matrices != nil && matrices.count < len(source.Joints) {
			l.fail(place, "has %d matrices for %d joints", matrices.count, len(source.Joints))
		}
	}
	l.skins[index] = planned
	return planned
}

// readBinds makes the binds of every skin, and one for each node that has a rigid part.
func (l *loader) readBinds() {
	for i := range l.instances {
		placed := &l.instances[i]
		if placed.skin != nil && placed.skin.skin.Binds == 0 {
			l.readSkin(placed.skin)
		}
		if placed.skin == nil || slices.ContainsFunc(placed.mesh.primitives, func(p *primitive) bool { return len(p.joints) == 0 }) {
			placed.rigidBind = len(l.geometry.Binds)
			l.geometry.Binds = append(l.geometry.Binds, mesh.Bind{Joint: l.jointOf[placed.node], InverseBind: vec.Identity()})
		}
	}
}

func (l *loader) readSkin(planned *skinPlan) {
	planned.skin.FirstBind, planned.skin.Binds = len(l.geometry.Binds), len(planned.nodes)
	for i, node := range planned.nodes {
		bind := mesh.Bind{Joint: l.jointOf[node], InverseBind: vec.Identity()}
		if a := planned.inverseBinds; a != nil {
			bind.InverseBind = vec.Affine{X: a.vec3(i, 0), Y: a.vec3(i, 4), Z: a.vec3(i, 8), Origin: a.vec3(i, 12)}
			if !bind.InverseBind.Finite() {
				l.warn(a.place, "some inverse bind matrices are not numbers, and are ignored")
				bind.InverseBind = vec.Identity()
			}
		}
		l.geometry.Binds = append(l.geometry.Binds, bind)
	}
}

func rigidInfluence(bind int) mesh.Influence {
	index := uint16(bind)
	return mesh.Influence{Binds: [4]uint16{index, index, index, index}, Weights: [4]float32{1}}
}

// weightFaults gathers what was forgiven in one primitive's weights.
type weightFaults struct{ badSum, none, strayJoint, overFour bool }

func (l *loader) readInfluences(p *primitive, skin *Skin, vertices []int32) {
	var faults weightFaults
	for _, vertex := range vertices {
		l.geometry.Influences = append(l.geometry.Influences, p.influence(int(vertex), skin, &faults))
	}
	if faults.badSum {
		l.warn(p.place, "some skin weights don't sum to 1, and were normalised")
	}
	if faults.none {
		l.warn(p.place, "some vertices have no skin weight, and follow the skin's first joint")
	}
	if faults.strayJoint {
		l.warn(p.place, "some skin weights are for joints that the skin lacks, and are ignored")
	}
	if faults.overFour {
		l.warn(p.place, "some vertices follow more than four joints; the strongest four are kept")
	}
}

// influence returns a vertex's four strongest joints, strongest first.
func (p *primitive) influence(vertex int, skin *Skin, faults *weightFaults) mesh.Influence {
	type share struct {
		joint  int
		weight float32
	}
	shares, total := make([]share, 0, 4*maxInfluenceSets), float32(0)
	for i := range 4 * len(p.joints) {
		joint, weight := p.joints[i/4].index(vertex, i%4), min(p.weights[i/4].fraction(vertex, i%4), 1e6)
		switch known := slices.IndexFunc(shares, func(s share) bool { return s.joint == joint }); {
		case !(weight > 0):
			continue
		case joint >= skin.Binds:
			faults.strayJoint = true
		case known >= 0:
			shares[known].weight += weight
		default:
			shares = append(shares, share{joint, weight})
		}
		total += weight
	}
	if len(shares) == 0 {
		faults.none = true
		return rigidInfluence(skin.FirstBind)
	}
	// The tolerance is the Khronos validator's.
	faults.badSum = faults.badSum || exact.Abs(total-1) > float32(2e-7*float32(len(shares)))
	faults.overFour = faults.overFour || len(shares) > 4
	slices.SortStableFunc(shares, func(a, b share) int { return cmp.Compare(b.weight, a.weight) })
	shares, total = shares[:min(len(shares), 4)], 0
	for _, s := range shares {
		total += s.weight
	}
	if len(shares) > 1 && p.weights[0].component == gltf.ComponentFloat && exact.Abs(total-1) < float32(1e-7*float32(len(shares))) {
		total = 1 // see unitQuat
	}
	influence := rigidInfluence(skin.FirstBind + shares[0].joint)
	for i, s := range shares {
		influence.Binds[i], influence.Weights[i] = uint16(skin.FirstBind+s.joint), s.weight/total
	}
	return influence
}
