package sever

import (
	"errors"
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/spare"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

var (
	errLengthwise = errors.New("the cut runs along the part, and not across it")
	errNothing    = errors.New("the cut meets nothing solid there")
	errFused      = errors.New("the part is joined to the rest of the body beyond the cut")
)

// divider finds what a cut takes. The surface that the struck outlines part is
// followed over its edges, and what is not joined to that goes with its joints.
type divider struct {
	section
	// islandOf numbers the stretches of surface that no outline crosses, by point.
	islandOf []int32
	islands  []island
	// shells joins the islands on both sides of the outlines that are not cut.
	shells sets
	totals []island // by the root of a shell
}

type island struct {
	// area is all of it, astray that on limbs which the cut must not take, and onTrunk that on the trunk.
	area, astray, onTrunk float32
	// joint carries all of it, or is mixed.
	joint          int32
	before, beyond bool
}

const mixed = -1

var dividers spare.Stock[divider]

// divide returns the cut of an owner through a hit on the rest pose. At the root
// of a limb, where the plane would slice the trunk as well, it moves outwards.
func divide(m *mesh.Mesh, cuts Cuts, at mesh.Hit, plane Plane) (*Cut, error) {
	const steps, leastCosine = 10, 0.35
	axis := Axis(m, at)
	if plane.Normal.Dot(axis) < 0 {
		plane.Normal = plane.Normal.Neg()
	}
	if !(plane.Normal.Dot(axis) >= leastCosine) {
		return nil, errLengthwise
	}
	d := dividers.Take()
	defer dividers.Return(d)
	defer func() { d.figure = nil }()
	parent := cuts.Owner(at.Triangle, at.Weights)
	d.begin(m, cuts, parent, at)

	low, high := m.Bounds()
	step, moved := axis.Scale(high.Sub(low).Len()/200), plane
	if _, landmark := d.limbAt(at.Joint, at.RestPoint); landmark != nil {
		step = landmark.To.Sub(landmark.From).Scale(1.0 / 16)
	}
	for range steps {
		if !d.cross(moved) {
			break
		}
		if d.untangle() {
			return d.newCut(parent), nil
		}
		moved.Origin = moved.Origin.Add(step)
	}
	if !d.cross(plane) {
		return nil, errNothing
	}
	core := d.core
	d.untangle()
	if !core.struck {
		return nil, errFused
	}
	return d.newCut(parent), nil
}

// untangle spares the outlines that can't be cut, and reports whether the part can do without them.
func (d *divider) untangle() bool {
	d.findIslands()
	clean := true
	for again := true; again; {
		d.joinShells()
		again = false
		for i := range d.outlines {
			o := &d.outlines[i]
			if !o.struck {
				continue
			}
			if tangled := d.tangled(o); tangled || d.worn(o) {
				vital := o == d.core || o.solid && d.bones[o.joint].limb == d.limb && float32(2*exact.Abs(o.area)) > exact.Abs(d.core.area)
				clean = clean && (!tangled || !vital)
				o.struck, again = false, true
			}
		}
	}
	return clean
}

func (d *divider) shellAt(point int32) *island { return &d.totals[d.shells.root(d.islandOf[point])] }

func (d *divider) tangled(o *outline) bool {
	const mostAstray, mostOnTrunk = 0.04, 0.15
	s := d.shellAt(o.first.beyond)
	return s.before || s.astray > float32(mostAstray*s.area) || s.onTrunk > float32(mostOnTrunk*s.area)
}

// worn reports whether an outline is that of a helmet or a cape, which reaches
// back across the plane from a joint beyond it, and would be left in mid-air.
func (d *divider) worn(o *outline) bool {
	joint := d.shellAt(o.first.before).joint
	return o != d.core && joint != mixed && int(joint) != d.core.joint && d.plane.Height(d.bones[joint].origin) > 0
}

func (d *divider) findIslands() {
	d.joined.reset(len(d.points))
	for _, triangle := range d.triangles {
		corners := d.corners(triangle)
		for i, a := range corners {
			if b := corners[(i+1)%3]; (d.height[a] > 0) == (d.height[b] > 0) {
				d.joined.join(a, b)
			}
		}
	}
	// What one joint holds of a prop goes as one.
	held := map[[2]int32]int32{}
	for _, triangle := range d.props {
		corners := d.corners(triangle)
		key := [2]int32{int32(d.mesh.TrianglePart(int(triangle))), d.points[corners[0]].joint}
		if _, known := held[key]; !known {
			held[key] = corners[0]
		}
		for _, corner := range corners {
			d.joined.join(held[key], corner)
		}
	}
	d.islandOf, d.islands = d.islandOf[:0], d.islands[:0]
	for i, p := range d.points {
		number := int32(len(d.islands))
		if root := d.joined.root(int32(i)); int(root) == i {
			d.islands = append(d.islands, island{joint: p.joint})
		} else {
			number = d.islandOf[root]
		}
		d.islandOf = append(d.islandOf, number)
		own := island{area: p.area, joint: p.joint}
		switch l := d.bones[p.joint].limb; {
		case d.limb.carries(l):
		case l == trunk:
			own.onTrunk = p.area
		default:
			own.astray = p.area
		}
		d.islands[number].add(&own)
	}
}

func (s *island) add(other *island) {
	s.area, s.astray, s.onTrunk = s.area+other.area, s.astray+other.astray, s.onTrunk+other.onTrunk
	if s.joint != other.joint {
		s.joint = mixed
	}
}

func (d *divider) joinShells() {
	d.shells.reset(len(d.islands))
	for i := range d.outlines {
		if o := &d.outlines[i]; !o.struck {
			d.shells.join(d.islandOf[o.first.before], d.islandOf[o.first.beyond])
		}
	}
	d.totals = append(d.totals[:0], d.islands...)
	for i := range int32(len(d.islands)) {
		if root := d.shells.root(i); root != i {
			d.totals[root].add(&d.islands[i])
		}
	}
	for i := range d.outlines {
		if o := &d.outlines[i]; o.struck {
			d.shellAt(o.first.before).before = true
			d.shellAt(o.first.beyond).beyond = true
		}
	}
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
	for joint, b := range d.bones {
		above := Stays
		if b.parent >= 0 {
			above = fates[b.parent]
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
		}
	}
	return fates
}

func (d *divider) newCut(parent int) *Cut {
	c := &Cut{Plane: d.plane, Parent: parent, Joint: d.core.joint, mesh: d.mesh, fates: d.jointFates()}
	votes := make([]float32, len(d.islands))
	for i, p := range d.points {
		vote := -p.area
		if fate := c.fates[p.joint]; fate == Goes || fate == Split && d.height[i] > 0 {
			vote = p.area
		}
		votes[d.shells.root(d.islandOf[i])] += vote
	}
	c.sides = make([]Side, d.mesh.TriangleCount())
	for _, triangle := range slices.Concat(d.triangles, d.props) {
		shell := d.shells.root(d.islandOf[d.corners(triangle)[0]])
		if s := &d.totals[shell]; s.beyond || !s.before && votes[shell] > 0 {
			c.sides[triangle] = Goes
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
	return c
}

func (s *section) unflatten(at vec.Vec2) vec.Vec3 {
	return s.plane.Origin.Add(s.u.Scale(at.X)).Add(s.v.Scale(at.Y))
}
