package garment

// Scanner is [Outfit.Texel] for many texels in a row, which mostly share a triangle.
// It must not outlast a change of any part's kind.
type Scanner struct {
	outfit *Outfit
	// even is a triangle that is all of one stuff, or −1, which stands for unused texels.
	even  int
	stuff Stuff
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
	triangle, stuff := s.outfit.atlas.Triangle(index), s.outfit.Texel(index)
	if triangle < 0 || s.outfit.part(triangle).Mask == nil {
		s.even, s.stuff = triangle, stuff
	}
	return stuff
}
