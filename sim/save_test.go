package sim_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/viscera"
)

var makers = []func() *sim.Actor{newSlab, newCharacter}

// sealed gives tampered bytes a checksum that fits.
func sealed(data []byte) []byte {
	body := slices.Clone(data[:max(len(data)-4, 0)])
	return binary.LittleEndian.AppendUint32(body, crc32.ChecksumIEEE(body))
}

func TestRestoredActorGoesOnAlike(t *testing.T) {
	var f fight
	for _, newActor := range makers {
		// Rollback restores into an actor that has been further.
		original, restored := f.run(newActor(), 35), f.run(newActor(), 55)
		restored.Canvas().Shade()
		must(0, restored.UnmarshalBinary(must(original.MarshalBinary())))
		for range 50 {
			if f.run(original, 1).Digest() != f.run(restored, 1).Digest() || !slices.Equal(original.Events(), restored.Events()) {
				t.Fatalf("they part on tick %d", original.Tick())
			}
		}
		if !bytes.Equal(original.Canvas().Albedo().Pix, restored.Canvas().Albedo().Pix) {
			t.Error("the colours differ")
		}
	}
}

func TestDamagedBytesAreRefused(t *testing.T) {
	var f fight
	saved, actor := must(f.run(newSlab(), 30).MarshalBinary()), f.run(newSlab(), 15)
	before := must(actor.MarshalBinary())
	for place := 0; place < len(saved); place += 1 + place/50 {
		flipped := slices.Clone(saved)
		flipped[place] ^= 0x10
		for _, damaged := range [][]byte{flipped, saved[:place], sealed(saved[:place])} {
			if actor.UnmarshalBinary(damaged) == nil || !bytes.Equal(must(actor.MarshalBinary()), before) {
				t.Fatalf("damage at byte %d was taken", place)
			}
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	saved := must(newSlab().MarshalBinary())
	newer := slices.Clone(saved)
	newer[len("FLAYACTR")] = 9
	for cause, data := range map[string][]byte{
		"not a saved actor": []byte("{}"),
		"version 9":         sealed(newer),
		"other layers":      must(must(sim.NewSlab(small(), tissue.Head)).MarshalBinary()),
	} {
		if err := newSlab().UnmarshalBinary(data); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("the error is %v, want %q", err, cause)
		}
	}
}

// FuzzRestore mends the checksum, so that damage reaches the kernels.
func FuzzRestore(f *testing.F) {
	var actors []*sim.Actor
	for i, newActor := range makers {
		actors = append(actors, newActor())
		f.Add(uint8(i), must(actors[i].MarshalBinary()))
		f.Add(uint8(i), must(new(fight).run(newActor(), 25).MarshalBinary()))
	}
	f.Add(uint8(1), must(travelled().MarshalBinary()))
	f.Fuzz(func(t *testing.T, kind uint8, data []byte) {
		actor := actors[int(kind)%len(actors)]
		if actor.UnmarshalBinary(sealed(data)) != nil {
			return
		}
		digest := actor.Digest()
		if err := actor.UnmarshalBinary(must(actor.MarshalBinary())); err != nil || actor.Digest() != digest {
			t.Fatalf("what was restored cannot be saved again: %v", err)
		}
		actor.Shoot(fromFront(0, 1.4), must(actor.Preset().Weapon("pistol")))
		actor.Step()
		actor.LatestWound()
		actor.Canvas().Shade()
		var mesh viscera.Mesh
		for strand := range actor.Guts().Len() {
			actor.Guts().Tube(strand, 3, &mesh)
			actor.Guts().Sheet(strand, &mesh)
		}
	})
}
