package mesh_test

import (
	"fmt"
	"log"

	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

func Example() {
	body, err := mesh.New(mesh.Geometry{Positions: []vec.Vec3{{}, {X: 1}, {Y: 1}}, Indices: []uint32{0, 1, 2}})
	if err != nil {
		log.Fatal(err)
	}
	pose := body.RestPose()
	pose.Joints[0].Origin.Z = 2

	picker := mesh.NewPicker(body)
	picker.SetPose(pose)
	hit, ok := picker.Pick(vec.Ray{Origin: vec.Vec3{X: 0.25, Y: 0.5, Z: 5}, Direction: vec.Vec3{Z: -1}})
	fmt.Println(ok, hit.Distance, hit.RestPoint)
	// Output: true 3 {0.25 0.5 0}
}
