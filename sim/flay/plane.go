package flay

// value is what a plane holds for each texel. A nil plane reads as all zeros.
type value interface{ ~uint8 | ~uint16 | ~uint32 }

func valueAt[T value](plane []T, index int) T {
	if plane == nil {
		return 0
	}
	return plane[index]
}

// allocated returns a plane that can be written to.
func allocated[T value](plane []T, size int) []T {
	if plane == nil {
		return make([]T, size*size)
	}
	return plane
}

// raise sets a texel to level unless it is higher already.
func (c *Canvas) raise(plane []uint8, index int, level uint8) {
	if level > plane[index] {
		plane[index] = level
		c.tiles.touch(index)
	}
}
