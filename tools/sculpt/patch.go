package main

import (
	"math"

	"github.com/flaybench/flaybench/sim/vec"
)

// Thin and regular things are grids of points, which keep cleaner edges than a contour does.

// patch joins rows of equal length into a surface that faces away from a point.
// Points that coincide become one, which closes rings and poles.
func patch(rows [][]vec.Vec3, inside vec.Vec3) shell {
	m, indices := &triangleMesh{}, map[[3]int32]int32{}
	index := func(row, column int) int32 {
		p := rows[row][column]
		key := [3]int32{round(p.X * 20), round(p.Y * 20), round(p.Z * 20)}
		if _, known := indices[key]; !known {
			indices[key], m.points = int32(len(m.points)), append(m.points, p)
		}
		return indices[key]
	}
	var volume float32
	for row := range len(rows) - 1 {
		for column := range len(rows[0]) - 1 {
			a, b, c, d := index(row, column), index(row, column+1), index(row+1, column+1), index(row+1, column)
			for _, t := range [][3]int32{{a, b, c}, {a, c, d}} {
				if !collapsed(t) {
					m.triangles = append(m.triangles, t)
					volume += m.facing(t).Dot(m.points[a].Sub(inside))
				}
			}
		}
	}
	if volume < 0 {
		m.turnOver()
	}
	normals := make([]vec.Vec3, len(m.points))
	for point, fan := range m.fans() {
		var sum vec.Vec3
		for _, triangle := range fan {
			sum = sum.Add(m.facing(m.triangles[triangle]))
		}
		normals[point] = sum.UnitOr(at(0, 1, 0))
	}
	return shell{triangleMesh: m, normals: normals}
}

func round(x float32) int32 { return int32(math.Round(float64(x))) }

// sinCos takes an angle in whole turns.
func sinCos(turns float32) (sin, cos float32) {
	s, c := math.Sincos(2 * math.Pi * float64(turns))
	return float32(s), float32(c)
}

// ring is a closed row that starts at +Z and turns towards +X.
func ring(sides int, point func(sin, cos float32) vec.Vec3) (row []vec.Vec3) {
	for side := range sides + 1 {
		row = append(row, point(sinCos(float32(side%sides)/float32(sides))))
	}
	return row
}

// lathe turns a profile of radii and heights about Y.
func lathe(sides int, profile ...xy) shell {
	var rows [][]vec.Vec3
	for _, p := range profile {
		rows = append(rows, ring(sides, func(sin, cos float32) vec.Vec3 { return at(p[0]*sin, p[1], p[0]*cos) }))
	}
	return patch(rows, at(0, min(profile[0][1], profile[len(profile)-1][1]), 0))
}

// standing is the place of something made along Y, when it stands on a surface.
func standing(on, normal vec.Vec3) vec.Affine {
	across, _ := normal.Frame()
	return vec.Affine{X: across, Y: normal, Z: across.Cross(normal), Origin: on}
}

// wire is a round bar along a path in the XY plane. The path's first and last points only steer its ends.
func wire(radius float32, path ...xy) shell {
	var rows [][]vec.Vec3
	for i := 1; i < len(path)-1; i++ {
		middle := at(path[i][0], path[i][1], 0)
		across := at(path[i-1][1]-path[i+1][1], path[i+1][0]-path[i-1][0], 0).UnitOr(vec.Vec3{})
		rows = append(rows, ring(6, func(sin, cos float32) vec.Vec3 {
			return middle.Add(across.Scale(radius * sin)).Add(at(0, 0, radius*cos))
		}))
	}
	return patch(rows, at(path[1][0], path[1][1], 0))
}

// through follows a Catmull-Rom spline, from 0 at its first point to 1 at its last.
func through(points []vec.Vec3, t float32) vec.Vec3 {
	last := len(points) - 1
	i := min(int(t*float32(last)), last-1)
	a, b, c, d := points[max(i-1, 0)], points[i], points[i+1], points[min(i+2, last)]
	t = t*float32(last) - float32(i)
	axis := func(a, b, c, d float32) float32 { return hermite(b, c, (c-a)/2, (d-b)/2, t) }
	return at(axis(a.X, b.X, c.X, d.X), axis(a.Y, b.Y, c.Y, d.Y), axis(a.Z, b.Z, c.Z, d.Z))
}
