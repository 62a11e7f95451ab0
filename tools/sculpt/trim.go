package main

import "slices"

// trim cuts away what lies inside a solid.
func (s *triangleMesh) trim(hidden field) {
	crossings := map[[2]int32]int32{}
	crossing := func(kept, lost int32) int32 {
		edge := [2]int32{kept, lost}
		if _, known := crossings[edge]; !known {
			// Stepping from a little way along leaves no triangle without area.
			t := float32(0.1)
			for t < 0.9 && hidden(s.points[kept].Lerp(s.points[lost], t)) >= 0 {
				t += 0.02
			}
			crossings[edge] = int32(len(s.points))
			s.points = append(s.points, s.points[kept].Lerp(s.points[lost], t))
		}
		return crossings[edge]
	}
	var triangles [][3]int32
	for _, t := range s.triangles {
		var outline []int32
		for i, a := range t {
			b := t[(i+1)%3]
			switch keepA, keepB := hidden(s.points[a]) >= 0, hidden(s.points[b]) >= 0; {
			case keepA && keepB:
				outline = append(outline, a)
			case keepA:
				outline = append(outline, a, crossing(a, b))
			case keepB:
				outline = append(outline, crossing(b, a))
			}
		}
		for i := 2; i < len(outline); i++ {
			triangles = append(triangles, [3]int32{outline[0], outline[i-1], outline[i]})
		}
	}
	s.triangles = triangles
	s.dropUnusedPoints()
}

func (s *triangleMesh) turnOver() {
	for i := range s.triangles {
		slices.Reverse(s.triangles[i][:])
	}
}
