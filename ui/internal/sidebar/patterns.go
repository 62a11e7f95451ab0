package sidebar

import (
	"cmp"
	"maps"

	"github.com/flaybench/flaybench/sim/mesh"
)

// ownPatterns lists the patterns that mean a part and no other that could be
// told from it, the plainest first.
func (s *parts) ownPatterns(index int) []string {
	all := s.guessed.Parts()
	part := all[index]
	full := part.Node + "/" + part.Material
	for i := range all {
		if all[i].Matches(part.Node) && (all[i].Node != part.Node || all[i].Material != part.Material) {
			return []string{full}
		}
	}
	return []string{part.Node, full}
}

func (s *parts) ownKind(index int) (kind mesh.Kind, set bool) {
	if len(s.script.Target.Parts) == 0 {
		return kind, false
	}
	for _, pattern := range s.ownPatterns(index) {
		if given, ok := s.script.Target.Parts[pattern]; ok {
			kind, set = given, true
		}
	}
	return kind, set
}

func (s *parts) withoutOwn(index int) map[string]mesh.Kind {
	patterns := map[string]mesh.Kind{}
	maps.Copy(patterns, s.script.Target.Parts)
	for _, own := range s.ownPatterns(index) {
		delete(patterns, own)
	}
	return patterns
}

// automaticKind is what a part gets from the file and from patterns that are not its own.
func (s *parts) automaticKind(index int) mesh.Kind {
	body, _ := s.guessed.WithKinds(s.withoutOwn(index))
	return cmp.Or(body, s.guessed).Parts()[index].Kind
}

// patternFor returns the plainest pattern that wins a kind for a part against the script's others.
func (s *parts) patternFor(index int, kind mesh.Kind) string {
	own := s.ownPatterns(index)
	patterns := s.withoutOwn(index)
	patterns[own[0]] = kind
	body, err := s.guessed.WithKinds(patterns)
	if err == nil && body.Parts()[index].Kind == kind {
		return own[0]
	}
	return own[len(own)-1]
}
