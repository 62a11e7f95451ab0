package model_test

import (
	"context"
	"fmt"
	"log"

	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/vec"
)

func Example() {
	// Any .glb or .gltf path will do in place of the mannequin.
	figure, err := model.Load(context.Background(), model.Mannequin, model.Options{})
	if err != nil {
		log.Fatal(err)
	}
	walk, err := figure.Clip("walk")
	if err != nil {
		log.Fatal(err)
	}
	var pose mesh.Pose
	figure.Mesh.Animate(walk, 0.3, vec.Identity(), &pose)
	fmt.Printf("%d triangles; a stride takes %.1f s\n", figure.Mesh.TriangleCount(), walk.Seconds)
	// Output: 28000 triangles; a stride takes 1.2 s
}
