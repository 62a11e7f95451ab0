package sever

type island struct {
	// area is all of it, astray that on limbs which the cut must not take, and onTrunk that on the trunk.
	area, astray, onTrunk float32
	// fartherOut is the area on later parts of the limb, and atEnd that on its hand or foot.
	fartherOut, atEnd float32
	// joint carries all of it, or is mixed.
	joint          int32
	before, beyond bool
}

const mixed = -1

func (d *divider) findIslands() {
	d.joined.Reset(len(d.points))
	for _, triangle := range d.triangles {
		corners := &d.corners[triangle]
		a, b, c := corners[0], corners[1], corners[2]
		if d.beyond[a] == d.beyond[b] {
			d.joined.Join(a, b)
		}
		switch d.beyond[c] {
		case d.beyond[b]:
			d.joined.Join(b, c)
		case d.beyond[a]:
			d.joined.Join(a, c)
		}
	}
	// What one joint holds of a prop goes as one.
	held := map[[2]int32]int32{}
	for _, triangle := range d.props {
		corners := d.corners[triangle]
		key := [2]int32{int32(d.mesh.TrianglePart(int(triangle))), d.points[corners[0]].joint}
		if _, known := held[key]; !known {
			held[key] = corners[0]
		}
		for _, corner := range corners {
			d.joined.Join(held[key], corner)
		}
	}
	d.islandOf, d.islands = d.islandOf[:0], d.islands[:0]
	for i, p := range d.points {
		number := int32(len(d.islands))
		if root := d.joined.Root(int32(i)); int(root) == i {
			d.islands = append(d.islands, island{joint: p.joint})
		} else {
			number = d.islandOf[root]
		}
		d.islandOf = append(d.islandOf, number)
		own := island{area: p.area, joint: p.joint}
		switch l := d.bones[p.joint].limb; {
		case d.fartherOut(int(p.joint)):
			own.fartherOut, own.atEnd = p.area, float32(p.area*float32(d.bones[p.joint].rank%2))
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
	s.fartherOut, s.atEnd = s.fartherOut+other.fartherOut, s.atEnd+other.atEnd
	if s.joint != other.joint {
		s.joint = mixed
	}
}

func (d *divider) joinShells() {
	d.shells.Reset(len(d.islands))
	for i := range d.outlines {
		if o := &d.outlines[i]; !o.struck {
			d.shells.Join(d.islandOf[o.first.before], d.islandOf[o.first.beyond])
		}
	}
	d.totals = append(d.totals[:0], d.islands...)
	for i := range int32(len(d.islands)) {
		if root := d.shells.Root(i); root != i {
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
