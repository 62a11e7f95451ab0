package mesh

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/flaybench/flaybench/internal/base/suggest"
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh/internal/rig"
	"github.com/flaybench/flaybench/sim/vec"
)

// Landmark is a stretch of the body, such as the chest or a shin, in the rest pose.
type Landmark struct {
	Name string
	// Joint is the joint that stands for it. Landmarks may share one.
	Joint int
	// From and To are the ends of its axis, which spans its flesh. From is nearer the hips.
	From, To vec.Vec3
	// Front is the unit vector from the axis to the side that faces as the
	// character does or, if the axis lies that way, to the underside.
	Front vec.Vec3
	// Radius is about how far the flesh reaches from the middle of the axis.
	Radius float32
}

// LandmarkNames lists the landmarks that a body can have. Left and right are
// the character's own, and an animal's forelegs are its arms.
func LandmarkNames() []string { return slices.Clone(rig.Names[:]) }

// Landmarks lists those that the mesh has, in the order of [LandmarkNames].
// They come from [Geometry.Landmarks], else from the joints' names, else from
// the shape of the skeleton.
func (m *Mesh) Landmarks() []Landmark { return m.body().landmarks }

// Facing returns the level unit vector along which the character faces in the
// rest pose. Where nothing tells, it is +Z, as glTF prescribes.
func (m *Mesh) Facing() vec.Vec3 { return m.body().plan.Facing }

// LandmarkAt returns the index in [Mesh.Landmarks] of the one that a point of a
// joint's skin belongs to, or −1. Outlying is true for what only hangs from it:
// a hand from the forearm, a foot from the shin, a tail from the belly.
func (m *Mesh) LandmarkAt(joint int, restPoint vec.Vec3) (index int, outlying bool) {
	b := m.body()
	if joint < 0 || joint >= len(b.plan.Roles) {
		return -1, false
	}
	role := b.plan.Roles[joint]
	index, least := -1, float32(0)
	for i := range b.segments {
		s := &b.segments[i]
		if s.role != role.Landmark {
			continue
		}
		along := s.along(restPoint)
		distance := float32(exact.Abs(along-exact.Saturate(along)) * s.length())
		if index < 0 || distance < least {
			index, least = i, distance
		}
	}
	return index, role.Outlying && index >= 0
}

// WithLandmarks returns the mesh with other joints for some landmarks, both by
// name. Calls with the same choices share one mesh.
func (m *Mesh) WithLandmarks(joints map[string]string) (*Mesh, error) {
	if len(joints) == 0 {
		return m, nil
	}
	given := map[string]int{}
	maps.Copy(given, m.geometry.Landmarks)
	var faults []error
	for _, name := range slices.Sorted(maps.Keys(joints)) {
		if !slices.Contains(rig.Names[:], name) {
			return nil, errors.New(suggest.Unknown("landmark", name, rig.Names[:]))
		}
		faults = append(faults, checkJointNames(m.geometry.Joints, []string{joints[name]}))
		given[name] = m.jointNamed(joints[name])
	}
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	variant := m.variants.get(fmt.Sprint(givenJoints(given)), func() *Mesh {
		variant := &Mesh{geometry: m.geometry, rest: m.rest}
		variant.geometry.Landmarks = given
		return variant.deferWork()
	})
	for _, name := range slices.Sorted(maps.Keys(joints)) {
		if variant.body().segment(name) == nil {
			faults = append(faults, fmt.Errorf("the joint %q carries no flesh that could be the %s", joints[name], name))
		}
	}
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	return variant, nil
}

// jointNamed returns −1 for an unknown name. A mesh's node often has the name
// of its bone, so of namesakes it takes the one with the most skin.
func (m *Mesh) jointNamed(name string) int {
	bones, best := m.body().bones, -1
	for joint := range bones {
		if bones[joint].Name == name && (best < 0 || bones[joint].Skin.Area > bones[best].Skin.Area) {
			best = joint
		}
	}
	return best
}

func givenJoints(landmarks map[string]int) (joints rig.Joints) {
	for i, name := range rig.Names {
		joints[i] = rig.None
		if joint, ok := landmarks[name]; ok {
			joints[i] = joint
		}
	}
	return joints
}

func (g *Geometry) checkLandmarks() error {
	for _, name := range slices.Sorted(maps.Keys(g.Landmarks)) {
		if !slices.Contains(rig.Names[:], name) {
			return errors.New(suggest.Unknown("landmark", name, rig.Names[:]))
		}
		if joint := g.Landmarks[name]; joint < 0 || joint >= len(g.Joints) {
			return fmt.Errorf("the landmark %s names joint %d, but there are only %d", name, joint, len(g.Joints))
		}
	}
	return nil
}
