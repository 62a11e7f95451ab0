package nonfinite

import (
	"fmt"
	"math"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/internal/shade"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/masks"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/viscera"
)

const module = "github.com/flaybench/flaybench/"

var badNumbers = []float64{math.NaN(), math.Inf(1), math.Inf(-1)}

// receiver makes a value to call methods on, with the value that it came out of.
type receiver func() (value reflect.Value, owner any)

func ours(t reflect.Type) bool {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return strings.HasPrefix(t.PkgPath(), module)
}

// receivers lists the makers' values, and the other state that an actor hands out.
func receivers() (all []receiver) {
	made := map[reflect.Type]bool{}
	for _, maker := range makers {
		made[reflect.TypeOf(maker())] = true
		all = append(all, func() (reflect.Value, any) {
			owner := maker()
			return reflect.ValueOf(owner), owner
		})
	}
	for _, newActor := range []func() *sim.Actor{character, slab} {
		for method := range reflect.TypeFor[*sim.Actor]().Methods() {
			if t := method.Type; t.NumIn() > 1 || t.NumOut() != 1 || !ours(t.Out(0)) || made[t.Out(0)] {
				continue
			}
			fresh := func() (reflect.Value, any) {
				owner := newActor()
				return reflect.ValueOf(owner).Method(method.Index).Call(nil)[0], owner
			}
			if value, _ := fresh(); !value.IsZero() {
				all = append(all, fresh)
			}
		}
	}
	return all
}

func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("takes minutes under an emulator")
	}
}

func TestFunctionsTakeAnyNumber(t *testing.T) {
	skipIfShort(t)
	for _, function := range functions {
		f := reflect.ValueOf(function)
		name := strings.TrimPrefix(runtime.FuncForPC(f.Pointer()).Name(), module)
		t.Run(name, func(t *testing.T) { tryAll(t, f, nil) })
	}
}

func TestMethodsTakeAnyNumber(t *testing.T) {
	skipIfShort(t)
	for _, fresh := range receivers() {
		value, _ := fresh()
		for method := range value.Type().Methods() {
			t.Run(value.Type().String()+"."+method.Name, func(t *testing.T) { tryAll(t, method.Func, fresh) })
		}
	}
}

// tryAll calls f with each number in its arguments spoiled in turn. The first
// argument of a method is a fresh receiver, which is spoiled too if it is a plain value.
func tryAll(t *testing.T, f reflect.Value, fresh receiver) {
	t.Helper()
	good := make([]reflect.Value, f.Type().NumIn())
	for i := range good {
		good[i] = argument(f.Type().In(i))
	}
	first := 0
	if fresh != nil {
		good[0], _ = fresh()
		if good[0].Kind() == reflect.Pointer {
			first = 1
		}
	}
	for i := first; i < len(good); i++ {
		for _, bad := range badNumbers {
			for path, value := range spoiled(good[i], bad) {
				args := slices.Clone(good)
				var owner any
				if fresh != nil {
					args[0], owner = fresh()
				}
				args[i] = value
				err := try(f, args, owner)
				if err != nil {
					t.Fatalf("with %g at argument %d%s: %v", bad, i, path, err)
				}
			}
		}
	}
}

func try(f reflect.Value, args []reflect.Value, owner any) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v\n%s", cause, debug.Stack())
		}
	}()
	call := f.Call
	if f.Type().IsVariadic() {
		call = f.CallSlice
	}
	for _, result := range call(args) {
		if !result.IsZero() {
			goOnWith(result.Interface())
		}
	}
	goOnWith(owner)
	return nil
}

// goOnWith uses a value further, and panics unless its state is still sound.
// Saved state is refused if it holds a number that is not finite.
func goOnWith(value any) {
	switch v := value.(type) {
	case *sim.Actor:
		v.Step()
		v.Shoot(chest, pistol())
		v.Step()
		must(0, v.UnmarshalBinary(must(v.MarshalBinary())))
		v.Canvas().Upload(nil)
		v.Guts().Tube(0, 3, new(viscera.Mesh))
	case *flay.Canvas:
		v.Strike(argument(reflect.TypeFor[flay.Blow]()).Interface().(flay.Blow))
		v.Advance(2)
		v.Shade()
		must(0, v.UnmarshalBinary(must(v.AppendBinary(nil))))
	case *shade.Mirror:
		v.Shade(inWound(), new(shade.Surface))
	case *mesh.Picker:
		v.Pick(chest)
	case mesh.Motion:
		goOnWith(&v)
	case *mesh.Motion:
		v.Play(70, nil, true, 5)
		v.Pose(72, new(mesh.Pose))
	case *masks.Target:
		must(0, v.UnmarshalBinary(must(v.AppendBinary(nil))))
	case *viscera.Scene:
		v.Spill(viscera.Spill{Count: 1})
		v.Step()
		must(0, v.UnmarshalBinary(must(v.AppendBinary(nil))))
	}
}
