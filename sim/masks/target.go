package masks

import (
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// Target holds the masks of one character. It allocates nothing after [NewTarget].
type Target struct {
	settings Settings
	// masks is in order of age, oldest first.
	masks []Mask
	// anchors holds each mask's centre in the space of its joint.
	anchors []vec.Vec3
}

// NewTarget returns a target without masks. PerTarget is limited to its range.
func NewTarget(settings Settings) *Target {
	t := &Target{masks: make([]Mask, 0, MaxPerTarget), anchors: make([]vec.Vec3, 0, MaxPerTarget)}
	t.SetSettings(settings)
	return t
}

// Settings returns the settings in force.
func (t *Target) Settings() Settings { return t.settings }

// SetSettings changes a living target. If it now holds too many masks, the
// oldest are dropped.
func (t *Target) SetSettings(settings Settings) {
	settings.PerTarget = min(max(settings.PerTarget, 1), MaxPerTarget)
	t.settings = settings
	t.keepNewest(settings.PerTarget)
}

func (t *Target) keepNewest(count int) {
	excess := max(len(t.masks)-count, 0)
	t.masks = slices.Delete(t.masks, 0, excess)
	t.anchors = slices.Delete(t.anchors, 0, excess)
}

// Masks returns the masks, oldest first. The slice is the target's own: read
// it only, and only until the target changes.
func (t *Target) Masks() []Mask { return t.masks }

// Add attaches a mask to its joint, with the character in the given pose. A
// full target overwrites its oldest mask and returns it. A mask without a
// channel, a radius or a finite centre is ignored.
//
// After a shot, take the centres and the joint from the [mesh.Hit]. Its joint
// is the one that carries the skin there, even if another limb is nearer.
func (t *Target) Add(mask Mask, pose mesh.Pose) (overwritten Mask, ok bool) {
	if !mask.visible() {
		return Mask{}, false
	}
	if len(t.masks) == t.settings.PerTarget {
		overwritten, ok = t.masks[0], true
		t.keepNewest(len(t.masks) - 1)
	}
	mask.Hardness = exact.Saturate(mask.Hardness)
	if mask.Joint < 0 || mask.Joint >= len(pose.Joints) {
		mask.Joint = pose.ClosestJoint(mask.Center)
	}
	anchor := mask.Center
	if mask.Joint != ClosestJoint {
		toJoint, _ := pose.Joints[mask.Joint].Inverse()
		anchor = toJoint.Point(mask.Center)
		if !anchor.Finite() {
			anchor = vec.Vec3{}
		}
	}
	t.masks, t.anchors = append(t.masks, mask), append(t.anchors, anchor)
	return overwritten, ok
}

// Follow moves each mask's centre with its joint.
func (t *Target) Follow(pose mesh.Pose) {
	for i := range t.masks {
		mask := &t.masks[i]
		if mask.Joint < 0 || mask.Joint >= len(pose.Joints) {
			continue
		}
		center := pose.Joints[mask.Joint].Point(t.anchors[i])
		if center.Finite() {
			mask.Center = center
		}
	}
}

// Sample returns what a shader computes for a point of the surface, given in
// world space and in the rest pose: in each channel, the greatest [Mask.Weight].
func (t *Target) Sample(posedPoint, restPoint vec.Vec3) (gore, bruise float32) {
	point := posedPoint
	if t.settings.Mode == RestPose {
		point = restPoint
	}
	for i := range t.masks {
		mask := &t.masks[i]
		distance := point.Sub(mask.centerIn(t.settings.Mode)).Len()
		if distance >= mask.Radius {
			continue
		}
		if mask.Channel == Gore {
			gore = max(gore, mask.Weight(distance))
		} else {
			bruise = max(bruise, mask.Weight(distance))
		}
	}
	return gore, bruise
}
