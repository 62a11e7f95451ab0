package kinds

import (
	"slices"

	"github.com/flaybench/flaybench/sim/mesh"
)

// skeleton is the joints, with what hangs from each.
type skeleton struct {
	joints []mesh.Joint
	names  []words
	// parts counts the parts at or under each joint, and skins holds the box
	// round the vertices that each joint moves most.
	parts []int
	skins []box
	// bones is true for the joints that bend a skin.
	bones []bool
}

func newSkeleton(m *mesh.Mesh, parts []part) *skeleton {
	g := m.Geometry()
	s := &skeleton{joints: g.Joints, parts: make([]int, len(g.Joints)), skins: slices.Repeat([]box{empty}, len(g.Joints))}
	s.bones = make([]bool, len(g.Joints))
	for _, joint := range g.Joints {
		s.names = append(s.names, split(joint.Name))
	}
	for i := range parts {
		s.parts[parts[i].Node]++
	}
	for i, joint := range slices.Backward(g.Joints) {
		if joint.Parent >= 0 {
			s.parts[joint.Parent] += s.parts[i]
		}
	}
	for vertex, position := range m.RestPositions() {
		joint := g.Binds[g.Influences[vertex].Binds[0]].Joint
		s.skins[joint] = s.skins[joint].with(box{position, position})
		s.bones[joint] = s.bones[joint] || g.Influences[vertex].Weights[1] > 0
	}
	return s
}

// above lists a joint and its nearest ancestors, short of any that holds all of
// a model's parts and so is named after the character.
func (s *skeleton) above(joint, allParts int) (chain []int) {
	const mostSteps = 8
	for ; joint >= 0 && s.parts[joint] < allParts && len(chain) < mostSteps; joint = s.joints[joint].Parent {
		chain = append(chain, joint)
	}
	return chain
}

// attachment says what a part is by what it hangs from: a group of a kind, a
// socket, or a hand.
func (s *skeleton) attachment(p *part, allParts int) verdict {
	from := s.joints[p.Node].Parent
	if p.carrier >= 0 && p.carrier != p.Node {
		from = p.carrier
	}
	for _, joint := range s.above(from, allParts) {
		name := s.names[joint]
		switch named := name.verdict(); {
		case named.given && named.kind != mesh.Flesh:
			return named
		case p.carrier >= 0 && name.mention(socketWords) && (!named.given || name.mention(handWords)):
			return verdict{mesh.Prop, true}
		case p.carrier >= 0 && name.mention(handWords) && s.holds(joint, p):
			return verdict{mesh.Prop, true}
		case named.given:
			return verdict{}
		}
	}
	return verdict{}
}

// holds tells a thing in a hand from the hand itself and its fingers: there is a
// hand without it, which is either skinned or smaller.
func (s *skeleton) holds(hand int, p *part) bool {
	skin := s.skins[hand]
	if p.carrier == hand {
		// It is among the hand's own vertices, so it must be slender, and dwarf the forearm.
		arm := s.joints[hand].Parent
		return arm >= 0 && s.skins[arm] != empty && p.diagonal() > float32(1.5*s.skins[arm].diagonal()) && p.isSlender()
	}
	return skin != empty && (s.bones[hand] || p.diagonal() > skin.diagonal())
}

func (p *part) isSlender() bool { return p.area < float32(0.4*float32(p.diagonal()*p.diagonal())) }
