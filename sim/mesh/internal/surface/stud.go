package surface

// largestStud is the share of a shell's area that a button or a rivet on it may have.
const largestStud = 0.002

// Mount returns, for a triangle of a stud, a triangle of the far larger shell
// that the stud sits on.
func (s *Surface) Mount(triangle int) (mount int32, ok bool) {
	if len(s.mounts) == 0 {
		return 0, false
	}
	mount, ok = s.mounts[s.Shells[triangle]]
	return mount, ok
}

func (s *Surface) findMounts() {
	areas := make([]float64, len(s.Areas)) // by shell
	for triangle, area := range s.Areas {
		areas[s.Shells[triangle]] += float64(area)
	}
	s.mounts = map[int32]int32{}
	for triangle, shell := range s.Shells {
		for _, seam := range s.Seams(triangle) {
			known, found := s.mounts[shell]
			isStud := areas[shell] < float64(largestStud*areas[s.Shells[seam.Triangle]])
			if isStud && (!found || s.Areas[seam.Triangle] > s.Areas[known]) {
				s.mounts[shell] = seam.Triangle
			}
		}
	}
}
