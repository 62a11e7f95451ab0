package flay

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/noise"
	"github.com/flaybench/flaybench/sim/internal/rgb"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// plainSpot is the reference palette at one place, with nothing remembered.
type plainSpot struct {
	atMM   vec.Vec2
	tileMM float32
	seed   uint32
}

func (p plainSpot) field(perMM float32, salt uint32) (plane noise.Plane, x, y float32) {
	cells := max(exact.Round(float32(p.tileMM*perMM)), 1)
	at := p.atMM.Scale(cells / p.tileMM)
	return noise.Plane{Key: p.seed ^ salt, Period: int32(cells)}, at.X, at.Y
}

func (p plainSpot) smooth(perMM float32, salt uint32) float32 {
	return noise.Plane.Smooth(p.field(perMM, salt))
}

func (p plainSpot) cells(perMM float32, salt uint32) (nearest, gap float32) {
	nearest, next := noise.Plane.Cells(p.field(perMM, salt))
	return nearest, next - nearest
}

func (p plainSpot) sample(layer tissue.Layer, fraction float32) (color rgb.Color, roughness float32) {
	of := func(r, g, b float32) rgb.Color { return rgb.Color{R: r, G: g, B: b} }
	line := func(distance, width float32) float32 { return exact.Smoothstep((width - distance) / width) }
	switch layer {
	case tissue.Skin:
		if fraction < 0.15 {
			return of(0.72, 0.55, 0.47), 0.55
		}
		fibres := p.smooth(6, 0x51)
		return of(0.90, 0.74, 0.70).Tint(0.92 + float32(0.12*fibres)), 0.6 - float32(0.1*fibres)
	case tissue.Fat:
		nearest, gap := p.cells(0.5, 0xFA7)
		lobule, septum := of(0.93, 0.80, 0.42).Tint(0.9+float32(0.15*exact.Saturate(1-nearest))), line(exact.Saturate(gap), 0.12)
		return lobule.Blend(of(0.88, 0.76, 0.70), septum), 0.32 + float32(0.25*septum)
	case tissue.Muscle:
		_, bundleGap := p.cells(0.33333334, 0x9C1)
		nearest, gap := p.cells(1.4285715, 0x3A5)
		muscle, sheath := of(0.48224467, 0.1169739, 0.16286412).Tint(0.85+float32(0.2*exact.Saturate(1-nearest))), line(bundleGap, 0.06)
		return muscle.Blend(of(0.86, 0.78, 0.76), sheath+float32(line(gap, 0.08)*0.35)), 0.22 + float32(0.3*sheath)
	case tissue.Cortex:
		nearest, _ := p.cells(2.857143, 0xB0E)
		ivory, canal := of(0.91, 0.87, 0.77).Tint(0.94+float32(0.08*p.smooth(3, 0x77))), exact.Smoothstep((0.28-nearest)/0.1)
		return ivory.Blend(of(0.45, 0.25, 0.22), canal), 0.65 + float32(0.2*canal)
	default:
		strut := float32(line(exact.Abs(p.smooth(1.5, 0x1D3)-0.5), 0.12) * (1 - exact.Smoothstep(fraction/0.55)))
		marrow := of(0.42, 0.12, 0.12).Blend(of(0.84, 0.70, 0.40), exact.Smoothstep(float32(p.smooth(0.6, 0x4E2)*1.4)-0.2))
		return marrow.Blend(of(0.88, 0.83, 0.72), strut), (0.4 - float32(0.15*min(strut, 1))) + float32(0.25*strut)
	}
}
