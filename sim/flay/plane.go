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
