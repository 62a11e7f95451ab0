package replay_test

import (
	"context"
	"fmt"
	"log"

	"github.com/flaybench/flaybench/sim/replay"
)

func Example() {
	ctx := context.Background()
	scene, err := replay.Load(ctx, "reference", "tethers")
	if err != nil {
		log.Fatal(err)
	}
	recording, err := replay.Run(ctx, scene, nil)
	if err != nil {
		log.Fatal(err)
	}
	guts := recording.At(scene.Script.Ticks).Guts
	fmt.Printf("%d of %d links torn, ending at %016x\n", guts.LinksTorn, guts.Links, recording.GutsDigest)
	// Output: 9 of 30 links torn, ending at 3287f1ba16201294
}
