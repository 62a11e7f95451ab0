package script_test

import (
	"fmt"

	"github.com/flaybench/flaybench/sim/script"
)

func Example() {
	s, err := script.Parse("fight.json", []byte(`{"format": 1, "ticks": 60, "events": [
		{"tick": 10, "type": "hit", "uv": [0.5, 0.5], "weapon": "pistol"}
	]}`))
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(s.Events[0].Type, "on the", s.Target.Region, "at tick", s.Events[0].Tick)
	// Output: hit on the limb at tick 10
}
