package sever

import (
	"github.com/flaybench/flaybench/sim/mesh"
)

// bends holds, by joint, the side that its skin is on wherever it lies, or Split
// if the plane decides. They free a part that no plane can, such as a thigh that is
// sunk in the trunk or a hand that is welded to a hip.
type bends []Side

// apply turns over the height of a point that is mostly on joints of the other side.
func (b bends) apply(height float32, influence *mesh.Influence, binds []mesh.Bind) float32 {
	other, kept := Goes, float32(1)
	if height > 0 {
		other = Stays
	}
	for i, weight := range influence.Weights {
		if weight != 0 && b[binds[influence.Binds[i]].Joint] == other {
			kept -= float32(2 * weight)
		}
	}
	return float32(height * kept)
}

// bendsFor keeps back what the limb doesn't carry, and lets go of all that hangs from beyond the plane.
func (s *section) bendsFor(plane Plane) bends {
	sides := make(bends, len(s.bones))
	// A hand may hang from the root, to be moved by inverse kinematics.
	var gone [limbCount]bool
	for joint, b := range s.bones {
		above := joint <= s.joint && s.inLine(joint, s.joint)
		switch {
		case b.parent >= 0 && sides[b.parent] == Goes || gone[b.limb] || s.fartherOut(joint):
			sides[joint] = Goes
		case !s.limb.carries(b.limb):
			sides[joint] = Stays
		case !above && b.limb != trunk && plane.Height(b.origin) > 0:
			sides[joint] = Goes
			gone[b.limb] = b.limb != s.limb && b.limb > appendage
		default:
			sides[joint] = Split
		}
	}
	return sides
}

// cutFree strikes every outline that holds on to what lies beyond those struck.
func (d *divider) cutFree() {
	d.findIslands()
	going := make([]bool, len(d.islands))
	for i := range d.outlines {
		if o := &d.outlines[i]; o.struck {
			going[d.islandOf[o.first.beyond]] = true
		}
	}
	for i := range d.outlines {
		o := &d.outlines[i]
		o.struck = going[d.islandOf[o.first.beyond]]
	}
	d.joinShells()
}
