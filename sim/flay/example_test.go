package flay_test

import (
	"fmt"

	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

func Example() {
	settings := flay.DefaultSettings()
	canvas := flay.NewCanvas(settings, tissue.NewTable(tissue.DefaultThickness()[tissue.Limb]))

	for tick := range 3 {
		wound := flay.Wound{RadiusMM: 40, DepthMM: 10}
		report := canvas.Strike(flay.Blow{Wound: wound, UV: vec.Vec2{X: 0.4, Y: 0.4}, Tick: tick})
		fmt.Println(report.DeepestLayer, report.BoneReached)
	}
	for _, due := range flay.Due(nil, []*flay.Canvas{canvas}, settings.MaxUpdatesPerTick) {
		for _, rect := range due.Upload(nil) {
			fmt.Println("copy", due.Albedo().SubImage(rect).Bounds(), "to the GPU")
		}
	}
	// Output:
	// muscle false
	// muscle false
	// cortex true
	// copy (46,46)-(57,57) to the GPU
}
