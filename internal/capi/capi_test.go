package capi_test

import (
	"strings"
	"testing"

	"github.com/flaybench/flaybench/internal/capi"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/sim/viscera"
)

func newSlab(t *testing.T) capi.Handle {
	t.Helper()
	slab, err := sim.NewSlab(presets.Default(), tissue.Limb)
	if err != nil {
		t.Fatal(err)
	}
	slab.Spill(viscera.Spill{Origin: vec.Vec3{Y: 1}, Direction: vec.Vec3{Z: 1}, Count: 2})
	return capi.RegisterActor(slab, nil)
}

func wantStatus(t *testing.T, want capi.Status, words string, body func()) {
	t.Helper()
	if status, message := capi.Guard(body); status != want || !strings.Contains(message, words) {
		t.Errorf("got status %d, %q; want %d, %q", status, message, want, words)
	}
}

func TestAPanicBecomesAStatusAndFreesTheActor(t *testing.T) {
	slab := newSlab(t)
	wantStatus(t, capi.Internal, "a bug in Flaybench: runtime error: index out of range", func() {
		a := capi.Borrow(slab)
		defer a.Return()
		_ = a.Events()[0]
	})
	wantStatus(t, capi.OK, "", func() { capi.Release(slab) })
}

func TestAFailedStepMovesNoActor(t *testing.T) {
	free, borrowed, released := newSlab(t), newSlab(t), newSlab(t)
	capi.Release(released)
	defer capi.Borrow(borrowed).Return()
	wantStatus(t, capi.Busy, "in use", func() { capi.Step([]capi.Handle{free, borrowed}) })
	wantStatus(t, capi.StaleHandle, "released", func() { capi.Step([]capi.Handle{free, released}) })
	wantStatus(t, capi.OK, "", func() { capi.Step([]capi.Handle{free}) })
	if tick := capi.Borrow(free).Tick(); tick != 1 {
		t.Errorf("the actor is at tick %d", tick)
	}
}

func TestAFramesReadingAllocatesNothing(t *testing.T) {
	slab := newSlab(t)
	allocations := testing.AllocsPerRun(20, func() {
		capi.Guard(func() {
			a := capi.Borrow(slab)
			defer a.Return()
			a.Hit(vec.Vec2{X: 0.5, Y: 0.5}, a.Weapon("pistol", 0, 0))
			a.TakeDirty(4)
			a.GutsMesh(capi.Tubes, 8)
			a.Save()
		})
	})
	if allocations != 0 {
		t.Errorf("%g allocations", allocations)
	}
}
