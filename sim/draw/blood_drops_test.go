package draw

import (
	"testing"

	"github.com/flaybench/flaybench/sim/internal/liquid"
	"github.com/flaybench/flaybench/sim/vec"
)

func TestTheHeadOfADropIsRound(t *testing.T) {
	const mostStray = 0.0005
	for _, drop := range []liquid.Drop{{Radius: 0.001}, {Radius: 0.0019}, {Radius: 0.0029}, {Radius: 0.0035}, {Radius: 0.004, OnSkin: true}} {
		drop.Tail = vec.Vec3{Y: 0.01}
		var m Mesh
		m.addDrop(&drop)
		for i := 0; i < len(m.Indices); i += 3 {
			a, b, c := m.Positions[m.Indices[i]], m.Positions[m.Indices[i+1]], m.Positions[m.Indices[i+2]]
			if b.Sub(a).Cross(c.Sub(a)).Dot(m.Normals[m.Indices[i]]) <= 0 {
				t.Fatalf("%+v has a triangle that faces inwards", drop)
			}
			for _, middle := range []vec.Vec3{a.Lerp(b, 0.5), b.Lerp(c, 0.5), c.Lerp(a, 0.5)} {
				if stray := drop.Radius - middle.Len(); middle.Y <= 0 && stray > mostStray {
					t.Fatalf("%+v has an edge %g mm within its ball", drop, 1000*stray)
				}
			}
		}
	}
}
