package draw

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/flaybench/flaybench/sim/internal/fnv"
	"github.com/flaybench/flaybench/sim/internal/sever"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// severed draws what cuts have touched. It takes over those triangles from the
// body and from the craters, and sends them as stumps, pieces and faces.
type severed struct {
	cuts sever.Cuts
	// hidden lists the triangles that aren't wholly the body's.
	hidden []Span
	// craters holds those that cuts run through, uncut.
	craters []*Mesh
	// boneMM holds the radius of the thickest bone in each cut.
	boneMM [sever.MaxPieces]float32
	sent   []sentMesh
	// edition is in every key, so that counting it up makes all meshes anew.
	edition uint64
}

// sentMesh has as its key a hash of what it was made from.
type sentMesh struct {
	id, bytes int
	key       fnv.Hash
}

func (s *severed) bytes() (sum int) {
	for _, sent := range s.sent {
		sum += sent.bytes
	}
	return sum
}

// follow reports whether the actor has other cuts than were drawn, and has the craters that they touch carved again.
func (s *severed) follow(u *Update, l *List, pieces []sever.Piece) bool {
	same := func(cut *sever.Cut, piece sever.Piece) bool { return cut == piece.Cut }
	if len(pieces) < len(s.cuts) || !slices.EqualFunc(s.cuts, pieces[:len(s.cuts)], same) {
		l.craters.forget(u)
		s.cuts, s.edition = s.cuts[:0], s.edition+1
	} else if len(pieces) == len(s.cuts) {
		return false
	}
	for _, piece := range pieces[len(s.cuts):] {
		s.cuts = append(s.cuts, piece.Cut)
		l.craters.redo(func(triangle int) bool { return piece.Cut.Side(triangle) != sever.Stays })
	}
	s.hidden = s.hidden[:0]
	for triangle := 0; len(s.cuts) > 0 && triangle < len(l.body.partOf); triangle++ {
		if s.cuts.Sharers(triangle) != 1 {
			s.hidden = joinSpans(s.hidden, Span{triangle, 1})
		}
	}
	return true
}

// joinSpans appends one that begins no earlier than the last.
func joinSpans(spans []Span, next Span) []Span {
	if last := len(spans) - 1; last >= 0 && next.First <= spans[last].First+spans[last].Count {
		spans[last].Count = max(spans[last].Count, next.First+next.Count-spans[last].First)
		return spans
	}
	return append(spans, next)
}

// hide adds its triangles to a sorted list.
func (s *severed) hide(hidden []Span) []Span {
	if len(s.hidden) == 0 {
		return hidden
	}
	hidden = append(hidden, s.hidden...)
	slices.SortFunc(hidden, func(a, b Span) int { return a.First - b.First })
	joined := hidden[:0]
	for _, span := range hidden {
		joined = joinSpans(joined, span)
	}
	return joined
}

func (s *severed) update(u *Update, l *List, pieces []sever.Piece) {
	if len(s.cuts)+len(s.craters)+len(s.sent) == 0 {
		return
	}
	for i := range pieces {
		u.Pieces = append(u.Pieces, pieces[i].Transform)
	}
	s.takeCraters(u, l, pieces)
	if !l.craters.changed {
		return
	}
	d := delivery{severed: s, update: u, list: l, pieces: pieces, old: s.sent}
	s.sent = nil
	d.sendRims(d.sendSkins())
	for _, sent := range d.old {
		u.Removed = append(u.Removed, sent.id)
	}
}

// soleOwner returns the owner that a set of sharers has, or false if there are several.
func soleOwner(sharers uint32) (int, bool) {
	return bits.TrailingZeros32(sharers), sharers&(sharers-1) == 0
}

// takeCraters keeps from an update the craters that a cut runs through, and fixes others to their pieces.
func (s *severed) takeCraters(u *Update, l *List, pieces []sever.Piece) {
	u.Removed = slices.DeleteFunc(u.Removed, func(id int) bool {
		at := slices.IndexFunc(s.craters, func(m *Mesh) bool { return m.ID == id })
		if at >= 0 {
			s.craters = slices.Delete(s.craters, at, at+1)
		}
		return at >= 0
	})
	u.Meshes = slices.DeleteFunc(u.Meshes, func(m *Mesh) bool {
		if m.Kind != Crater {
			return false
		}
		var sharers uint32
		for _, triangle := range m.Triangles {
			sharers |= s.cuts.Sharers(int(triangle))
		}
		owner, sole := soleOwner(sharers)
		if !sole {
			s.craters = append(s.craters, m.Clone())
		} else if sharers > 1 {
			m.fixTo(owner, l.body.model, pieces)
		}
		return !sole
	})
	// Faces are made from them in this order, which must not depend on when each was carved.
	slices.SortFunc(s.craters, func(a, b *Mesh) int { return cmp.Compare(a.Triangles[0], b.Triangles[0]) })
}

// copyOf fills an empty mesh with some triangles of a [Body].
func (m *Mesh) copyOf(whole *Mesh, triangles []int32) {
	var used []uint32
	m.Indices, used = renumber(m.Indices, whole, triangles)
	m.Part, m.Triangles = whole.Part, gather(m.Triangles, whole.Triangles, triangles)
	m.Positions, m.Normals = gather(m.Positions, whole.Positions, used), gather(m.Normals, whole.Normals, used)
	m.RestPositions, m.RestNormals = gather(m.RestPositions, whole.RestPositions, used), gather(m.RestNormals, whole.RestNormals, used)
	m.Influences, m.UVs = gather(m.Influences, whole.Influences, used), gather(m.UVs, whole.UVs, used)
	m.Sources = gather(m.Sources, whole.Sources, used)
}

// fixTo skins a mesh once and for all, in the pose of a piece, by its number.
func (m *Mesh) fixTo(piece int, model *mesh.Mesh, pieces []sever.Piece) {
	geometry, pose := model.Geometry(), pieces[piece-1].Pose
	for index, weight := range pose.MorphWeights {
		if weight != 0 {
			m.morph(m.Positions, &geometry, &geometry.Morphs[index], weight)
		}
	}
	binds := posedBinds(&geometry, pose)
	var b, cofactors vec.Affine
	for vertex, normal := range m.Normals {
		if vertex == 0 || m.Influences[vertex] != m.Influences[vertex-1] {
			b = blendBinds(binds, &m.Influences[vertex])
			cofactors = vec.Affine{X: b.Y.Cross(b.Z), Y: b.Z.Cross(b.X), Z: b.X.Cross(b.Y)}
		}
		m.Positions[vertex] = b.Point(m.Positions[vertex])
		m.Normals[vertex] = cofactors.Direction(normal).Scale(1 - 2*flag(b.X.Dot(cofactors.X) < 0)).UnitOr(normal)
	}
	m.OnPiece, m.Piece = true, piece-1
	m.Influences = m.Influences[:0]
}
