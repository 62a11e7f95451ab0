package garment

import "github.com/flaybench/flaybench/sim/mesh"

// Scanner is [Outfit.Texel] for many texels in a row, which mostly share a triangle.
// It must not outlast a change of any part's kind.
type Scanner struct {
	outfit *Outfit
	// even is a triangle that is all of one stuff, or −1, which stands for unused texels.
	even  int
	stuff Stuff
	// The rest is of the last part that had no mask. Only a garment has lined.
	first, triangles int
	kind             mesh.Kind
	lined            []bool
}

// Scan takes nil for a body without garments.
func (o *Outfit) Scan() Scanner {
	if o == nil || o.Bare() {
		return Scanner{}
	}
	return Scanner{outfit: o, even: -1}
}

// Texel returns what a texel of the atlas is made of.
func (s *Scanner) Texel(index int) Stuff {
	if s.outfit == nil || s.outfit.atlas.Triangle(index) == s.even {
		return s.stuff
	}
	return s.lookUp(index)
}

func (s *Scanner) lookUp(index int) Stuff {
	o := s.outfit
	triangle := o.atlas.Triangle(index)
	if triangle < 0 {
		s.even, s.stuff = triangle, Stuff{}
		return s.stuff
	}
	if uint(triangle-s.first) >= uint(s.triangles) {
		part := o.part(triangle)
		if part.Mask != nil {
			return o.Texel(index)
		}
		s.first, s.triangles, s.lined = part.FirstTriangle, part.Triangles, nil
		s.kind = o.At(triangle, [3]float32{}).Kind
		if s.kind == mesh.Cloth || s.kind == mesh.Armor {
			s.lined = o.lined[o.parts[triangle]]()
		}
	}
	s.even, s.stuff = triangle, Stuff{s.kind, s.lined != nil && !s.lined[triangle-s.first]}
	return s.stuff
}
