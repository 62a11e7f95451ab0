package presets_test

import (
	"fmt"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/tissue"
)

func Example() {
	preset, err := presets.Parse("ogre.json", []byte(`{"format": 1, "layers": {"limb": {"fat_mm": 30}}}`))
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(preset.Layers[tissue.Limb])

	_, err = presets.Parse("ogre.json", []byte(`{"format": 1, "viscera": {"gravty": 9.81}}`))
	fmt.Println(err)
	// Output:
	// [1.9 30 18.7 5 8]
	// ogre.json:1:27: viscera.gravty: unknown key "gravty"; the nearest known key is "gravity"
}
