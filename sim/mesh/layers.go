package mesh

import (
	"cmp"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/spare"
	"github.com/flaybench/flaybench/sim/vec"
)

// layer is one clip that a [Motion] plays.
type layer struct {
	clip            *Clip
	once            bool
	tick, fadeTicks int // of its start
	start, stride   Placement
	velocity        vec.Vec3
	// coast is how far the speed of the clips before carries the body during the fade.
	coast vec.Vec3
}

// showing returns the layers that a later one has not covered by a tick.
func (m *Motion) showing(tick int) []layer {
	first := max(m.count-1, 0)
	for first > 0 && m.layers[first].share(tick) < 1 {
		first--
	}
	return m.layers[first:m.count]
}

func (m *Motion) mixLayers(tick int, of func(*layer, int) Placement) (mixed Placement) {
	layers := m.showing(tick)
	for i := range layers {
		if i == 0 {
			mixed = of(&layers[i], tick)
		} else {
			mixed = mixed.mix(of(&layers[i], tick), layers[i].share(tick))
		}
	}
	return mixed
}

var sparePoses spare.Stock[Pose]

func (m *Motion) mixLocals(tick int, out *Pose) {
	layers := m.showing(tick)
	_, seconds := layers[0].clock(tick)
	m.mesh.sampleLocals(layers[0].clip, seconds, out)
	for i := 1; i < len(layers); i++ {
		next := sparePoses.Take()
		_, seconds = layers[i].clock(tick)
		m.mesh.sampleLocals(layers[i].clip, seconds, next)
		mixLocals(out, next, layers[i].share(tick))
		sparePoses.Return(next)
	}
}

// rootOf places a layer's clip for the loop that it is in.
func (m *Motion) rootOf(l *layer, tick int) Placement {
	loops, _ := l.clock(tick)
	root := l.start.mul(l.stride.times(loops))
	root.Position = root.Position.Add(l.velocity.Scale(l.seconds(tick))).Add(l.coast.Scale(l.share(tick)))
	return root
}

func (m *Motion) placementOf(l *layer, tick int) Placement {
	_, seconds := l.clock(tick)
	return m.rootOf(l, tick).mul(m.mesh.partOfStride(l.clip, m.stand, l.stride, seconds))
}

// hipsOf returns the position of a layer's hips, with the yaw of its root.
func (m *Motion) hipsOf(l *layer, tick int) Placement {
	root := m.rootOf(l, tick).mul(m.stand)
	_, seconds := l.clock(tick)
	root.Position = m.mesh.hipsAt(cmp.Or(l.clip, &restClip), seconds, root).Origin
	return root
}

var restClip Clip

func (l *layer) seconds(tick int) float32 { return float32(tick-l.tick) / ticksPerSecond }

// clock returns how many loops are over, and the time within the clip.
func (l *layer) clock(tick int) (loops int, within float32) {
	const mostLoops = 1 << 30
	seconds := l.seconds(tick)
	switch {
	case l.clip == nil:
		return 0, 0
	case l.once:
		return 0, exact.Clamp(seconds, 0, l.clip.Seconds)
	}
	within = l.clip.loop(seconds)
	return int(exact.Clamp(exact.Round((seconds-within)/l.clip.Seconds), 0, mostLoops)), within
}

// share is how far the layer has faded in.
func (l *layer) share(tick int) float32 {
	if l.fadeTicks == 0 {
		return 1
	}
	return exact.Saturate(float32(tick-l.tick) / float32(l.fadeTicks))
}
