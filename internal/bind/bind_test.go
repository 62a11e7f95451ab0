package bind_test

import (
	"strings"
	"testing"

	"github.com/flaybench/flaybench/internal/bind"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/sim/viscera"
)

func newSlab(t *testing.T) bind.Handle {
	t.Helper()
	slab := bind.NewSlab(presets.Default(), tissue.Limb)
	a := bind.Borrow(slab)
	defer a.Return()
	a.Spill(viscera.Spill{Origin: vec.Vec3{Y: 1}, Direction: vec.Vec3{Z: 1}, Count: 2})
	return slab
}

func wantStatus(t *testing.T, want bind.Status, words string, body func()) {
	t.Helper()
	if status, message := bind.Guard(body); status != want || !strings.Contains(message, words) {
		t.Errorf("got status %d, %q; want %d, %q", status, message, want, words)
	}
}

func TestAPanicBecomesAStatusAndFreesTheActor(t *testing.T) {
	slab := newSlab(t)
	wantStatus(t, bind.Internal, "a bug in Flaybench: runtime error: index out of range", func() {
		a := bind.Borrow(slab)
		defer a.Return()
		_ = a.Events()[0]
	})
	wantStatus(t, bind.OK, "", func() { bind.Release(slab) })
}

func TestAFailedStepMovesNoActor(t *testing.T) {
	free, borrowed, released := newSlab(t), newSlab(t), newSlab(t)
	bind.Release(released)
	defer bind.Borrow(borrowed).Return()
	wantStatus(t, bind.Busy, "in use", func() { bind.Step([]bind.Handle{free, borrowed}) })
	wantStatus(t, bind.StaleHandle, "released", func() { bind.Step([]bind.Handle{free, released}) })
	wantStatus(t, bind.OK, "", func() { bind.Step([]bind.Handle{free}) })
	if tick := bind.Borrow(free).Tick(); tick != 1 {
		t.Errorf("the actor is at tick %d", tick)
	}
}

func TestAFramesReadingAllocatesNothing(t *testing.T) {
	slab := newSlab(t)
	allocations := testing.AllocsPerRun(20, func() {
		bind.Guard(func() {
			a := bind.Borrow(slab)
			defer a.Return()
			a.Hit(vec.Vec2{X: 0.5, Y: 0.5}, a.Weapon("pistol", 0, 0).Weapon)
			a.TakeDirty(4)
			a.GutsMesh(bind.Tubes, 8)
			a.Save()
		})
	})
	if allocations != 0 {
		t.Errorf("%g allocations", allocations)
	}
}
