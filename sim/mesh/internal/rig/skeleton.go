// Package rig works out which joints of a skeleton are the head, neck, trunk
// and limbs, and which way the body faces.
//
// It believes the artist first, then the joints' names, then the skeleton's
// shape. Joints are indices, with None for one that is missing.
package rig

import (
	"slices"

	"github.com/flaybench/flaybench/sim/mesh/internal/tree"
	"github.com/flaybench/flaybench/sim/vec"
)

// None stands for no joint, and for no landmark.
const None = -1

var up = vec.Vec3{Y: 1}

// Skin sums up some triangles in the rest pose.
type Skin struct {
	Area float32
	// Moment is the sum of each triangle's centre times its area.
	Moment vec.Vec3
	// Box means nothing while there is no area.
	Box tree.Box
}

// Add takes in more skin.
func (s *Skin) Add(more Skin) {
	switch {
	case more.Area == 0:
	case s.Area == 0:
		*s = more
	default:
		s.Area += more.Area
		s.Moment = s.Moment.Add(more.Moment)
		s.Box.Include(more.Box)
	}
}

// Center returns the centre of the area, of which there must be some.
func (s Skin) Center() vec.Vec3 { return s.Moment.Div(s.Area) }

func (s Skin) size() vec.Vec3 { return s.Box.High.Sub(s.Box.Low) }

// Bone is a joint in the rest pose, with the skin on which it has most weight.
type Bone struct {
	Name   string
	Parent int
	Origin vec.Vec3
	Skin   Skin
}

// skeleton lists parents before their children.
type skeleton struct {
	bones    []Bone
	labels   []label
	children [][]int // the roots come last
	// branches holds the skin of each joint and all below it.
	branches []Skin
	whole    Skin
	// soles is the centre of the lowest skin.
	soles vec.Vec3
}

func newSkeleton(bones []Bone, soles vec.Vec3) *skeleton {
	s := &skeleton{
		bones: bones, soles: soles, labels: make([]label, len(bones)),
		children: make([][]int, len(bones)+1), branches: make([]Skin, len(bones)),
	}
	for joint, bone := range bones {
		s.labels[joint] = readName(bone.Name)
		parent := bone.Parent
		if parent == None {
			parent = len(bones)
		}
		s.children[parent] = append(s.children[parent], joint)
	}
	for joint, bone := range slices.Backward(bones) {
		s.branches[joint].Add(bone.Skin)
		s.whole.Add(bone.Skin)
		if bone.Parent != None {
			s.branches[bone.Parent].Add(s.branches[joint])
		}
	}
	return s
}

func (s *skeleton) origin(joint int) vec.Vec3 { return s.bones[joint].Origin }

func (s *skeleton) distance(a, b int) float32 { return s.origin(a).Sub(s.origin(b)).Len() }

// center returns the middle of a branch's skin, or its origin if it has none.
func (s *skeleton) center(joint int) vec.Vec3 {
	if s.branches[joint].Area == 0 {
		return s.origin(joint)
	}
	return s.branches[joint].Center()
}

// share returns how much of the whole skin a branch carries.
func (s *skeleton) share(joint int) float32 { return s.branches[joint].Area / s.whole.Area }

// within reports whether a joint is root or lies below it.
func (s *skeleton) within(joint, root int) bool {
	for joint > root {
		joint = s.bones[joint].Parent
	}
	return root != None && joint == root
}

// next returns the child that continues a chain: the one with the most skin.
func (s *skeleton) next(joint int) int {
	next := None
	for _, child := range s.children[joint] {
		if next == None || s.branches[child].Area > s.branches[next].Area {
			next = child
		}
	}
	return next
}

// chain follows a branch down from its root. It passes over joints that share
// their parent's place, as rigid parts and helpers do.
func (s *skeleton) chain(root int) []int {
	const longest = 32
	samePlace := float32(1e-3 * s.whole.size().Len())
	chain := []int{root}
	for joint := s.nextBone(root); joint != None && len(chain) < longest; joint = s.nextBone(joint) {
		if s.distance(joint, chain[len(chain)-1]) > samePlace {
			chain = append(chain, joint)
		}
	}
	return chain
}

// nextBone is next, but prefers a child that goes on to a leaf, such as a twist
// bone or a rigid part, whatever their skin.
func (s *skeleton) nextBone(joint int) int {
	next := s.next(joint)
	if next == None || len(s.children[next]) > 0 {
		return next
	}
	for _, child := range s.children[joint] {
		goesOn := len(s.children[child]) > 0 && s.branches[child].Area > 0
		if goesOn && (len(s.children[next]) == 0 || s.branches[child].Area > s.branches[next].Area) {
			next = child
		}
	}
	return next
}

// level returns the horizontal part of a vector.
func level(v vec.Vec3) vec.Vec3 { return vec.Vec3{X: v.X, Z: v.Z} }

// likeness is 1 for equal sizes, and falls to 0 as they differ.
func likeness(a, b float32) float32 {
	if a == b {
		return 1
	}
	return min(a, b) / max(a, b)
}
