package bind

import (
	"errors"
	"slices"

	"github.com/flaybench/flaybench/internal/base/suggest"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
)

// LandmarkJoint returns the joint of a landmark, or −1 if the model lacks it.
func LandmarkJoint(m *model.Model, name string) int {
	if !slices.Contains(mesh.LandmarkNames(), name) {
		Fail(BadArgument, "%s", suggest.Unknown("landmark", name, mesh.LandmarkNames()))
	}
	for _, landmark := range m.Mesh.Landmarks() {
		if landmark.Name == name {
			return landmark.Joint
		}
	}
	return -1
}

// WithLandmark returns a copy of a model with another joint for a landmark.
func WithLandmark(m *model.Model, name, joint string) *model.Model {
	corrected := *m
	var err error
	corrected.Mesh, err = m.Mesh.WithLandmarks(map[string]string{name: joint})
	Check(BadArgument, err)
	return &corrected
}

// AimOrMiss is Aim, for which a part that has been cut off is a miss.
func (a *Actor) AimOrMiss(aim mesh.Aim) (blow sim.RestBlow, lands bool) {
	blow, err := a.Aim(aim)
	if errors.Is(err, sim.ErrCutOff) {
		return blow, false
	}
	Check(BadArgument, err)
	return blow, true
}

// BlowBytes encodes a blow, or a miss as no bytes, in memory that the next call reuses.
func (a *Actor) BlowBytes(blow sim.RestBlow, landed bool) []byte {
	a.Character()
	if !landed {
		return nil
	}
	data, err := blow.AppendBinary(a.savedData[:0])
	Check(Internal, err)
	a.savedData = data
	return data
}

// StrikeBytes is Strike for the result of [Actor.BlowBytes], from anyone.
func (a *Actor) StrikeBytes(data []byte, weapon Weapon) sim.Impact {
	a.Character()
	if len(data) == 0 {
		return sim.Impact{}
	}
	var blow sim.RestBlow
	Check(BadData, blow.UnmarshalBinary(data))
	return a.Strike(blow, weapon)
}

// WoundDigest is the canvas's alone, which no pose changes. It is 0 without wounds.
func (a *Actor) WoundDigest() uint64 {
	if a.Canvas() == nil {
		return 0
	}
	digest, _ := a.Canvas().StateDigest()
	return digest
}
