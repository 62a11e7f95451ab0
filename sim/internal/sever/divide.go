package sever

import (
	"errors"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/disjoint"
	"github.com/flaybench/flaybench/sim/internal/spare"
	"github.com/flaybench/flaybench/sim/mesh"
)

var errNothing = errors.New("the cut meets nothing solid there")

// divider finds what a cut takes. The surface that the struck outlines part is
// followed over its edges, and what is not joined to that goes with its joints.
type divider struct {
	section
	// islandOf numbers the stretches of surface that no outline crosses, by point.
	islandOf []int32
	islands  []island
	// shells joins the islands on both sides of the outlines that are not cut.
	shells disjoint.Sets
	totals []island // by the root of a shell
}

var dividers spare.Stock[divider]

// divide returns the cut of an owner through a plane near a hit on the rest pose. At the root of
// a limb, where the plane would slice the trunk as well, it moves outwards. If that doesn't help, it bends.
func divide(m *mesh.Mesh, cuts Cuts, at mesh.Hit, plane Plane) (*Cut, error) {
	const steps = 10
	d := dividers.Take()
	defer d.finish()
	parent := cuts.Owner(at.Triangle, at.Weights)
	d.begin(m, cuts, parent, at)

	step, moved := Axis(m, at).Scale(sizeOf(m)/200), plane
	if d.landmark != nil {
		step = d.landmark.To.Sub(d.landmark.From).Scale(1.0 / 16)
	}
	for i := range steps {
		// A head is large, so a small share of it is a whole slice of the shoulders.
		mostOnTrunk := float32(0.15)
		if d.limb == head && i < steps-1 {
			mostOnTrunk = 0.003
		}
		if d.cross(moved, nil) && d.untangle(mostOnTrunk) {
			if d.strandsTheEnd() {
				break
			}
			return d.newCut(parent), nil
		}
		moved.Origin = moved.Origin.Add(step)
	}
	if !d.cross(plane, d.bendsFor(plane)) {
		return nil, errNothing
	}
	d.cutFree()
	return d.newCut(parent), nil
}

// finish hands the divider back, without its hold on the model.
func (d *divider) finish() {
	d.figure, d.landmark = nil, nil
	dividers.Return(d)
}

func sizeOf(m *mesh.Mesh) float32 {
	low, high := m.Bounds()
	return high.Sub(low).Len()
}

// untangle spares the outlines that can't be cut, and reports whether the part can do without them.
func (d *divider) untangle(mostOnTrunk float32) bool {
	d.findIslands()
	for again := true; again; {
		d.joinShells()
		again = false
		for i := range d.outlines {
			o := &d.outlines[i]
			tangled := o.struck && d.tangled(o, mostOnTrunk)
			if tangled && d.vital(o) {
				return false
			}
			if tangled || o.struck && (d.worn(o) || d.grazed(o)) {
				o.struck, again = false, true
			}
		}
	}
	return true
}

// strandsTheEnd reports whether the limb folds back across the plane, which would leave its hand or foot behind.
func (d *divider) strandsTheEnd() bool {
	var all, left island
	for i := range int32(len(d.islands)) {
		all.add(&d.islands[i])
		if d.totals[d.shells.Root(i)].before {
			left.add(&d.islands[i])
		}
	}
	return float32(5*(left.fartherOut-left.atEnd)) > all.fartherOut-all.atEnd || float32(4*left.atEnd) > all.atEnd
}

func (d *divider) vital(o *outline) bool {
	large := float32(2*exact.Abs(o.area)) > exact.Abs(d.core.area)
	return o == d.core || large && o.solid && d.bones[o.joint].limb == d.limb
}

func (d *divider) shellAt(point int32) *island { return &d.totals[d.shells.Root(d.islandOf[point])] }

func (d *divider) tangled(o *outline, mostOnTrunk float32) bool {
	const mostAstray = 0.04
	s := d.shellAt(o.first.beyond)
	return s.before || s.astray > float32(mostAstray*s.area) || s.onTrunk > float32(mostOnTrunk*s.area)
}

// worn reports whether an outline is that of a helmet, a cape or a folded limb, which reaches
// back across the plane from a joint beyond it, and would be left in mid-air.
func (d *divider) worn(o *outline) bool {
	s := d.shellAt(o.first.before)
	hangs := s.joint != mixed && int(s.joint) != d.core.joint && d.plane.Height(d.bones[s.joint].origin) > 0
	return o != d.core && (hangs || s.fartherOut > float32(0.99*s.area))
}

// grazed reports whether an outline would cut a scrap off something rigid, such as the brim of a helmet, and leave it in mid-air.
func (d *divider) grazed(o *outline) bool {
	const largestScrap = 0.2
	before, beyond := d.shellAt(o.first.before), d.shellAt(o.first.beyond)
	rigid := before.joint != mixed && before.joint == beyond.joint
	thin := float32(2*exact.Abs(o.area)) < exact.Abs(d.core.area)
	return !o.isFlesh() && rigid && thin && min(before.area, beyond.area) < float32(largestScrap*(before.area+beyond.area))
}

// jointFates returns Split for the joints that carry the rim.
func (d *divider) jointFates() []Side {
	fates, votes := make([]Side, len(d.bones)), make([]float32, len(d.bones))
	for i := range d.segments {
		if g := &d.segments[i]; d.outlines[g.outline].struck {
			fates[d.points[g.before].joint], fates[d.points[g.beyond].joint] = Split, Split
		}
	}
	for i, p := range d.points {
		switch s := d.shellAt(int32(i)); {
		case s.beyond:
			votes[p.joint] += p.area
		case s.before:
			votes[p.joint] -= p.area
		}
	}
	// The spine may pass through the cut by joints that have no skin there.
	pastSplit := make([]bool, len(d.bones))
	for joint, b := range d.bones {
		above := Stays
		if b.parent >= 0 {
			above = fates[b.parent]
			pastSplit[joint] = above == Split || pastSplit[b.parent] && d.bones[b.parent].limb <= head
		}
		beyond := d.plane.Height(b.origin) > 0 || b.limb != appendage && d.plane.Height(b.center) > 0
		// A foot may hang from the root, to be moved by inverse kinematics.
		detached := b.limb == d.limb && b.limb > appendage && !d.inLine(joint, d.core.joint)
		switch {
		case !d.limb.carries(b.limb) && above != Goes:
			fates[joint] = Stays
		case fates[joint] == Split || votes[joint] < 0:
		case votes[joint] > 0 || above == Goes || beyond && (above == Split || detached):
			fates[joint] = Goes
		case pastSplit[joint] && d.plane.Height(b.origin) > 0:
			fates[joint] = Goes
		}
	}
	return fates
}

func (d *divider) newCut(parent int) *Cut {
	c := &Cut{Plane: d.plane, Parent: parent, Joint: d.core.joint, mesh: d.mesh, fates: d.jointFates(), bends: d.bends}
	// The rim of a thigh may lie mostly on the hips, but it is no cut through them.
	if !d.limb.carries(d.bones[c.Joint].limb) {
		c.Joint = d.joint
	}
	votes := make([]float32, len(d.islands))
	for i, p := range d.points {
		vote := -p.area
		if fate := c.fates[p.joint]; fate == Goes || fate == Split && d.beyond[i] {
			vote = p.area
		}
		votes[d.shells.Root(d.islandOf[i])] += vote
	}
	c.sides = make([]Side, d.mesh.TriangleCount())
	sides := make([]Side, len(d.islands))
	for i := range sides {
		shell := d.shells.Root(int32(i))
		if s := &d.totals[shell]; s.beyond || !s.before && votes[shell] > 0 {
			sides[i] = Goes
		}
	}
	for _, triangles := range [...][]int32{d.triangles, d.props} {
		for _, triangle := range triangles {
			c.sides[triangle] = sides[d.islandOf[d.corners[triangle][0]]]
		}
	}
	for i := range d.segments {
		if g := &d.segments[i]; d.outlines[g.outline].struck {
			c.sides[g.triangle] = Split
		}
	}
	const pi = exact.TwoPi / 2
	c.Radius = exact.Sqrt(exact.Abs(d.core.area) / pi)
	c.Center = d.unflatten(d.core.middle())
	if c.Bent() {
		c.Center = c.Center.Add(c.Normal.Scale(d.meanHeight(d.core)))
	}
	return c
}
