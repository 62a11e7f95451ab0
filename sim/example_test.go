package sim_test

import (
	"fmt"
	"image"
	"log"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/sim/viscera"
)

func Example() {
	preset, err := presets.Load("reference") // or the path of a saved preset
	if err != nil {
		log.Fatal(err)
	}
	actor, err := sim.NewSlab(preset, tissue.Torso)
	if err != nil {
		log.Fatal(err)
	}
	pistol, _ := preset.Weapon("pistol")
	var dirty []image.Rectangle
	var tube viscera.Mesh

	for tick := range 2 * sim.TicksPerSecond {
		if tick%20 == 0 {
			actor.Shoot(vec.Ray{Origin: vec.Vec3{Y: 1.4, Z: 3}, Direction: vec.Vec3{Z: -1}}, pistol)
		}
		actor.Step()
		for _, event := range actor.Events() {
			if event.Kind == sim.BoneExposed {
				fmt.Println(event.Kind, "on tick", tick)
				actor.Spill(event.Spill(2, preset.Viscera.Seed))
			}
		}
		dirty = actor.Canvas().Upload(dirty[:0]) // copy these parts of Albedo and Material to the GPU
		for strand := range actor.Guts().Len() {
			actor.Guts().Tube(strand, 8, &tube) // and draw it
		}
	}
	fmt.Printf("digest %016x\n", actor.Digest())
	// Output:
	// bone exposed on tick 80
	// digest 71aa46a9b6efb559
}
