package soak

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math"
	"reflect"
	"testing"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/internal/testing/tamper"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/vec"
)

// FuzzSavedActor mends the checksum. The two that follow get past the compression of wounds and of blood.
func FuzzSavedActor(f *testing.F) {
	for _, ticks := range []int{3, 8, 40} {
		f.Add(must(afterBrawl(ticks).MarshalBinary()), []byte{})
	}
	f.Fuzz(func(_ *testing.T, data, edits []byte) {
		body := tamper.Words(data[:max(len(data)-4, 0)], edits)
		actor := afterBrawl(0)
		if actor.UnmarshalBinary(binary.LittleEndian.AppendUint32(body, crc32.ChecksumIEEE(body))) == nil {
			_ = actor.Sever(blowOn(actor.Mesh(), 9), false) // a refusal is as good
			use(actor, "rifle")
		}
	})
}

// FuzzSavedWounds changes texels before they are packed. An edit is a plane, a texel and a value.
func FuzzSavedWounds(f *testing.F) {
	const editBytes = 7
	var seed []byte
	for plane := range byte(7) {
		seed = append(seed, plane, 200, 1, 90, 9, 200, 3)
	}
	f.Add(seed)
	saved := must(afterBrawl(2).MarshalBinary())
	f.Fuzz(func(_ *testing.T, edits []byte) {
		source, actor := afterBrawl(0), afterBrawl(0)
		must(0, source.UnmarshalBinary(saved))
		var view paged.View
		source.Canvas().Internal(bridge.Key{}).Show(&view)
		m := view.Marks
		planes := []func(int, uint32){
			setter(&m.Depths), setter(&m.Rims), setter(&m.Blood), setter(&m.Bruises), setter(&m.Baked), setter(&m.Shafts), setter(&m.Floors),
		}
		for ; len(edits) >= editBytes; edits = edits[editBytes:] {
			planes[int(edits[0])%len(planes)](int(binary.LittleEndian.Uint16(edits[1:])), binary.LittleEndian.Uint32(edits[3:]))
		}
		if actor.Canvas().UnmarshalBinary(must(source.Canvas().AppendBinary(nil))) == nil {
			use(actor, "axe")
		}
	})
}

func setter[T paged.Value](plane *paged.Plane[T]) func(texel int, value uint32) {
	return func(texel int, value uint32) { *plane.Ref(texel % (plane.Texels * plane.Texels)) = T(value) }
}

// FuzzSavedBlood changes numbers before they are packed.
func FuzzSavedBlood(f *testing.F) {
	f.Add([]byte{})
	f.Add([]byte{20, 0, 22, 90, 1, 0, 200, 2, 20})
	bloody := afterBrawl(6)
	for range 120 {
		bloody.Step()
	}
	saved := must(bloody.MarshalBinary())
	f.Fuzz(func(_ *testing.T, edits []byte) {
		actor := afterBrawl(0)
		must(0, actor.UnmarshalBinary(saved))
		flow := actor.Internal(bridge.Key{}).Blood()
		numbers := numbersIn(reflect.ValueOf(flow).Elem().FieldByName("state"))
		tamper.Each(edits, len(numbers), func(place, choice int) {
			number := reflect.NewAt(numbers[place].Type(), numbers[place].Addr().UnsafePointer()).Elem()
			value := tamper.Number(choice)
			if !number.CanFloat() {
				value = min(math.Abs(value), 1<<62)
			}
			number.Set(reflect.ValueOf(value).Convert(number.Type()))
		})
		if flow.Restore(flow.Save(nil)) == nil {
			use(actor, "pistol")
		}
	})
}

func numbersIn(value reflect.Value) (numbers []reflect.Value) {
	switch value.Kind() {
	case reflect.Struct:
		for _, field := range value.Fields() {
			numbers = append(numbers, numbersIn(field)...)
		}
	case reflect.Slice, reflect.Array:
		// A few items stand for all.
		for i := range min(value.Len(), 2) {
			numbers = append(numbers, numbersIn(value.Index(i))...)
		}
	case reflect.Bool:
	default:
		numbers = append(numbers, value)
	}
	return numbers
}

// FuzzBlow holds a blow from the network to leaving an actor that can be saved and restored.
func FuzzBlow(f *testing.F) {
	whole := afterBrawl(0)
	from := vec.Ray{Origin: vec.Vec3{Y: 1.3, Z: 3}, Direction: vec.Vec3{X: -0.05, Z: -1}}
	slash, _ := whole.RestSlash(from, vec.Ray{Origin: from.Origin, Direction: vec.Vec3{X: 0.05, Z: -1}})
	for weapon, blow := range []sim.RestBlow{blowOn(whole.Mesh(), 0), slash} {
		f.Add(must(blow.AppendBinary(nil)), []byte{}, uint8(weapon))
	}
	saved, weapons := must(afterBrawl(8).MarshalBinary()), lightPreset().WeaponNames()
	f.Fuzz(func(t *testing.T, data, edits []byte, choice uint8) {
		var blow sim.RestBlow
		if blow.UnmarshalBinary(tamper.Words(data, edits)) != nil {
			return
		}
		actor := afterBrawl(0)
		if choice&0x80 != 0 {
			must(0, actor.UnmarshalBinary(saved))
		}
		if _, err := actor.Strike(blow, must(lightPreset().Weapon(weapons[int(choice)%len(weapons)]))); err != nil {
			return
		}
		_ = actor.Sever(blow, choice&0x40 != 0) // a refusal is as good
		use(actor)
		if err := errors.Join(checkNumbers(actor), actor.UnmarshalBinary(must(actor.MarshalBinary()))); err != nil {
			t.Fatalf("after %+v: %v", blow, err)
		}
	})
}
