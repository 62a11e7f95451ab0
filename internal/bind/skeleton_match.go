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
	sameParent = 8
	samePlace  = 4
	sameStem   = 2
	bothBranch = 1
)

// node is a joint or a bone, as far as matching goes.
type node struct {
	name string
	// key is the name without all that engines drop or replace, and stem also
	// without a prefix and the number that tells namesakes apart.
	key, stem   string
	parent      int
	hasChildren bool
	origin      vec.Vec3
	// placed is set if the origin can tell it from others.
	placed bool
}

func newNode(name string, parent int, origin vec.Vec3) node {
	unprefixed := name[strings.LastIndexAny(name, ":|")+1:]
	return node{name: name, key: keyOf(name), stem: withoutNumber(keyOf(unprefixed)), parent: parent, origin: origin}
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
	inPlace := joint.placed && bone.placed && joint.origin.Sub(bone.origin).Len() <= m.near
	underLikeParents := joint.parent >= 0 && bone.parent >= 0 && m.joints[joint.parent].resembles(&m.bones[bone.parent])
	switch {
	case strings.HasPrefix(bone.key, joint.key) && joint.resembles(bone) && m.namesakes[joint.key] > 1 && m.mayBeRenamed(joint, bone):
		score = sameKey // the engine has numbered namesakes in an order of its own
	case joint.name == bone.name:
		score = sameName
	case joint.key == bone.key && joint.key != "":
		score = sameKey
	case joint.resembles(bone) && joint.stem != "" && (underLikeParents || lastNumber(joint.key) == lastNumber(bone.key)):
		score = sameStem
	case !inPlace:
		return 0
	}
	return score + worth(inPlace, samePlace) + worth(underLikeParents, sameParent) + worth(joint.hasChildren == bone.hasChildren, bothBranch)
}

// mayBeRenamed is false for a bone whose name is that of another joint.
func (m *matcher) mayBeRenamed(joint, bone *node) bool {
	return bone.key == joint.key || m.namesakes[bone.key] == 0
}

func lastNumber(key string) string { return key[len(withoutNumber(key)):] }

func worth(holds bool, score int32) int32 {
	if holds {
		return score
	}
	return 0
}
