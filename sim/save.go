package sim

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/sim/internal/fnv"
	"github.com/flaybench/flaybench/sim/internal/snapshot"
	"github.com/flaybench/flaybench/sim/internal/spare"
	"github.com/flaybench/flaybench/sim/internal/wire"
)

// A saved actor is the magic, the version, a fingerprint of the body, the
// state, and a CRC-32 of all that.
const (
	saveMagic         = "FLAYACTR"
	newestSaveVersion = 2
	checksumBytes     = 4
)

var errOtherBody = errors.New("the actor was saved with another mesh, other regions, other layers or another size of canvas")

// MarshalBinary returns the actor's state, for a save game or for rollback. The
// preset and the mesh are not part of it. Every later release reads it.
func (a *Actor) MarshalBinary() ([]byte, error) { return a.AppendBinary(nil) }

// AppendBinary is [Actor.MarshalBinary] into the end of data. It never fails.
func (a *Actor) AppendBinary(data []byte) ([]byte, error) {
	w := wire.Writer{Data: append(data, saveMagic...)}
	version := a.saveVersion()
	w.Int(version)
	w.Uint64(a.fingerprint())
	a.writeState(&w, version)
	w.Uint32(crc32.ChecksumIEEE(w.Data[len(data):]))
	return w.Data, nil
}

// UnmarshalBinary restores a saved state into an actor made from the same mesh,
// regions and wound parameters. Under the same preset it then goes on to the
// same digests. After an error the actor is as it was.
func (a *Actor) UnmarshalBinary(data []byte) error {
	state, version, err := a.unwrap(data)
	if err != nil {
		return err
	}
	// The checksum doesn't rule out a component refusing its state after others took theirs.
	backup := backups.Take()
	defer backups.Return(backup)
	internalActor{a}.Keep(backup)
	err = a.readState(state, version)
	if err != nil {
		events := a.events
		err = errors.Join(err, internalActor{a}.Recall(backup))
		a.events = events
		return err
	}
	a.events = a.events[:0]
	return nil
}

var backups spare.Stock[snapshot.Actor]

// noteFresh takes the present state as that to which [Actor.Reset] returns.
func (a *Actor) noteFresh() {
	w, version := wire.Writer{}, a.saveVersion()
	a.writeState(&w, version)
	a.fresh = record{version, w.Data}
}

// Reset makes the actor as it was when new, under the preset that it has now. It
// keeps its memory, so a game can reuse actors and allocate nothing.
func (a *Actor) Reset() {
	if a.canvas != nil {
		a.canvas.Internal(bridge.Key{}).Reset()
	}
	_ = a.readState(a.fresh.data, a.fresh.version) // the actor's own, and so whole
	a.events = a.events[:0]
}

func (a *Actor) unwrap(data []byte) (state []byte, version int, err error) {
	rest, ok := bytes.CutPrefix(data, []byte(saveMagic))
	if !ok || len(rest) < checksumBytes {
		return nil, 0, errors.New("this is not a saved actor")
	}
	end := len(data) - checksumBytes
	r := wire.Reader{Data: data[len(saveMagic):end]}
	saved, fingerprint := r.Uint32(), r.Uint64()
	switch {
	case crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) || saved == 0:
		return nil, 0, wire.ErrDamaged
	case saved > newestSaveVersion:
		return nil, 0, fmt.Errorf("the actor was saved in version %d, and the newest that this release reads is %d", saved, newestSaveVersion)
	case fingerprint != a.fingerprint():
		return nil, 0, errOtherBody
	}
	return r.Data, int(saved), nil
}

// fingerprint covers what gives saved depths and joint numbers their meaning.
func (a *Actor) fingerprint() uint64 {
	hash, p := fnv.Empty, a.preset
	layers := p.Layers[:]
	if a.slab != nil {
		layers = layers[a.slab.region:][:1]
		hash = hash.Byte(uint8(a.slab.region)).Uint32(uint32(p.Flay.CanvasSize)).Float(p.Flay.MMPerUnit)
	} else {
		low, high := a.character.mesh.Bounds()
		hash = hash.Uint32(uint32(a.character.mesh.TriangleCount())).Vec3(low).Vec3(high)
		hash = hash.Uint32(uint32(p.Character.AtlasSizeFor(a.character.mesh))).Uint32(uint32(p.Character.AtlasVersion))
		for _, region := range a.character.regions {
			hash = hash.Byte(uint8(region))
		}
		if a.character.parts != nil {
			for _, part := range a.character.mesh.Parts() {
				hash = hash.Byte(uint8(part.Kind))
			}
		}
		if a.character.outfit != nil {
			hash = hash.Uint64(a.character.outfit.Fingerprint())
		}
	}
	for _, region := range layers {
		for _, thicknessMM := range region {
			hash = hash.Float(thicknessMM)
		}
	}
	return uint64(a.hashAnatomy(hash))
}
