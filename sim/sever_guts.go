package sim

import (
	"slices"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/sim/internal/sever"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// gutsJoints returns all that guts can hang from: the joints of a pose of the body, and
// then the same again for each piece, where that lies. It is valid until the next call.
func (c *character) gutsJoints(body mesh.Pose) []vec.Affine {
	if len(c.cuts()) == 0 {
		return body.Joints
	}
	s := c.severing
	s.gutsJoints = append(s.gutsJoints[:0], body.Joints...)
	for _, piece := range s.Pieces() {
		for _, joint := range piece.Pose.Joints {
			s.gutsJoints = append(s.gutsJoints, piece.Transform.Mul(joint))
		}
	}
	return s.gutsJoints
}

// divideGuts gives the newest piece the strands that hang from it.
func (a *Actor) divideGuts() {
	c := a.character
	count, newest := len(c.rest.Joints), len(c.cuts())
	cut := c.cuts()[newest-1]
	a.guts.Internal(bridge.Key{}).Rehang(func(old int, root vec.Vec3) int {
		joint := old % count
		if old/count == cut.Parent && cut.Carries(joint, c.rest.Joints[joint].Point(root)) {
			return newest*count + joint
		}
		return old
	})
}

// gutsJointNear returns the index, among the [character.gutsJoints], of the joint that carries a point
// of the world. Of the body and the pieces that have some of a joint, that is the nearest.
func (c *character) gutsJointNear(joint int, point vec.Vec3) int {
	const slack = 0.001 // a piece that has just been cut is where the body is
	joints, nearest := c.gutsJoints(c.bodyPose()), joint
	for i := range c.cuts() {
		own := (i+1)*len(c.rest.Joints) + joint
		nearer := joints[own].Origin.Sub(point).Len()+slack < joints[nearest].Origin.Sub(point).Len()
		if nearer && slices.Contains(c.severing.Pieces()[i].Joints, joint) {
			nearest = own
		}
	}
	return nearest
}

// spillStump lets out guts if a cut of the body, by its index, runs through the belly.
func (a *Actor) spillStump(index int) {
	c, count := a.character, a.preset.Sever.SpillCount
	cut, face := c.cuts()[index], c.stumpOf(index)
	landmark, outlying := c.mesh.LandmarkAt(cut.Joint, cut.Center)
	if count == 0 || landmark < 0 || outlying || c.mesh.Landmarks()[landmark].Name != "belly" {
		return
	}
	// They hang over the front lip, or a beast's lower one, as a face would not hold them up.
	opening, move, front := face, c.carrier(face.Joint), c.mesh.Landmarks()[landmark].Front
	opening.Position = move.Point(lipOf(cut, front))
	opening.Normal = face.Normal.Scale(0.4).Add(move.Direction(front)).UnitOr(face.Normal)
	a.autoSpilled = true
	a.Spill(opening.Spill(count, a.preset.Viscera.Seed+uint32(index)))
	a.pending = append(a.pending, Event{Kind: Spilled, Spot: opening, Region: tissue.Torso})
}

// lipOf returns a point just within a cut's edge and above its face, some way from its middle in the rest pose.
func lipOf(cut *sever.Cut, way vec.Vec3) vec.Vec3 {
	const inset, lift = 0.022, 0.014
	way = unit(way.Sub(cut.Normal.Scale(way.Dot(cut.Normal))))
	var reach float32
	for at := range cut.Edge() {
		if offset := at.Point.Sub(cut.Center); offset.Cross(way).Len() < float32(0.5*cut.Radius) {
			reach = max(reach, offset.Dot(way))
		}
	}
	return cut.Center.Add(way.Scale(reach - inset)).Add(cut.Normal.Scale(lift))
}

// trimCapsules shortens the body's capsules to its stumps, and drops those that are gone.
func (c *character) trimCapsules(capsules []vec.Capsule) []vec.Capsule {
	if len(c.cuts()) == 0 {
		return capsules
	}
	trimmed := capsules[:0]
	for i, whole := range capsules {
		if from, to, kept := c.cuts().Trim(c.mesh.Internal(bridge.Key{}).RestCapsule(i, c.parts != nil)); kept {
			trimmed = append(trimmed, vec.Capsule{A: whole.A.Lerp(whole.B, from), B: whole.A.Lerp(whole.B, to), Radius: whole.Radius})
		}
	}
	return trimmed
}
