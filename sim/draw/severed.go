package draw

import (
	"slices"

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
	// craters holds those on them, uncut.
	craters []*Mesh
	// boneMM holds the radius of the thickest bone in each cut.
	boneMM [sever.MaxPieces]float32
	stale  bool
	ids    Span
	bytes  int
}

// follow reports whether the actor has other cuts than were drawn.
func (s *severed) follow(pieces []sever.Piece, model *mesh.Mesh) bool {
	if slices.EqualFunc(s.cuts, pieces, func(cut *sever.Cut, piece sever.Piece) bool { return cut == piece.Cut }) {
		return false
	}
	s.cuts, s.hidden, s.stale = s.cuts[:0], s.hidden[:0], true
	for i := range pieces {
		s.cuts = append(s.cuts, pieces[i].Cut)
	}
	for triangle := range model.TriangleCount() {
		if s.touches(int32(triangle)) {
			s.hidden = joinSpans(s.hidden, Span{triangle, 1})
		}
	}
	return true
}

func (s *severed) touches(triangle int32) bool { return s.cuts.Sharers(int(triangle)) != 1 }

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
	if len(s.cuts) == 0 && !s.stale {
		return
	}
	for i := range pieces {
		u.Pieces = append(u.Pieces, pieces[i].Transform)
	}
	s.takeCraters(u)
	if !s.stale {
		return
	}
	for id := range s.ids.Count {
		u.Removed = append(u.Removed, s.ids.First+id)
	}
	meshes := append(s.uncarved(l), s.craters...)
	for index := range s.cuts {
		faces := newFaceMaker(l, index, s.cuts[index])
		meshes = divide(meshes, faces)
		s.boneMM[index] = faces.boneMM
	}
	l.craters.lastID = max(l.craters.lastID, firstPartID+len(l.body.meshes))
	s.stale, s.ids, s.bytes = false, Span{l.craters.lastID + 1, len(meshes)}, 0
	for _, m := range meshes {
		sent := *m
		l.craters.lastID++
		sent.ID = l.craters.lastID
		if sent.Piece > 0 {
			sent.freeze(l.body.model, pieces[sent.Piece-1].Pose)
		}
		u.Meshes, s.bytes = append(u.Meshes, &sent), s.bytes+sent.Bytes()
	}
}

// takeCraters keeps from an update the craters that a cut touches.
func (s *severed) takeCraters(u *Update) {
	u.Removed = slices.DeleteFunc(u.Removed, func(id int) bool {
		at := slices.IndexFunc(s.craters, func(m *Mesh) bool { return m.ID == id })
		if at >= 0 {
			s.craters, s.stale = slices.Delete(s.craters, at, at+1), true
		}
		return at >= 0
	})
	u.Meshes = slices.DeleteFunc(u.Meshes, func(m *Mesh) bool {
		taken := m.Kind == Crater && slices.ContainsFunc(m.Triangles, s.touches)
		if taken {
			s.craters, s.stale = append(s.craters, m.Clone()), true
		}
		return taken
	})
}

// uncarved returns, for each part, its touched triangles that no crater replaces.
func (s *severed) uncarved(l *List) (meshes []*Mesh) {
	carved := make([]bool, len(l.body.partOf))
	for _, c := range l.craters.all {
		for _, span := range c.triangles {
			for i := range span.Count {
				carved[span.First+i] = true
			}
		}
	}
	for part, whole := range l.body.meshes {
		var taken []int
		for triangle, source := range whole.Triangles {
			if l.parts[part] != notDrawn && !carved[source] && s.touches(source) {
				taken = append(taken, triangle)
			}
		}
		if len(taken) == 0 {
			continue
		}
		own := newExcerpt(whole, 0)
		own.reserve(len(taken))
		for _, triangle := range taken {
			own.copyTriangle(triangle)
		}
		meshes = append(meshes, own.Mesh)
	}
	return meshes
}

// freeze skins a mesh once and for all. It writes to none of its arrays.
func (m *Mesh) freeze(model *mesh.Mesh, pose mesh.Pose) {
	geometry := model.Geometry()
	binds, normals := posedBinds(&geometry, pose), make([]vec.Vec3, len(m.Normals))
	for vertex, normal := range m.Normals {
		b := blendBinds(binds, &m.Influences[vertex])
		cofactors := vec.Affine{X: b.Y.Cross(b.Z), Y: b.Z.Cross(b.X), Z: b.X.Cross(b.Y)}
		normals[vertex] = cofactors.Direction(normal).Scale(1 - 2*flag(b.X.Dot(cofactors.X) < 0)).UnitOr(normal)
	}
	m.Positions, m.Normals, m.Influences = m.Skin(nil, model, pose), normals, nil
}
