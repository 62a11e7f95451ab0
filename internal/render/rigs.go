package render

import (
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/sim/vec"
)

// rigs holds each [Lighting]. The key's direction is relative to the front of
// what is framed, so that shadows stay put while the camera orbits. The other
// lamps travel with the camera, so that no side is left in the dark.
var rigs = [...]studio.Rig{
	Studio: {
		Key:    lamp(-0.45, 0.6, 0.68, 0.11, studio.RGB{R: 1.1, G: 1.06, B: 1}),
		Fill:   lamp(0.4, 0.2, 0.9, 0.09, studio.RGB{R: 0.27, G: 0.28, B: 0.3}),
		Rim:    lamp(0.74, 0.45, -0.5, 0.16, studio.RGB{R: 0.42, G: 0.47, B: 0.55}),
		Sky:    studio.RGB{R: 0.14, G: 0.15, B: 0.18},
		Ground: studio.RGB{R: 0.07, G: 0.06, B: 0.055},
		Wall:   [3]float32{0.115, 0.12, 0.135}, Floor: [3]float32{0.35, 0.35, 0.365},
	},
	Daylight: {
		Key:    lamp(0.42, 0.76, 0.55, 0.03, studio.RGB{R: 1.55, G: 1.38, B: 1.1}),
		Fill:   lamp(-0.5, 0.35, 0.8, 0.25, studio.RGB{R: 0.11, G: 0.13, B: 0.16}),
		Rim:    lamp(-0.7, 0.5, -0.5, 0.3, studio.RGB{R: 0.15, G: 0.2, B: 0.28}),
		Sky:    studio.RGB{R: 0.24, G: 0.33, B: 0.5},
		Ground: studio.RGB{R: 0.24, G: 0.19, B: 0.13},
		Wall:   [3]float32{0.46, 0.56, 0.66}, Floor: [3]float32{0.76, 0.71, 0.62},
	},
	Night: {
		Key:    lamp(-0.8, 0.42, 0.46, 0.08, studio.RGB{R: 1.6, G: 1.12, B: 0.68}),
		Fill:   lamp(0.3, 0.3, 0.9, 0.08, studio.RGB{R: 0.07, G: 0.1, B: 0.14}),
		Rim:    lamp(0.88, 0.3, -0.36, 0.1, studio.RGB{R: 0.25, G: 0.62, B: 1}),
		Sky:    studio.RGB{R: 0.025, G: 0.04, B: 0.075},
		Ground: studio.RGB{R: 0.02, G: 0.015, B: 0.012},
		Wall:   [3]float32{0.035, 0.045, 0.075}, Floor: [3]float32{0.23, 0.19, 0.16},
	},
}

func lamp(right, up, front, size float32, color studio.RGB) studio.Lamp {
	return studio.Lamp{Toward: studio.Unit(vec.Vec3{X: right, Y: up, Z: front}), Color: color, Size: size}
}

// rig sets the lamps up in the world.
func (l Lighting) rig(framed frame, view *studio.View) *studio.Rig {
	rig := rigs[l]
	rig.Key.Toward = framed.turn(rig.Key.Toward)
	for _, lamp := range []*studio.Lamp{&rig.Fill, &rig.Rim} {
		to := lamp.Toward
		lamp.Toward = view.Right.Scale(to.X).Add(view.Up.Scale(to.Y)).Sub(view.Forward.Scale(to.Z))
	}
	return &rig
}
