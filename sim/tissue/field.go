package tissue

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/noise"
	"github.com/flaybench/flaybench/sim/vec"
)

// place is where grain is sampled, in millimetres: on a plane, whose fibres run
// along Y, or in a solid.
type place struct {
	at, fibre vec.Vec3
	solid     bool
}

// field is noise of one size.
type field struct {
	probe            noise.Probe
	acrossMM, downMM float32 // cells per millimetre on a plane
	perMM            float32 // and in a solid
	squeeze          float32 // the share of a distance along the fibre that doesn't count
	cellMM           float32
	texelCells       float32 // a texel's width, or 0 if grain doesn't fade
	contrast         float32 // 0 once a cell is smaller than a texel
}

// fieldSettings holds what all the fields of a palette share.
type fieldSettings struct {
	seed                   uint32
	tileMM, texelMM, scale float32
}

func (w fieldSettings) field(perMM float32, salt uint32, stretch float32) field {
	perMM = float32(perMM / w.scale)
	// A whole number of cells fits the tile, so that the pattern repeats.
	columns := exact.Clamp(exact.Round(float32(w.tileMM*perMM)), 1, noise.Limit)
	rows := exact.Clamp(exact.Round(float32(w.tileMM*perMM)/stretch), 1, noise.Limit)
	texelCells := float32(w.texelMM * perMM)
	return field{
		probe:    noise.Probe{Plane: noise.Plane{Key: w.seed ^ salt, Period: int32(rows)}},
		acrossMM: columns / w.tileMM, downMM: rows / w.tileMM,
		perMM: perMM, squeeze: 1 - 1/stretch, cellMM: 1 / perMM,
		texelCells: texelCells,
		contrast:   exact.Smoothstep((0.8 - texelCells) / 0.5),
	}
}

func (f *field) inSolid(p *place) vec.Vec3 {
	return p.at.Sub(p.fibre.Scale(float32(p.at.Dot(p.fibre) * f.squeeze))).Scale(f.perMM)
}

// fade moves a value towards its mean over a texel.
func (f *field) fade(value, mean float32) float32 {
	if f.contrast == 1 {
		return value
	}
	return exact.Mix(mean, value, f.contrast)
}

// smooth returns value noise, from 0 to 1.
func (f *field) smooth(p *place) float32 {
	switch {
	case f.contrast == 0:
		return 0.5
	case p.solid:
		return f.fade(f.probe.SolidSmooth(f.inSolid(p)), 0.5)
	default:
		return f.fade(f.probe.Smooth(float32(p.at.X*f.acrossMM), float32(p.at.Y*f.downMM)), 0.5)
	}
}

// cells returns how far the nearest cell's site is, and how much further the
// next: 0 on the wall between them.
func (f *field) cells(p *place) (nearest, gap float32) {
	const meanNearest = 0.43
	var next float32
	switch {
	case f.contrast == 0:
		return meanNearest, 0
	case p.solid:
		nearest, next = f.probe.SolidCells(f.inSolid(p))
	default:
		nearest, next = f.probe.Cells(float32(p.at.X*f.acrossMM), float32(p.at.Y*f.downMM))
	}
	return f.fade(nearest, meanNearest), next - nearest
}

// line is 1 where distance is 0, and falls to 0 at width. One thinner than a
// texel is drawn wider and fainter, so that it doesn't break into dots.
func (f *field) line(distance, width float32) float32 {
	drawn := exact.AtLeast(float32(1.5*f.texelCells), width)
	if distance >= drawn {
		return f.fade(0, float32(1.3*width))
	}
	strength := float32(exact.Smoothstep((drawn-distance)/drawn) * (width / drawn))
	return f.fade(strength, float32(1.3*width))
}

// crease is 1 between rounded cells and 0 on their crowns.
func (f *field) crease(gap float32) float32 {
	edge := exact.Saturate(1 - float32(gap*1.5))
	return f.fade(float32(edge*edge), 0.45)
}
