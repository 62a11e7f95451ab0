package main

import "github.com/flaybench/flaybench/sim/vec"

// triangleMesh has its points in millimetres.
type triangleMesh struct {
	points    []vec.Vec3
	triangles [][3]int32
}

// tetrahedra splits a cell, whose corners are numbered by their x, y and z
// bits. Unlike whole cells they have no ambiguous case, so the mesh is watertight.
var tetrahedra = [6][4]int{{0, 1, 3, 7}, {0, 3, 2, 7}, {0, 2, 6, 7}, {0, 6, 4, 7}, {0, 4, 5, 7}, {0, 5, 1, 7}}

// evenOrders lists the orders of a tetrahedron's corners that keep its handedness.
var evenOrders = [12][4]int{
	{0, 1, 2, 3}, {0, 2, 3, 1}, {0, 3, 1, 2}, {1, 0, 3, 2}, {1, 2, 0, 3}, {1, 3, 2, 0},
	{2, 0, 1, 3}, {2, 1, 3, 0}, {2, 3, 0, 1}, {3, 0, 2, 1}, {3, 1, 0, 2}, {3, 2, 1, 0},
}

type sample struct {
	index    int32
	point    vec.Vec3
	distance float32
}

type contourer struct {
	triangleMesh
	crossings map[[2]int32]int32
}

// contour meshes the solid that a vertical line through the middle of a box
// first meets, by spreading from cell to cell over its surface.
func contour(solid field, low, high vec.Vec3, cell float32) *triangleMesh {
	size := high.Sub(low).Div(cell)
	columns, rows, layers := int32(size.X)+2, int32(size.Y)+2, int32(size.Z)+2
	strides := [3]int32{1, columns, columns * rows}
	distances, queued := make([]float32, columns*rows*layers), make([]bool, columns*rows*layers)
	sampleAt := func(index int32) sample {
		point := low.Add(at(float32(index%columns), float32(index/columns%rows), float32(index/strides[2])).Scale(cell))
		if distances[index] == 0 {
			distances[index] = solid(point)
		}
		return sample{index, point, distances[index]}
	}
	first := columns/2 + (rows-1)*strides[1] + layers/2*strides[2]
	for sampleAt(first).distance >= 0 {
		first -= strides[1]
	}
	c := contourer{crossings: map[[2]int32]int32{}}
	queued[first] = true
	for queue := []int32{first}; len(queue) > 0; queue = queue[1:] {
		var corners [8]sample
		for i := range int32(len(corners)) {
			corners[i] = sampleAt(queue[0] + i&1*strides[0] + i>>1&1*strides[1] + i>>2*strides[2])
		}
		before := len(c.triangles)
		for _, t := range tetrahedra {
			c.cut([4]sample{corners[t[0]], corners[t[1]], corners[t[2]], corners[t[3]]})
		}
		for _, stride := range strides {
			for _, next := range [2]int32{queue[0] - stride, queue[0] + stride} {
				if len(c.triangles) > before && !queued[next] {
					queued[next], queue = true, append(queue, next)
				}
			}
		}
	}
	return &c.triangleMesh
}

// cut adds the piece of the surface that lies in a tetrahedron.
func (c *contourer) cut(corners [4]sample) {
	for _, order := range evenOrders {
		p, q, r, s := corners[order[0]], corners[order[1]], corners[order[2]], corners[order[3]]
		switch [4]bool{p.distance < 0, q.distance < 0, r.distance < 0, s.distance < 0} {
		case [4]bool{true, false, false, false}:
			c.triangles = append(c.triangles, [3]int32{c.cross(p, q), c.cross(p, r), c.cross(p, s)})
		case [4]bool{false, true, true, true}:
			c.triangles = append(c.triangles, [3]int32{c.cross(q, p), c.cross(s, p), c.cross(r, p)})
		case [4]bool{true, true, false, false}:
			pr, qs := c.cross(p, r), c.cross(q, s)
			c.triangles = append(c.triangles, [3]int32{pr, c.cross(p, s), qs}, [3]int32{pr, qs, c.cross(q, r)})
		default:
			continue
		}
		return
	}
}

// cross returns the point at which the surface crosses an edge of the grid.
func (c *contourer) cross(inside, outside sample) int32 {
	edge := [2]int32{inside.index, outside.index}
	index, known := c.crossings[edge]
	if !known {
		const clearance = 0.02 // from the grid's points, so that no triangle is without area
		t := inside.distance / (inside.distance - outside.distance)
		index = int32(len(c.points))
		c.points = append(c.points, inside.point.Lerp(outside.point, min(max(t, clearance), 1-clearance)))
		c.crossings[edge] = index
	}
	return index
}

// facing returns a triangle's normal, as long as twice its area.
func (s *triangleMesh) facing(t [3]int32) vec.Vec3 {
	return s.points[t[1]].Sub(s.points[t[0]]).Cross(s.points[t[2]].Sub(s.points[t[0]]))
}

// fans lists the triangles round each point.
func (s *triangleMesh) fans() [][]int32 {
	fans := make([][]int32, len(s.points))
	for i, t := range s.triangles {
		for _, point := range t {
			fans[point] = append(fans[point], int32(i))
		}
	}
	return fans
}

// normals takes each point's normal from the field, at the scale of the
// triangles round it, which shades more smoothly than the triangles' own.
func (s *triangleMesh) normals(solid field) []vec.Vec3 {
	normals := make([]vec.Vec3, len(s.points))
	for point, fan := range s.fans() {
		var sum vec.Vec3
		for _, triangle := range fan {
			sum = sum.Add(s.facing(s.triangles[triangle]))
		}
		normals[point] = solid.gradient(s.points[point], max(sqrt(sum.Len())/5, 1.2)).UnitOr(vec.Vec3{})
		if own := sum.UnitOr(at(0, 1, 0)); normals[point].Dot(own) < 0.8 {
			normals[point] = own // in a fold, the step reaches the opposite wall
		}
	}
	return normals
}

// A ruler lists the lines of a grid along one axis.
type ruler []float32

// newRuler takes a start, and then pairs of a cell's size and where such cells end.
func newRuler(start float32, spans ...[2]float32) ruler {
	r := ruler{start}
	for _, span := range spans {
		for r[len(r)-1] < span[1] {
			r = append(r, r[len(r)-1]+span[0])
		}
	}
	return r
}

func (r ruler) at(line float32) float32 {
	i := min(int(line), len(r)-2)
	return mix(r[i], r[i+1], line-float32(i))
}

// contourUnevenly is [contour] on a grid that is fine only where it needs to be.
func contourUnevenly(solid field, x, y, z ruler) *triangleMesh {
	place := func(line vec.Vec3) vec.Vec3 { return at(x.at(line.X), y.at(line.Y), z.at(line.Z)) }
	size := at(float32(len(x)), float32(len(y)), float32(len(z)))
	m := contour(func(line vec.Vec3) float32 { return solid(place(line)) }, vec.Vec3{}, size, 1)
	for i, line := range m.points {
		m.points[i] = place(line)
	}
	return m
}
