package garment

import "github.com/flaybench/flaybench/sim/mesh"

// Scanner is [Outfit.Texel] for many texels. It must not outlast a change of any part's kind.
type Scanner struct {
	stuffs []Material
	// outfit is set only if some part has another kind than in the model, for which stuffs was listed.
	outfit *Outfit
}

// Scan takes nil for a body without garments.
func (o *Outfit) Scan() Scanner {
	if o == nil {
		return Scanner{}
	}
	for index, part := range o.mesh.Parts() {
		if kind := o.liveKind(index); kind.Woundable() && kind != part.Kind {
			return Scanner{outfit: o}
		}
	}
	return Scanner{stuffs: o.stuffs}
}

// Texel returns what a texel of the atlas is made of.
func (s *Scanner) Texel(index int) Material {
	if index < len(s.stuffs) {
		return s.stuffs[index]
	}
	return s.lookUp(index)
}

func (s *Scanner) lookUp(index int) Material {
	if s.outfit == nil {
		return Material{}
	}
	return s.outfit.Texel(index)
}

// listStuffs leaves the list empty for a bare body.
func (f *fit) listStuffs() {
	own := Outfit{f, func(part int) mesh.Kind { return f.mesh.Parts()[part].Kind }}
	if own.Bare() {
		return
	}
	f.stuffs = make([]Material, f.atlas.Size()*f.atlas.Size())
	for index := range f.stuffs {
		f.stuffs[index] = own.Texel(index)
	}
}
