package sim

import (
	"math"

	"github.com/flaybench/flaybench/sim/internal/wire"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// The size of one item of each list.
const (
	capsuleBytes = 28
	eventBytes   = 44
)

func (a *Actor) writeState(w *wire.Writer, version int) {
	a.writeOwnState(w)
	a.writeComponents(w, version)
}

// writeOwnState writes what belongs to no component.
func (a *Actor) writeOwnState(w *wire.Writer) {
	w.Uint64(uint64(a.tick))
	w.Bool(a.autoSpilled)
	w.Bool(a.latest.made)
	writeSpot(w, Spot{a.latest.position, a.latest.normal, a.latest.uv, a.latest.joint})
	w.Int(len(a.obstacles))
	for _, capsule := range a.obstacles {
		w.Vec3(capsule.A)
		w.Vec3(capsule.B)
		w.Float(capsule.Radius)
	}
	// Only blows leave events between steps, so none of these is a tear.
	w.Int(len(a.pending))
	for _, event := range a.pending {
		w.Int(int(event.Kind))
		w.Int(int(event.Region))
		writeSpot(w, event.Spot)
	}
	pose := a.Pose()
	for _, joint := range pose.Joints {
		for _, column := range [...]vec.Vec3{joint.X, joint.Y, joint.Z, joint.Origin} {
			w.Vec3(column)
		}
	}
	for _, weight := range pose.MorphWeights {
		w.Float(weight)
	}
}

func (a *Actor) readState(data []byte, version int) error {
	r := wire.Reader{Data: data}
	a.readOwnState(&r)
	return a.readComponents(&r, version)
}

func (a *Actor) readOwnState(r *wire.Reader) {
	pose := a.Pose()
	tick := r.Uint64()
	r.Require(tick <= math.MaxInt/2)
	a.tick, a.autoSpilled = int(tick), r.Bool()
	made, spot := r.Bool(), readSpot(r, len(pose.Joints))
	a.latest = wound{made, spot.UV, spot.Joint, spot.Position, spot.Normal}
	a.obstacles, a.pending = a.obstacles[:0], a.pending[:0]
	for range r.Count(capsuleBytes) {
		a.obstacles = append(a.obstacles, vec.Capsule{A: r.Vec3(), B: r.Vec3(), Radius: r.Float()})
	}
	for range r.Count(eventBytes) {
		kind, region := EventKind(r.Int(0, int(Spilled))), tissue.Region(r.Int(0, tissue.RegionCount-1))
		a.pending = append(a.pending, Event{Kind: kind, Region: region, Spot: readSpot(r, len(pose.Joints))})
	}
	for i := range pose.Joints {
		pose.Joints[i] = vec.Affine{X: r.Vec3(), Y: r.Vec3(), Z: r.Vec3(), Origin: r.Vec3()}
	}
	for i := range pose.MorphWeights {
		pose.MorphWeights[i] = r.Float()
	}
	if a.character != nil {
		a.character.pickerPosed = false
	}
}

func writeSpot(w *wire.Writer, spot Spot) {
	w.Vec3(spot.Position)
	w.Vec3(spot.Normal)
	w.Float(spot.UV.X)
	w.Float(spot.UV.Y)
	w.Int(spot.Joint)
}

func readSpot(r *wire.Reader, joints int) Spot {
	return Spot{r.Vec3(), r.Vec3(), vec.Vec2{X: r.Float(), Y: r.Float()}, r.Int(0, max(joints-1, 0))}
}
