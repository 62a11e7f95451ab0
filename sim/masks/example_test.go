package masks_test

import (
	"fmt"
	"log"

	"github.com/flaybench/flaybench/sim/masks"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

func Example() {
	buffer, err := masks.NewBuffer(100, masks.DefaultPerTarget)
	if err != nil {
		log.Fatal(err)
	}
	handle, err := buffer.Acquire()
	if err != nil {
		log.Fatal(err)
	}
	target, pose := masks.NewTarget(masks.DefaultSettings()), mesh.Pose{Joints: []vec.Affine{vec.Identity()}}
	target.Add(masks.Mask{Center: vec.Vec3{Y: 1.5}, Radius: 0.25, Channel: masks.Bruise, Joint: masks.ClosestJoint}, pose)

	// Each frame: follow the pose, write, and upload the buffer.
	pose.Joints[0].Origin.X = 2
	target.Follow(pose)
	if err := buffer.Write(handle, target); err != nil {
		log.Fatal(err)
	}
	fmt.Println(buffer.Floats()[handle.Slot()*buffer.SlotFloats():][:12])
	// Output: [1 0 0 0 2 1.5 0 0.25 0 1 4 0]
}
