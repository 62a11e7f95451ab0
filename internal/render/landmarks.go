package render

import (
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/vec"
)

// Facing is the name of the [Landmark] that leads from the trunk the way that the character faces.
const Facing = "front"

// Landmark is the axis of one of a character's landmarks, in the world.
type Landmark struct {
	Name     string
	From, To vec.Vec3
}

func poseLandmarks(actor *sim.Actor) (posed []Landmark) {
	body := actor.Mesh()
	if body == nil {
		return nil
	}
	const facingRadii = 2.5
	rest := body.RestPose().Joints
	for _, landmark := range body.Landmarks() {
		fromRest, invertible := rest[landmark.Joint].Inverse()
		if !invertible {
			continue
		}
		toWorld := actor.Pose().Joints[landmark.Joint].Mul(fromRest)
		posed = append(posed, Landmark{landmark.Name, toWorld.Point(landmark.From), toWorld.Point(landmark.To)})
		if landmark.Name == "belly" {
			ahead := landmark.From.Add(body.Facing().Scale(facingRadii * landmark.Radius))
			posed = append(posed, Landmark{Facing, toWorld.Point(landmark.From), toWorld.Point(ahead)})
		}
	}
	return posed
}
