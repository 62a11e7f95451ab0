package replay

import (
	"math"
	"slices"

	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/script"
)

const mm2PerCM2 = 100

// Measure returns an outcome as it stands at a playhead, where 0 means the end.
// What has not happened by then is +Inf. A digest is no number, and gives NaN.
func (r *Recording) Measure(measure script.Measure, tick int) float32 {
	tick = r.playhead(tick)
	sample := r.Samples[tick]
	ifBefore := func(happened int, found bool) float32 {
		if !found || happened >= tick {
			return float32(math.Inf(1))
		}
		return float32(happened)
	}
	switch measure {
	case script.BoneHit, script.SeverHit:
		hits, _ := split(r.Hits, hitTick, tick)
		index := slices.IndexFunc(hits, func(h Hit) bool {
			return measure == script.BoneHit && h.BoneReached || measure == script.SeverHit && h.Severed
		})
		if index >= 0 {
			return float32(index + 1)
		}
		return float32(math.Inf(1))
	case script.BoneTick:
		return ifBefore(r.FirstTick(sim.BoneExposed))
	case script.FirstTearTick:
		return ifBefore(r.FirstTick(sim.LinkTorn))
	case script.WoundedCM2:
		return sample.WoundedMM2 / mm2PerCM2
	case script.SkinCM2, script.FatCM2, script.MuscleCM2, script.CortexCM2, script.MarrowCM2:
		return sample.ExposedMM2[measure-script.SkinCM2] / mm2PerCM2
	case script.DepthMM:
		return sample.DepthMM
	case script.BloodShedML:
		return float32(sample.Blood.ShedML)
	case script.PoolCM2:
		return sample.Blood.PoolMM2 / mm2PerCM2
	case script.PoolWidthCM:
		return sample.Blood.PoolWidthMM / 10
	case script.LinksTorn:
		return float32(sample.Guts.LinksTorn)
	case script.LinksTornPercent:
		return float32(100*sample.Guts.LinksTorn) / float32(max(sample.Guts.Links, 1))
	case script.SegmentsTorn:
		return float32(sample.Guts.SegmentsTorn)
	default:
		return float32(math.NaN())
	}
}

func (r *Recording) playhead(tick int) int {
	if end := len(r.Samples) - 1; tick <= 0 || tick > end {
		return end
	}
	return tick
}

// Judge reports whether the replay meets an expectation, and words what it found.
func (r *Recording) Judge(e script.Expectation) (met bool, found string) {
	if e.Measure == script.Digest {
		digest := r.Samples[r.playhead(e.Tick)].Digest
		return digest == e.Digest, hex(digest)
	}
	if err := r.Scene.CheckZone(e.Zone); err != nil {
		return false, "nothing: " + err.Error()
	}
	value := r.InZone(e.Zone).Measure(e.Measure, e.Tick)
	return e.Min <= value && value <= e.Max, e.Measure.Format(value)
}

// Pin returns an expectation that this replay meets, at a playhead where 0 means
// the end. It is exact for counts and digests, and allows areas and depths about 5%.
func (r *Recording) Pin(measure script.Measure, tick int) script.Expectation {
	e := script.Expectation{Measure: measure, Tick: min(max(tick, 0), len(r.Samples)-1)}
	if measure == script.Digest {
		e.Digest = r.Samples[r.playhead(tick)].Digest
		return e
	}
	value := r.Measure(measure, tick)
	switch {
	case value > math.MaxFloat32 && (measure == script.BoneHit || measure == script.SeverHit):
		hits, _ := split(r.Hits, hitTick, r.playhead(tick))
		e.Min, e.Max = float32(len(hits)+1), value
	case value > math.MaxFloat32:
		e.Min, e.Max = float32(r.playhead(tick)), value
	case measure.Unit() == "":
		e.Min, e.Max = value, value
	default:
		const hundredths = 100
		e.Min = float32(math.Floor(float64(value)*95) / hundredths)
		e.Max = float32(math.Ceil(float64(value)*105) / hundredths)
	}
	return e
}
