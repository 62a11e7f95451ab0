package model

import (
	"slices"
	"strings"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// retarget fits the clips of a donor skeleton to a model's. The two may differ in
// size, in units, in bone lengths and in the nodes above the hips, but their
// bones must have the same axes.
type retarget struct {
	donor, own skeleton
	// match holds the model's joint for each of the donor's, or −1.
	match    []int
	animated []bool
	// top marks the joints that move the whole body: those below which the skeletons must agree.
	top []bool
	// growth is how many times larger the model is.
	growth float32
	// sameBones is false if the bones' proportions differ, so that the model must keep its own.
	sameBones bool
}

type skeleton struct {
	joints []mesh.Joint
	world  []vec.Affine // at rest
}

func newSkeleton(joints []mesh.Joint) skeleton {
	s := skeleton{joints: joints}
	for i, joint := range joints {
		s.world = append(s.world, s.above(i).Mul(vec.Compose(joint.Translation, joint.Rotation, joint.Scale)))
	}
	return s
}

// above returns the space that a joint's own transform is in.
func (s skeleton) above(joint int) vec.Affine {
	if parent := s.joints[joint].Parent; parent >= 0 {
		return s.world[parent]
	}
	return vec.Identity()
}

func (s skeleton) boneLength(joint int) float32 {
	return s.above(joint).Direction(s.joints[joint].Translation).Len()
}

func newRetarget(donor, own []mesh.Joint, clips []mesh.Clip) *retarget {
	r := &retarget{donor: newSkeleton(donor), own: newSkeleton(own), animated: make([]bool, len(donor))}
	for _, clip := range clips {
		for _, channel := range clip.Channels {
			r.animated[channel.Target] = true
		}
	}
	r.matchNames()
	r.findTops()
	r.compareBones()
	return r
}

func withoutPrefix(name string) string { return name[strings.LastIndexByte(name, ':')+1:] }

// matchNames tells namesakes apart by their parents, since a mesh's node often has the name of its bone.
func (r *retarget) matchNames() {
	free := map[string][]int{}
	for i, joint := range r.own.joints {
		name := withoutPrefix(joint.Name)
		free[name] = append(free[name], i)
	}
	r.match = slices.Repeat([]int{-1}, len(r.donor.joints))
	// What is animated chooses first.
	for _, animated := range [...]bool{true, false} {
		for i, joint := range r.donor.joints {
			name := withoutPrefix(joint.Name)
			if r.animated[i] != animated || len(free[name]) == 0 {
				continue
			}
			underNamesake := func(own int) bool { return r.own.parentName(own) == r.donor.parentName(i) }
			choice := max(slices.IndexFunc(free[name], underNamesake), 0)
			r.match[i] = free[name][choice]
			free[name] = slices.Delete(free[name], choice, choice+1)
		}
	}
}

func (s skeleton) parentName(joint int) string {
	if parent := s.joints[joint].Parent; parent >= 0 {
		return withoutPrefix(s.joints[parent].Name)
	}
	return ""
}

func (r *retarget) findTops() {
	joints := r.donor.joints
	carried, all := make([]int, len(joints)), 0
	for i, joint := range slices.Backward(joints) {
		if r.match[i] >= 0 {
			carried[i]++
			all++
		}
		if joint.Parent >= 0 {
			carried[joint.Parent] += carried[i]
		}
	}
	r.top = make([]bool, len(joints))
	underTop := make([]bool, len(joints))
	for i, joint := range joints {
		underTop[i] = joint.Parent >= 0 && (underTop[joint.Parent] || r.top[joint.Parent])
		r.top[i] = !underTop[i] && r.animated[i] && r.match[i] >= 0 && 2*carried[i] > all
	}
}

func (r *retarget) compareBones() {
	const tolerance = 0.02
	var ratios []float32
	for i, own := range r.match {
		if own < 0 || r.donor.joints[i].Parent < 0 || r.top[i] {
			continue
		}
		ratio := r.own.boneLength(own) / r.donor.boneLength(i)
		if ratio > 0 && exact.Finite(ratio) {
			ratios = append(ratios, ratio)
		}
	}
	r.growth, r.sameBones = 1, true
	if len(ratios) == 0 {
		return
	}
	slices.Sort(ratios)
	median, outliers := ratios[len(ratios)/2], len(ratios)/10
	r.sameBones = ratios[len(ratios)-1-outliers]-ratios[outliers] <= float32(tolerance*median)
	if exact.Abs(median-1) > 1e-4 { // less is rounding
		r.growth = median
	}
}

// animatedNames lists the joints that the donor's clips move: those that the model has, and the others.
func (r *retarget) animatedNames() (matched, strays []string) {
	for i, joint := range r.donor.joints {
		switch {
		case !r.animated[i]:
		case r.match[i] >= 0:
			matched = append(matched, joint.Name)
		default:
			strays = append(strays, joint.Name)
		}
	}
	return matched, strays
}

// channels rewrites the donor's channels in place, and drops those that fit nothing.
func (r *retarget) channels(channels []mesh.Channel) (fitted []mesh.Channel) {
	for _, channel := range channels {
		joint := channel.Target
		channel.Target = r.match[joint]
		if channel.Target < 0 {
			continue
		}
		space, turned := r.changeOfSpace(joint)
		donor, own := r.donor.joints[joint], r.own.joints[channel.Target]
		switch channel.Property {
		case mesh.Translation:
			if !r.sameBones && donor.Translation != (vec.Vec3{}) {
				space.Origin = own.Translation.Sub(space.Direction(donor.Translation))
			}
			transformKeys(channel, space)
		case mesh.Rotation:
			if turned {
				turn, _, _ := decompose(space.X, space.Y, space.Z)
				turnKeys(channel, turn)
			}
		case mesh.Scale:
			if turned {
				transformKeys(channel, uniform(float32(space.X.Len()/r.growth)))
			}
		}
		if !slices.ContainsFunc(channel.Values, func(v float32) bool { return !exact.Finite(v) }) {
			fitted = append(fitted, channel)
		}
	}
	return fitted
}

func uniform(factor float32) vec.Affine {
	return vec.Compose(vec.Vec3{}, vec.Quat{W: 1}, vec.Vec3{X: factor, Y: factor, Z: factor})
}

// changeOfSpace takes a donor's joint from its parent's space to that of its
// match's parent. Only for a top joint can that be more than a change of units:
// exporters wrap the same skeleton in different turns and scales.
func (r *retarget) changeOfSpace(joint int) (change vec.Affine, turned bool) {
	own := r.match[joint]
	from, to := r.donor.above(joint), r.own.above(own)
	donorRest, ownRest := r.donor.joints[joint], r.own.joints[own]
	sameRest := donorRest.Translation == ownRest.Translation && donorRest.Rotation == ownRest.Rotation && donorRest.Scale == ownRest.Scale
	if r.top[joint] && !sameRest {
		toOwn, _ := to.Inverse()
		return toOwn.Mul(uniform(r.growth)).Mul(from), true
	}
	units := exact.FiniteOr(float32(r.growth*from.X.Len())/to.X.Len(), 1)
	if r.top[joint] || exact.Abs(units-1) < 1e-4 {
		units = 1
	}
	return uniform(units), false
}

func transformKeys(channel mesh.Channel, m vec.Affine) {
	for group := range len(channel.Values) / 3 {
		v := channel.Values[3*group:]
		moved := m.Direction(vec.Vec3{X: v[0], Y: v[1], Z: v[2]})
		isTangent := channel.Interpolation == mesh.CubicSpline && group%3 != 1
		if !isTangent {
			moved = moved.Add(m.Origin)
		}
		v[0], v[1], v[2] = moved.X, moved.Y, moved.Z
	}
}

// turnKeys multiplies each key by a rotation from the left, which suits tangents too.
func turnKeys(channel mesh.Channel, turn vec.Quat) {
	axis := vec.Vec3{X: turn.X, Y: turn.Y, Z: turn.Z}
	for v := range slices.Chunk(channel.Values, 4) {
		key, w := vec.Vec3{X: v[0], Y: v[1], Z: v[2]}, v[3]
		product := key.Scale(turn.W).Add(axis.Scale(w)).Add(axis.Cross(key))
		v[0], v[1], v[2], v[3] = product.X, product.Y, product.Z, float32(turn.W*w)-axis.Dot(key)
	}
}
