package main

import (
	"slices"

	"github.com/flaybench/flaybench/sim/vec"
)

// A part is a node of the file. Unless it can be weighed, it hangs rigidly from a joint.
type part struct {
	name   string
	pieces []piece
	weigh  func(*triangleMesh) []influence
	joint  int
}

// skinned weighs by place alone, so that clothes move as the body under them does.
func skinned(name string, blurs int, pieces ...piece) part {
	body := newFigure()
	return part{name: name, pieces: pieces, weigh: func(m *triangleMesh) []influence { return body.weigh(m, blurs) }}
}

// A piece is all that a part has of one material.
type piece struct {
	material
	shells []shell
}

// A shell is a mesh with what is known of its look. All but the mesh and its normals may be nil.
type shell struct {
	*triangleMesh
	normals []vec.Vec3
	// uvs has three for each triangle.
	uvs []vec.Vec2
	// solid is the shape that the triangles approximate, and relief the height of finer detail on it.
	solid, relief field
	// paint is baked into textures, and tint, in sRGB, into the vertices.
	paint func(p vec.Vec3) finish
	tint  func(p vec.Vec3) vec.Vec3
	// magnify gives some places more than their share of texels. It takes few values, as each step is a seam.
	magnify field
}

// sculpted reduces a solid's contour to a number of triangles, and cuts away what lies inside hidden.
func sculpted(m *triangleMesh, solid field, triangles int, importance, hidden field) shell {
	m.simplify(triangles, func(p vec.Vec3) float64 { return float64(importance(p)) })
	m.trim(hidden)
	return shell{triangleMesh: m, normals: m.normals(solid), solid: solid}
}

// constant is the same everywhere.
func constant(value float32) field { return func(vec.Vec3) float32 { return value } }

// moved returns a shell in another place, with its look carried along.
func (s shell) moved(to vec.Affine) shell {
	from, _ := to.Inverse()
	out := shell{triangleMesh: &triangleMesh{triangles: slices.Clone(s.triangles)}, uvs: slices.Clone(s.uvs)}
	for i, p := range s.points {
		out.points, out.normals = append(out.points, to.Point(p)), append(out.normals, to.Direction(s.normals[i]))
	}
	if to.Determinant() < 0 {
		out.turnOver()
		for corners := range slices.Chunk(out.uvs, 3) {
			slices.Reverse(corners)
		}
	}
	out.solid, out.relief = carried(s.solid, from), carried(s.relief, from)
	out.paint, out.tint = carried(s.paint, from), carried(s.tint, from)
	return out
}

func carried[T any](f func(vec.Vec3) T, from vec.Affine) func(vec.Vec3) T {
	if f == nil {
		return nil
	}
	return func(p vec.Vec3) T { return f(from.Point(p)) }
}

var leftToRight = vec.Compose(vec.Vec3{}, vec.Quat{W: 1}, at(-1, 1, 1))

type vertex struct {
	point int32
	uv    vec.Vec2
}

// vertices splits the points along the seams of the UVs. Corners has three indices for each triangle.
func (s shell) vertices() (vertices []vertex, corners []int) {
	indices := map[vertex]int{}
	for i, t := range s.triangles {
		for corner, point := range t {
			v := vertex{point: point}
			if s.uvs != nil {
				v.uv = s.uvs[3*i+corner]
			}
			if _, known := indices[v]; !known {
				indices[v], vertices = len(vertices), append(vertices, v)
			}
			corners = append(corners, indices[v])
		}
	}
	return vertices, corners
}
