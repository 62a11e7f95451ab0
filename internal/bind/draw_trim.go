package bind

import (
	"slices"

	"github.com/flaybench/flaybench/sim/draw"
)

// listTrims gives new indices to the body's meshes in which other triangles are hidden than before.
func (d *drawing) listTrims(u *Update) {
	u.Trims, u.indices, u.HiddenChanged = u.Trims[:0], u.indices[:0], u.list.HiddenChanged
	if u.HiddenChanged {
		for _, body := range d.bodies {
			hidden := spansOn(body, u.list.Hidden)
			if !slices.Equal(hidden, spansOn(body, d.hidden)) {
				u.trim(body, hidden)
			}
		}
		d.hidden = append(d.hidden[:0], u.list.Hidden...)
	}
	u.Hidden = d.hidden
}

// spansOn returns the run of spans from the first that reaches a mesh to the last.
func spansOn(body *draw.Mesh, spans []draw.Span) []draw.Span {
	first, last := int(body.Triangles[0]), int(body.Triangles[len(body.Triangles)-1])
	for len(spans) > 0 && spans[0].First+spans[0].Count <= first {
		spans = spans[1:]
	}
	for len(spans) > 0 && spans[len(spans)-1].First > last {
		spans = spans[:len(spans)-1]
	}
	return spans
}

func (u *Update) trim(body *draw.Mesh, hidden []draw.Span) {
	start := len(u.indices)
	for i, triangle := range body.Triangles {
		for len(hidden) > 0 && hidden[0].First+hidden[0].Count <= int(triangle) {
			hidden = hidden[1:]
		}
		if len(hidden) == 0 || int(triangle) < hidden[0].First {
			u.indices = append(u.indices, body.Indices[3*i:][:3]...)
		}
	}
	u.Trims = append(u.Trims, Trim{body.ID, u.indices[start:]})
}
