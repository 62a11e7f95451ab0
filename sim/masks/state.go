package masks

import (
	"github.com/flaybench/flaybench/sim/internal/fnv"
	"github.com/flaybench/flaybench/sim/internal/wire"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// StateDigest returns a hash of every mask, or false if there are none.
func (t *Target) StateDigest() (uint64, bool) {
	hash := fnv.Empty
	for i, mask := range t.masks {
		hash = hash.Vec3(mask.Center).Vec3(mask.RestCenter).Vec3(t.anchors[i]).
			Float(mask.Radius).Float(mask.Hardness).Byte(uint8(mask.Channel)).Uint32(uint32(mask.Joint))
	}
	return uint64(hash), len(t.masks) > 0
}

// AppendBinary appends the target's masks to data. It never fails.
func (t *Target) AppendBinary(data []byte) ([]byte, error) {
	w := wire.Writer{Data: data}
	w.Int(len(t.masks))
	for i, mask := range t.masks {
		w.Vec3(mask.Center)
		w.Vec3(mask.RestCenter)
		w.Float(mask.Radius)
		w.Float(mask.Hardness)
		w.Byte(uint8(mask.Channel))
		w.Int(mask.Joint)
		w.Vec3(t.anchors[i])
	}
	return w.Data, nil
}

// UnmarshalBinary restores what a target with the same settings has saved.
// Damaged data is an error and changes nothing.
func (t *Target) UnmarshalBinary(data []byte) error {
	var (
		masks   [MaxPerTarget]Mask
		anchors [MaxPerTarget]vec.Vec3
	)
	r := wire.Reader{Data: data}
	count := r.Int(0, t.settings.PerTarget)
	for i := range count {
		mask := Mask{
			Center: r.Vec3(), RestCenter: r.Vec3(), Radius: r.Float(), Hardness: r.Float(),
			Channel: Channel(r.Byte()), Joint: r.Int(ClosestJoint, mesh.MaxJoints),
		}
		r.Require(mask.visible() && mask.Hardness >= 0 && mask.Hardness <= 1)
		masks[i], anchors[i] = mask, r.Vec3()
	}
	if err := r.Finish(); err != nil {
		return err
	}
	t.masks = append(t.masks[:0], masks[:count]...)
	t.anchors = append(t.anchors[:0], anchors[:count]...)
	return nil
}
