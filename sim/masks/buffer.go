package masks

import (
	"errors"
	"fmt"
)

// MaxSlots is the most targets that one [Buffer] holds.
const MaxSlots = 1 << 16

// The parts of a slot, in floats. Each is a whole number of vec4s.
const (
	headerFloats = 4
	maskFloats   = 8
)

var (
	// ErrFull means that every slot of a buffer is in use.
	ErrFull = errors.New("the mask buffer is full")
	// ErrStaleHandle means that a handle was released or never acquired.
	ErrStaleHandle = errors.New("the mask handle is stale")
)

// Buffer holds the masks of many targets in one array of vec4s, ready for a
// uniform, storage or texture buffer. With room for n masks per target, slot s
// starts at vec4 number s·(1 + 2·n) and holds:
//
//	vec4 0        count     mode      0            0
//	vec4 1 + 2·i  centre.x  centre.y  centre.z     radius
//	vec4 2 + 2·i  gore      bruise    inverseFade  hardness
//
// Masks i = 0 … count − 1 are in use and the rest are zero. Mode is 0 for
// [JointSpheres], with centres in world space, and 1 for [RestPose], with
// centres in the rest pose. One of gore and bruise is 1 and the other 0.
// With p the surface point in the mode's space, a shader computes:
//
//	damage = vec2(0)
//	for each mask in use:
//		t = clamp((radius − length(p − centre)) · inverseFade, 0, 1)
//		damage = max(damage, vec2(gore, bruise) · t·t·(3 − 2·t))
//
// That is what [Target.Sample] returns. Blend to the bruise by damage.y first,
// and then to gore by damage.x.
type Buffer struct {
	floats    []float32
	perTarget int
	// generations counts each slot's acquisitions and releases, so it is odd
	// while the slot is in use.
	generations []uint64
	// free is a stack of the slots not in use.
	free []int
}

// Handle is the right to one slot of the [Buffer] that gave it out. The zero
// Handle is always stale.
type Handle struct {
	buffer     *Buffer
	slot       int
	generation uint64
}

// Slot returns the number by which a shader finds the target's masks.
func (h Handle) Slot() int { return h.slot }

// NewBuffer returns a buffer of free slots, each with room for perTarget masks.
func NewBuffer(slots, perTarget int) (*Buffer, error) {
	if slots < 1 || slots > MaxSlots {
		return nil, fmt.Errorf("a mask buffer has 1 to %d slots, not %d", MaxSlots, slots)
	}
	if perTarget < 1 || perTarget > MaxPerTarget {
		return nil, fmt.Errorf("a slot holds 1 to %d masks, not %d", MaxPerTarget, perTarget)
	}
	b := &Buffer{perTarget: perTarget, generations: make([]uint64, slots), free: make([]int, slots)}
	b.floats = make([]float32, slots*b.SlotFloats())
	for i := range b.free {
		b.free[i] = slots - 1 - i
	}
	return b, nil
}

// Floats returns the whole buffer. Its length and address never change.
func (b *Buffer) Floats() []float32 { return b.floats }

// SlotFloats returns the length of one slot.
func (b *Buffer) SlotFloats() int { return headerFloats + maskFloats*b.perTarget }

// Acquire takes a free slot, which holds no masks, or returns [ErrFull].
func (b *Buffer) Acquire() (Handle, error) {
	if len(b.free) == 0 {
		return Handle{}, ErrFull
	}
	slot := b.free[len(b.free)-1]
	b.free = b.free[:len(b.free)-1]
	b.generations[slot]++
	return Handle{b, slot, b.generations[slot]}, nil
}

// Release empties a slot and frees it for another target.
func (b *Buffer) Release(handle Handle) error {
	floats, err := b.slotOf(handle)
	if err != nil {
		return err
	}
	clear(floats)
	b.generations[handle.slot]++
	b.free = append(b.free, handle.slot)
	return nil
}

// Write copies a target's masks into its slot. Call it after the target
// changes, which under [JointSpheres] is after every new pose.
func (b *Buffer) Write(handle Handle, target *Target) error {
	floats, err := b.slotOf(handle)
	if err != nil {
		return err
	}
	if keeps := target.settings.PerTarget; keeps > b.perTarget {
		return fmt.Errorf("the target keeps %d masks, but a slot of this buffer holds %d", keeps, b.perTarget)
	}
	clear(floats)
	mode := target.settings.Mode
	floats[0], floats[1] = float32(len(target.masks)), flag(mode == RestPose)
	for i, mask := range target.masks {
		center := mask.centerIn(mode)
		copy(floats[headerFloats+maskFloats*i:], []float32{
			center.X, center.Y, center.Z, mask.Radius,
			flag(mask.Channel == Gore), flag(mask.Channel == Bruise), mask.inverseFade(), mask.Hardness,
		})
	}
	return nil
}

func (b *Buffer) slotOf(handle Handle) ([]float32, error) {
	if handle.buffer != b || b.generations[handle.slot] != handle.generation {
		return nil, ErrStaleHandle
	}
	return b.floats[handle.slot*b.SlotFloats():][:b.SlotFloats()], nil
}

func flag(set bool) float32 {
	if set {
		return 1
	}
	return 0
}
