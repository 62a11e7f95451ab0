package sim

import "github.com/flaybench/flaybench/sim/mesh"

// kindsVersion is the first atlas version in which parts have kinds.
const kindsVersion = 2

// PartKind returns the present kind of one of the [mesh.Mesh.Parts] of a
// character. Under atlas version 1 all is flesh, and so is a part that it lacks.
func (a *Actor) PartKind(part int) mesh.Kind {
	c := a.character
	if c == nil || a.preset.Character.AtlasVersion < kindsVersion || part < 0 || part >= len(c.mesh.Parts()) {
		return mesh.Flesh
	}
	return c.mesh.Parts()[part].Kind
}
