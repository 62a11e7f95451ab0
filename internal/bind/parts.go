package bind

import (
	"slices"

	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
)

// FindParts lists the parts that match a pattern.
func FindParts(m *model.Model, pattern string) (found []int32) {
	for i, part := range m.Mesh.Parts() {
		if part.Matches(pattern) {
			found = append(found, int32(i))
		}
	}
	return found
}

// WithParts returns a model with other kinds or, if it was made from arrays, divided anew.
func WithParts(m *model.Model, parts []mesh.Part) *model.Model {
	geometry := m.Mesh.Geometry()
	sameRun := func(a, b mesh.Part) bool { return a.FirstTriangle == b.FirstTriangle && a.Triangles == b.Triangles }
	switch {
	case slices.EqualFunc(parts, geometry.Parts, sameRun):
		for i, own := range geometry.Parts {
			own.Kind = parts[i].Kind
			parts[i] = own
		}
	case len(m.Parts) > 0:
		Fail(BadArgument, "a model from a file keeps its %d parts: change only the kinds that flay_model_parts gives", len(m.Parts))
	}
	geometry.Parts = parts
	body, err := mesh.New(geometry)
	Check(BadArgument, err)
	changed := *m
	changed.Mesh = body
	return &changed
}
