package draw

import (
	"slices"

	"github.com/flaybench/flaybench/sim/internal/fnv"
	"github.com/flaybench/flaybench/sim/internal/sever"
)

// delivery fills one update with the meshes of cuts. It makes only those that have changed.
type delivery struct {
	*severed
	update *Update
	list   *List
	pieces []sever.Piece
	// old holds the meshes that were sent before and have not turned out to be still good.
	old []sentMesh
}

// keep reports whether the meshes of a key have been sent already.
func (d *delivery) keep(key fnv.Hash) bool {
	before := len(d.sent)
	d.old = slices.DeleteFunc(d.old, func(sent sentMesh) bool {
		if sent.key == key {
			d.sent = append(d.sent, sent)
		}
		return sent.key == key
	})
	return len(d.sent) > before
}

func (d *delivery) finish(m *Mesh, owner int, key fnv.Hash) {
	if owner > 0 {
		m.fixTo(owner, d.list.body.model, d.pieces)
	}
	d.sent = append(d.sent, sentMesh{m.ID, m.Bytes(), key})
}

// sendSkins sends the intact skin that each piece has to itself. It returns, by part, that which cuts run through.
func (d *delivery) sendSkins() (shared [][]int32) {
	l := d.list
	carved, shared := l.craters.carved(len(l.body.partOf)), make([][]int32, len(l.body.meshes))
	for part, whole := range l.body.meshes {
		var owned [1 + sever.MaxPieces][]int32
		for triangle, source := range whole.Triangles {
			switch owner, sole := soleOwner(d.cuts.Sharers(int(source))); {
			case carved[source] || l.parts[part] == notDrawn:
			case !sole:
				shared[part] = append(shared[part], int32(triangle))
			case owner > 0:
				owned[owner] = append(owned[owner], int32(triangle))
			}
		}
		for owner, triangles := range owned {
			key := fnv.Empty.Uint64(d.edition).Uint32(uint32(owner))
			for _, triangle := range triangles {
				key = key.Uint32(uint32(whole.Triangles[triangle]))
			}
			if len(triangles) > 0 && !d.keep(key) {
				m := l.addCrater(d.update)
				m.copyOf(whole, triangles)
				d.finish(m, owner, key)
			}
		}
	}
	return shared
}

// splitBy has a bit set for the piece of each cut that runs through some of the model's triangles.
func (d *delivery) splitBy(triangles ...int32) (pieces uint32) {
	for i, cut := range d.cuts {
		if slices.ContainsFunc(triangles, func(triangle int32) bool { return cut.Side(int(triangle)) == sever.Split }) {
			pieces |= 2 << i
		}
	}
	// The body's bit stands for no cut, as for a crater that only lies across two shells.
	return max(pieces, 1)
}

// sendRims sends the faces and the skin round them. Cuts that meet on a triangle or in a crater are made together.
func (d *delivery) sendRims(shared [][]int32) {
	var groups []uint32
	join := func(pieces uint32) {
		groups = slices.DeleteFunc(groups, func(group uint32) bool {
			if group&pieces != 0 {
				pieces |= group
			}
			return group&pieces != 0
		})
		groups = append(groups, pieces)
	}
	for part, triangles := range shared {
		for _, triangle := range triangles {
			join(d.splitBy(d.list.body.meshes[part].Triangles[triangle]))
		}
	}
	for _, m := range d.craters {
		join(d.splitBy(m.Triangles...))
	}
	for _, group := range groups {
		d.sendGroup(group, shared)
	}
}

// selection is some triangles of a mesh.
type selection struct {
	mesh      *Mesh
	triangles []int32
}

func (d *delivery) sendGroup(group uint32, shared [][]int32) {
	var selections []selection
	for part, whole := range d.list.body.meshes {
		elsewhere := func(triangle int32) bool { return d.splitBy(whole.Triangles[triangle])&group == 0 }
		if own := slices.DeleteFunc(slices.Clone(shared[part]), elsewhere); len(own) > 0 {
			selections = append(selections, selection{whole, own})
		}
	}
	for _, m := range d.craters {
		if d.splitBy(m.Triangles...)&group != 0 {
			all := make([]int32, len(m.Triangles))
			for i := range all {
				all[i] = int32(i)
			}
			selections = append(selections, selection{m, all})
		}
	}
	key := fnv.Empty.Uint64(^d.edition)
	for _, s := range selections {
		key = key.Uint32(uint32(s.mesh.ID))
		for _, triangle := range s.triangles {
			key = key.Uint32(uint32(triangle)).Uint32(d.cuts.Sharers(int(s.mesh.Triangles[triangle])))
		}
	}
	if d.keep(key) {
		return
	}
	var patches []*patch
	for _, s := range selections {
		patches = append(patches, excerpt(s.mesh, s.triangles))
	}
	for index, cut := range d.cuts {
		faces := newFaceMaker(d.list, index, cut)
		patches = divide(patches, faces)
		if group>>faces.piece&1 != 0 {
			d.boneMM[index] = faces.boneMM
		}
	}
	d.sendPatches(patches, key)
}

// sendPatches makes one mesh for the skin of each piece and part, and one for its faces.
func (d *delivery) sendPatches(patches []*patch, key fnv.Hash) {
	for len(patches) > 0 {
		m, owner := d.list.addCrater(d.update), patches[0].piece
		m.Part, m.Face = patches[0].part, patches[0].face
		patches = slices.DeleteFunc(patches, func(p *patch) bool {
			alike := p.piece == owner && p.part == m.Part && p.face == m.Face
			if alike {
				p.appendTo(m, d.list.body.partOf)
			}
			return alike
		})
		d.finish(m, owner, key)
	}
}
