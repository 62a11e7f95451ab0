package bleeding

import (
	"iter"
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/noise"
	"github.com/flaybench/flaybench/sim/internal/terrain"
	"github.com/flaybench/flaybench/sim/vec"
)

// SoakEdge stains the cloth on both sides of a cut of some radius. Skin has the spatter of a mask, which costs nothing.
func (f *Flow) SoakEdge(edge iter.Seq2[terrain.Place, vec.Vec3], radius float32) {
	const usualMLPerSecond = 2
	if f.diverted != nil || f.off || f.settings.MLPerSecond == 0 {
		return
	}
	f.tick = f.host.Tick()
	width := float32(exact.Sqrt(min(f.settings.MLPerSecond/usualMLPerSecond, 2)) * exact.Clamp(float32(0.3*radius), 14*mm, 36*mm))
	var soaked []vec.Vec3
	for at, to := range edge {
		if !f.host.Soaks(at.Triangle) {
			continue
		}
		swell := noise.Space{Key: f.seed}.Smooth(at.Point.Div(float32(0.8 * width)))
		reach := float32(width * exact.Mix(0.2, 1.7, exact.Smoothstep(float32(1.6*swell)-0.4)))
		covers := func(earlier vec.Vec3) bool {
			return max(earlier.Sub(at.Point).Len(), earlier.Sub(to).Len()) < float32(0.8*reach)
		}
		if !slices.ContainsFunc(soaked, covers) {
			f.paint(&f.traces.Runs, at, to, brush{radius: reach, ramp: 2 * wickRamp, peak: 0.8})
			soaked = append(soaked, at.Point)
		}
	}
}
