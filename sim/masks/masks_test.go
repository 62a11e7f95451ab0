package masks

import (
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// twoJoints has one joint at the origin and one along X.
func twoJoints(x float32) mesh.Pose {
	second := vec.Identity()
	second.Origin.X = x
	return mesh.Pose{Joints: []vec.Affine{vec.Identity(), second}}
}

func goreAt(x float32) Mask {
	return Mask{Center: vec.Vec3{X: x}, RestCenter: vec.Vec3{X: x}, Radius: 0.1, Channel: Gore, Joint: ClosestJoint}
}

func TestMaskMovesWithTheClosestJoint(t *testing.T) {
	target := NewTarget(DefaultSettings())
	target.Add(goreAt(0.25), twoJoints(1))
	target.Add(goreAt(0.75), twoJoints(1))
	target.Follow(twoJoints(3))
	if masks := target.Masks(); masks[0].Center.X != 0.25 || masks[1].Center.X != 2.75 {
		t.Errorf("the masks are %+v", masks)
	}
}

func TestNextMaskOverwritesTheOldest(t *testing.T) {
	target := NewTarget(DefaultSettings())
	for i := range 20 {
		old, overwrote := target.Add(goreAt(float32(i)), twoJoints(1))
		if overwrote != (i >= DefaultPerTarget) || overwrote && old.RestCenter.X != float32(i-DefaultPerTarget) {
			t.Fatalf("mask %d overwrote %+v (%v)", i, old, overwrote)
		}
	}
}

func TestOnlyJointSpheresStainAPassingLimb(t *testing.T) {
	for mode, want := range map[Mode]float32{JointSpheres: 1, RestPose: 0} {
		target := NewTarget(Settings{PerTarget: 1, Mode: mode})
		target.Add(goreAt(0), twoJoints(1))
		if passing, _ := target.Sample(vec.Vec3{}, vec.Vec3{X: 1}); passing != want {
			t.Errorf("mode %d gives a passing limb %g", mode, passing)
		}
		if gore, bruise := target.Sample(vec.Vec3{X: 0.05}, vec.Vec3{X: 0.05}); gore != 0.5 || bruise != 0 {
			t.Errorf("mode %d gives %g and %g halfway out", mode, gore, bruise)
		}
	}
}

func TestSavedMasksGoOnAlike(t *testing.T) {
	first, second := NewTarget(DefaultSettings()), NewTarget(DefaultSettings())
	for i := range 8 {
		first.Add(goreAt(float32(i)), twoJoints(1))
	}
	saved, _ := first.AppendBinary(nil)
	if second.UnmarshalBinary(saved[:len(saved)-1]) == nil || len(second.Masks()) > 0 {
		t.Error("cut-off data was taken")
	}
	if err := second.UnmarshalBinary(saved); err != nil {
		t.Fatal(err)
	}
	for _, target := range []*Target{first, second} {
		target.Add(goreAt(-1), twoJoints(1))
		target.Follow(twoJoints(2))
	}
	if !slices.Equal(first.Masks(), second.Masks()) {
		t.Errorf("%+v became %+v", first.Masks(), second.Masks())
	}
}

func TestSlotsHaveOneOwner(t *testing.T) {
	const slots = 3
	marked := NewTarget(DefaultSettings())
	marked.Add(goreAt(1), twoJoints(1))
	rapid.Check(t, func(t *rapid.T) {
		buffer, _ := NewBuffer(slots, DefaultPerTarget)
		live, stale := []Handle{}, []Handle{{}}
		count := func(h Handle) float32 { return buffer.Floats()[h.Slot()*buffer.SlotFloats()] }
		t.Repeat(map[string]func(*rapid.T){
			"acquire": func(t *rapid.T) {
				handle, err := buffer.Acquire()
				if errors.Is(err, ErrFull) != (len(live) == slots) {
					t.Fatalf("with %d in use: %v", len(live), err)
				}
				if err == nil {
					if count(handle) != 0 || buffer.Write(handle, marked) != nil {
						t.Fatal("a new slot should be empty and writable")
					}
					live = append(live, handle)
				}
			},
			"release": func(t *rapid.T) {
				if len(live) == 0 {
					t.Skip()
				}
				i := rapid.IntRange(0, len(live)-1).Draw(t, "which")
				if err := buffer.Release(live[i]); err != nil {
					t.Fatal(err)
				}
				stale = append(stale, live[i])
				live = slices.Delete(live, i, i+1)
			},
			"": func(t *rapid.T) {
				for _, handle := range stale {
					if !errors.Is(buffer.Write(handle, marked), ErrStaleHandle) || !errors.Is(buffer.Release(handle), ErrStaleHandle) {
						t.Fatal("a stale handle was taken")
					}
				}
				if slices.ContainsFunc(live, func(h Handle) bool { return count(h) != 1 }) {
					t.Fatal("a living slot lost its mask")
				}
			},
		})
	})
}
