package viscera

import (
	"math/bits"
	"slices"

	"github.com/flaybench/flaybench/sim/internal/fnv"
	"github.com/flaybench/flaybench/sim/vec"
)

// MaxSceneStrands is the most strands that a scene holds. Further ones are
// not made.
const MaxSceneStrands = 4096

// Scene is a set of strands that share a ground and can touch one another:
// usually the guts of one character.
type Scene struct {
	settings Settings
	rules    rules
	strands  []Strand
	body     body
	hand     hand
	tears    []Tear

	ground     Ground
	teleported bool // ever

	stillTicks int // in a row, up to ticksToSleep

	// Scratch space, which holds nothing from one tick to the next.
	workspace workspace
	contacts  []contacts // one for each origin
}

// Tear is a link or a segment giving way.
type Tear struct {
	Strand   int
	Link     bool // Index counts links, not segments
	Index    int
	Position vec.Vec3 // the link's node, or the middle of the segment
}

// Stats sums up a scene.
type Stats struct {
	Strands, Links          int
	LinksTorn, SegmentsTorn int
	GreatestStrain          float32 // among whole links
}

// NewScene returns a scene with no strands.
func NewScene(settings Settings) *Scene {
	return &Scene{settings: settings, rules: newRules(settings)}
}

// Settings returns the settings as they were given.
func (s *Scene) Settings() Settings { return s.settings }

// SetSettings applies from the next step. Living strands keep their length,
// radius and links.
func (s *Scene) SetSettings(settings Settings) {
	s.settings = settings
	changed := newRules(settings)
	if changed != s.rules {
		s.rules = changed
		s.wake()
	}
}

// Len returns the number of strands.
func (s *Scene) Len() int { return len(s.strands) }

// Strand returns strand i, or nil if there is none. The result is valid until
// strands are added, cleared or restored.
func (s *Scene) Strand(i int) *Strand {
	if i < 0 || i >= len(s.strands) {
		return nil
	}
	return &s.strands[i]
}

// Clear removes every strand.
func (s *Scene) Clear() {
	s.strands, s.tears = s.strands[:0], s.tears[:0]
	s.Release()
	s.wake()
}

// Tears returns what tore in the last step or was cut just before it.
// The next step overwrites the list.
func (s *Scene) Tears() []Tear { return s.tears }

// Stats counts strands, links and tears.
func (s *Scene) Stats() Stats {
	stats := Stats{Strands: len(s.strands)}
	for i := range s.strands {
		strand := &s.strands[i]
		stats.Links += len(strand.links)
		stats.SegmentsTorn += bits.OnesCount32(strand.torn)
		for k := range strand.links {
			if l := &strand.links[k]; l.torn {
				stats.LinksTorn++
			} else {
				stats.GreatestStrain = max(stats.GreatestStrain, strand.strain(l))
			}
		}
	}
	return stats
}

// Digest returns FNV-1a over the strands' digests, so it covers positions
// only. [Scene.StateDigest] covers the rest.
func (s *Scene) Digest() uint64 {
	hash := fnv.Empty
	for i := range s.strands {
		hash = hash.Uint64(s.strands[i].Digest())
	}
	return uint64(hash)
}

// grow returns a further strand for the caller to fill in, or nil if the
// scene is full. It may hold the remains of a cleared one.
func (s *Scene) grow() *Strand {
	count := len(s.strands)
	if count == MaxSceneStrands {
		return nil
	}
	s.strands = slices.Grow(s.strands, 1)[:count+1]
	s.wake()
	return &s.strands[count]
}

// listTears appends the tears that have not been announced yet.
func (s *Strand) listTears(tears []Tear, index int) []Tear {
	for i := range s.links {
		if l := &s.links[i]; l.torn && !l.announced {
			l.announced = true
			tears = append(tears, Tear{index, true, i, s.toWorld(s.nodes[min(l.node, s.segments)])})
		}
	}
	for fresh := s.torn &^ s.announced; fresh != 0; fresh &= fresh - 1 {
		i := bits.TrailingZeros32(fresh)
		tears = append(tears, Tear{index, false, i, s.toWorld(s.nodes[i].Lerp(s.nodes[i+1], 0.5))})
	}
	s.announced = s.torn
	return tears
}
