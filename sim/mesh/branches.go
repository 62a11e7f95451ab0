package mesh

import (
	"cmp"
	"slices"

	"github.com/flaybench/flaybench/sim/mesh/internal/lists"
	"github.com/flaybench/flaybench/sim/mesh/internal/surface"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// Shares of the whole surface.
const (
	smallestLimb = 0.01
	largestLimb  = 0.35
	// Twin limbs differ in area by no more than this factor.
	twinRatio = 1.15
)

// branch is the skin that a joint and all below it carry.
type branch struct {
	area float32
	// moment is the sum of each triangle's centre times its area.
	moment vec.Vec3
}

func (b branch) center() vec.Vec3 { return b.moment.Div(b.area) }

// skinOfJoints returns each joint's own skin, and the area of all.
func (m *Mesh) skinOfJoints(counts func(triangle int) bool) (skins []branch, total float32) {
	skins = make([]branch, len(m.geometry.Joints))
	for triangle := range m.TriangleCount() {
		if !counts(triangle) {
			continue
		}
		corners := m.corners(triangle, m.restPositions)
		_, area := surface.Facing(corners)
		skin := &skins[m.TriangleJoint(triangle)]
		skin.area += area
		skin.moment = skin.moment.Add(corners[0].Add(corners[1]).Add(corners[2]).Scale(area / 3))
	}
	for _, skin := range skins {
		total += skin.area
	}
	return skins, total
}

// guessByShape walks up the spine. Twin branches are limbs, and what goes on
// beyond the last pair is the head. Without twins it changes nothing.
func (m *Mesh) guessByShape(regions []tissue.Region) {
	joints := m.geometry.Joints
	branches, total := m.skinOfJoints(everyTriangle)
	for i, joint := range slices.Backward(joints) {
		if joint.Parent >= 0 {
			parent := &branches[joint.Parent]
			parent.area, parent.moment = parent.area+branches[i].area, parent.moment.Add(branches[i].moment)
		}
	}
	children := lists.Group(len(joints)+1, func(yield func(int, int) bool) {
		for i, joint := range joints {
			if branches[i].area > float32(smallestLimb*total) && !yield(joint.Parent+1, i) {
				return
			}
		}
	})
	guessed, head := make([]bool, len(joints)), -1
	for spine, ended := -1, false; !ended; {
		limbs, others := splitTwins(children.Of(spine+1), branches, total)
		for _, limb := range limbs {
			regions[limb], guessed[limb] = tissue.Limb, true
		}
		if ended = len(others) == 0; !ended {
			spine = others[0]
		}
		if len(limbs) > 0 {
			head = -1
			if !ended && branches[spine].area < float32(2*largestLimb*total) {
				head = spine
			}
		}
	}
	if head >= 0 && !slices.Contains(regions, tissue.Head) {
		regions[head], guessed[head] = tissue.Head, true
	}
	for i, joint := range joints {
		if !guessed[i] && joint.Parent >= 0 && guessed[joint.Parent] {
			regions[i], guessed[i] = regions[joint.Parent], true
		}
	}
}

// splitTwins picks out the siblings that have a twin of their own size at their
// own height. The others come largest first.
func splitTwins(siblings []int, branches []branch, total float32) (twins, others []int) {
	for _, joint := range siblings {
		own := branches[joint]
		twin := own.area < float32(largestLimb*total) && slices.ContainsFunc(siblings, func(sibling int) bool {
			other := branches[sibling]
			apart := other.center().Sub(own.center())
			return sibling != joint && max(own.area, other.area) < float32(twinRatio*min(own.area, other.area)) &&
				max(apart.Y, -apart.Y) < apart.Len()/4
		})
		if twin {
			twins = append(twins, joint)
		} else {
			others = append(others, joint)
		}
	}
	slices.SortStableFunc(others, func(a, b int) int { return cmp.Compare(branches[b].area, branches[a].area) })
	return twins, others
}
