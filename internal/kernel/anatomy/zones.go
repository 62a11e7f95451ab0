package anatomy

import (
	"slices"
	"strings"

	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// MaxZones is the most zones that a body has, with the standard ones.
const MaxZones = 32

// The standard zones.
const (
	headZone = iota
	neckZone
	chestZone
	bellyZone
	upperArmZone
	forearmZone
	handZone
	thighZone
	shinZone
	footZone
	tailZone
)

var standardZones = []tissue.Zone{
	headZone:     {Name: "head", Region: tissue.Head},
	neckZone:     {Name: "neck", Region: tissue.Limb},
	chestZone:    {Name: "chest", Region: tissue.Torso},
	bellyZone:    {Name: "belly", Region: tissue.Torso},
	upperArmZone: {Name: "upper_arm", Region: tissue.Limb},
	forearmZone:  {Name: "forearm", Region: tissue.Limb},
	handZone:     {Name: "hand", Region: tissue.Limb},
	thighZone:    {Name: "thigh", Region: tissue.Limb},
	shinZone:     {Name: "shin", Region: tissue.Limb},
	footZone:     {Name: "foot", Region: tissue.Limb},
	tailZone:     {Name: "tail", Region: tissue.Limb},
}

// StandardZones lists the zones that every body is divided into. They have no layers of their own.
func StandardZones() []tissue.Zone { return slices.Clone(standardZones) }

// zoneAt returns the standard zone of a point of a joint's skin. What is no part of any landmark counts as a tail.
func zoneAt(m *mesh.Mesh, joint int, point vec.Vec3) int {
	landmark, outlying := m.LandmarkAt(joint, point)
	if landmark < 0 {
		return tailZone
	}
	name := m.Landmarks()[landmark].Name
	zone := slices.IndexFunc(standardZones, func(z tissue.Zone) bool { return strings.HasPrefix(name, z.Name) })
	switch {
	case !outlying || zone <= neckZone:
		return zone
	case zone <= bellyZone:
		return tailZone
	case zone <= forearmZone:
		return handZone
	}
	return footZone
}

// jointZones returns the zone of each joint, or −1 for one whose skin lies in several.
func jointZones(m *mesh.Mesh) []int {
	zones := make([]int, len(m.Geometry().Joints))
	for joint := range zones {
		zones[joint] = zoneAt(m, joint, vec.Vec3{})
		for _, landmark := range m.Landmarks() {
			if zoneAt(m, joint, landmark.From.Lerp(landmark.To, 0.5)) != zones[joint] {
				zones[joint] = -1
			}
		}
	}
	return zones
}

// claim moves into each zone the joints that it names, with their children. The nearest ancestor wins, and then the last zone.
func claim(joints []mesh.Joint, zones []tissue.Zone, ofJoint []int) {
	named := func(joint int) int {
		for zone := range slices.Backward(zones) {
			part := mesh.Part{Node: joints[joint].Name}
			if part.Node != "" && slices.ContainsFunc(zones[zone].Joints, part.Matches) {
				return zone
			}
		}
		return -1
	}
	if !slices.ContainsFunc(zones, func(z tissue.Zone) bool { return len(z.Joints) > 0 }) {
		return
	}
	claimed := make([]int, len(joints))
	for joint := range joints {
		claimed[joint] = named(joint)
	}
	for joint := range joints {
		for above := joint; above >= 0; above = joints[above].Parent {
			if claimed[above] >= 0 {
				ofJoint[joint] = claimed[above]
				break
			}
		}
	}
}

// ZoneWounds sums up the wounds in one zone.
type ZoneWounds struct {
	// ExposedMM2 is the area of each [tissue.Layer] that lies open, and then that of the cavity.
	ExposedMM2 [tissue.Cavity + 1]float32
	// BowelMM2 is the part of the last that shows bowel.
	BowelMM2 float32
	DepthMM  float32
	// BoneReached is true once 20 mm² of bone have been bare.
	BoneReached bool
}
