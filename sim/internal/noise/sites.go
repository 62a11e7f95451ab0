package noise

import (
	"math"

	"github.com/flaybench/flaybench/internal/kernel/exact"
)

// sites holds the two least squared distances seen so far, as bit patterns:
// those sort like the numbers, and integers compare without a branch.
type sites struct{ nearest, next uint32 }

func noSites() sites {
	const far = 0x42000000 // 32, beyond any neighbouring cell
	return sites{far, far}
}

func (s sites) with(squared float32) sites {
	bits := math.Float32bits(squared)
	return sites{min(s.nearest, bits), min(s.next, max(s.nearest, bits))}
}

func (s sites) distances() (nearest, next float32) {
	return exact.Sqrt(math.Float32frombits(s.nearest)), exact.Sqrt(math.Float32frombits(s.next))
}
