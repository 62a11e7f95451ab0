package bind

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/vec"
)

// What speaks for a bone being a joint. The pairs with the most are taken first.
const (
	sameName   = 64
	sameKey    = 32
	sameBare   = 16
	sameParent = 8
	samePlace  = 4
	sameStem   = 2
	bothBranch = 1
)

// node is a joint or a bone, as far as matching goes.
type node struct {
	name string
	// key is the name without all that engines drop or replace, bare also without
	// a prefix, and stem without the number that tells namesakes apart.
	key, bare, stem string
	parent          int
	hasChildren     bool
	origin          vec.Vec3
	// placed is set if the origin can tell it from others.
	placed bool
}

func newNode(name string, parent int, origin vec.Vec3) node {
	bare := keyOf(name[strings.LastIndexAny(name, ":|")+1:])
	return node{name: name, key: keyOf(name), bare: bare, stem: withoutNumber(bare), parent: parent, origin: origin}
}

func keyOf(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

func withoutNumber(key string) string { return strings.TrimRight(key, "0123456789") }

// resembles reports whether two names differ only by a prefix or a final number.
func (n *node) resembles(other *node) bool {
	return n.stem == other.stem || withoutNumber(n.key) == withoutNumber(other.key)
}

// matcher pairs joints with bones.
type matcher struct {
	joints, bones []node
	// namesakes counts the joints of each key.
	namesakes map[string]int
	// near is how far apart two origins in one place may be.
	near float32
}

// matchBones returns the bone of each joint, or −1. Rest is in the units of the bones.
func matchBones(of *model.Model, rest []vec.Affine, bones []Bone) []int32 {
	const mostPairs = 1 << 24
	geometry := of.Mesh.Geometry()
	if len(bones)*len(geometry.Joints) > mostPairs {
		Fail(BadArgument, "%d bones are too many to match to %d joints: use flay_actor_pose", len(bones), len(geometry.Joints))
	}
	m := matcher{namesakes: map[string]int{}}
	for i, joint := range geometry.Joints {
		m.joints = append(m.joints, newNode(joint.Name, joint.Parent, rest[i].Origin))
		m.namesakes[m.joints[i].key]++
		m.near = max(m.near, 1e-4*rest[i].Origin.Sub(rest[0].Origin).Len())
	}
	for _, bind := range skinBinds(of) {
		m.joints[bind.Joint].placed = true // unlike the nodes of meshes, which crowd at the origin
	}
	for i, bone := range bones {
		m.bones = append(m.bones, newNode(bone.Name, bone.Parent, bone.Rest.Origin))
		m.bones[i].placed = bone.Rest != vec.Affine{}
	}
	markParents(m.joints)
	markParents(m.bones)
	return m.pair()
}

func skinBinds(of *model.Model) (binds []mesh.Bind) {
	seen := map[*model.Skin]bool{nil: true}
	for _, part := range of.Parts {
		if !seen[part.Skin] {
			seen[part.Skin] = true
			binds = append(binds, of.Mesh.Geometry().Binds[part.Skin.FirstBind:][:part.Skin.Binds]...)
		}
	}
	return binds
}

func markParents(nodes []node) {
	for _, n := range nodes {
		if n.parent >= 0 {
			nodes[n.parent].hasChildren = true
		}
	}
}

func (m *matcher) pair() []int32 {
	type candidate struct{ joint, bone, score int32 }
	var candidates []candidate
	for joint := range m.joints {
		for bone := range m.bones {
			if score := m.score(&m.joints[joint], &m.bones[bone]); score > 0 {
				candidates = append(candidates, candidate{int32(joint), int32(bone), score})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	boneOf, taken := slices.Repeat([]int32{-1}, len(m.joints)), make([]bool, len(m.bones))
	for _, c := range candidates {
		if boneOf[c.joint] < 0 && !taken[c.bone] {
			boneOf[c.joint], taken[c.bone] = c.bone, true
		}
	}
	return boneOf
}

func (m *matcher) score(joint, bone *node) (score int32) {
	switch {
	case m.numbersNamesake(joint, bone):
		score = sameKey // whichever of them kept its name
	case joint.name == bone.name:
		score = sameName
	case joint.key == bone.key && joint.key != "":
		score = sameKey
	case joint.bare == bone.bare && joint.bare != "":
		score = sameBare
	case joint.resembles(bone) && len(bone.bare) > len(joint.bare) && m.underLikeParents(joint, bone):
		score = sameStem
	case !m.inOnePlace(joint, bone):
		return 0
	}
	score += worth(m.inOnePlace(joint, bone), samePlace)
	score += worth(m.underLikeParents(joint, bone), sameParent)
	return score + worth(joint.hasChildren == bone.hasChildren, bothBranch)
}

// numbersNamesake reports whether a bone may be any of several joints of one name.
func (m *matcher) numbersNamesake(joint, bone *node) bool {
	if !strings.HasPrefix(bone.key, joint.key) || !joint.resembles(bone) || m.namesakes[joint.key] < 2 {
		return false
	}
	return bone.key == joint.key || m.namesakes[bone.key] == 0
}

func (m *matcher) inOnePlace(joint, bone *node) bool {
	return joint.placed && bone.placed && joint.origin.Sub(bone.origin).Len() <= m.near
}

func (m *matcher) underLikeParents(joint, bone *node) bool {
	if joint.parent < 0 || bone.parent < 0 {
		return false
	}
	joint, bone = &m.joints[joint.parent], &m.bones[bone.parent]
	return joint.resembles(bone) || m.inOnePlace(joint, bone)
}

func worth(holds bool, score int32) int32 {
	if holds {
		return score
	}
	return 0
}
