package viscera_test

import (
	"fmt"

	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/sim/viscera"
)

func Example() {
	scene := viscera.NewScene(viscera.DefaultSettings())
	scene.Spill(viscera.Spill{Origin: vec.Vec3{Y: 1.4}, Direction: vec.Vec3{Z: 1}, Count: 2, AnchorEvery: []int{12}})

	var tube viscera.Mesh
	for range 60 {
		scene.Step()
		for strand := range scene.Len() {
			scene.Tube(strand, 8, &tube) // and draw it
		}
	}
	stats := scene.Stats()
	fmt.Printf("%d of %d links torn\n", stats.LinksTorn, stats.Links)
	// Output: 6 of 6 links torn
}
