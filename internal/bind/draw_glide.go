package bind

import (
	"slices"

	"github.com/flaybench/flaybench/sim/vec"
)

// A mesh whose vertices go farther than this in a tick has jumped, or has other things in them.
const mostMetresPerTick = 0.75

// glide holds a mesh in world space as it was at two ticks, to show it between them.
type glide struct {
	latest Mesh
	room   arena
	// before has the positions and normals at beforeTick, or none after a jump.
	before           [2][]float32
	beforeTick, tick int
	// unsent is set if the engine has yet to see the latest shape, and settled once it has the latest places.
	unsent, settled bool
}

// take makes a copy of a mesh the latest, on its way from where it was at an earlier tick.
func (g *glide) take(m *Mesh, earlierTick, tick int) {
	old := &g.latest
	moved := old.Vertices == m.Vertices && old.Textures.ID == m.Textures.ID && old.Kind == m.Kind && slices.Equal(old.Indices, m.Indices)
	g.unsent, g.settled = !moved, false
	g.beforeTick, g.tick = earlierTick, tick
	g.before[0], g.before[1] = g.before[0][:0], g.before[1][:0]
	if old.Vertices > 0 && tick > earlierTick {
		g.keepBefore(m, moved)
	}

	indices, attributes := old.Indices[:0], old.Attributes[:0]
	indices, attributes = append(indices, m.Indices...), append(attributes, m.Attributes...)
	g.latest, g.room = *m, g.room[:0]
	g.latest.Indices, g.latest.Attributes = indices, attributes
	g.latest.Joints, g.latest.Morphs, g.latest.Sources = nil, nil, nil
	for i, attribute := range attributes {
		attributes[i].Values = g.room.take(len(attribute.Values))
		copy(attributes[i].Values, attribute.Values)
	}
}

// keepBefore notes where the vertices come from. Those of a mesh that has changed
// its shape, as guts do while they pour, all come the way of the first.
func (g *glide) keepBefore(m *Mesh, moved bool) {
	source, positions := m, m.Attributes[0].Values
	if moved {
		source = &g.latest
	}
	for i := range g.before {
		g.before[i] = append(g.before[i], source.Attributes[i].Values...)
	}
	if !moved {
		first := g.latest.Attributes[0].Values
		for at := range positions {
			g.before[0][at] += first[at%3] - positions[at%3]
		}
	}
	if !within(g.before[0], positions, float32(g.tick-g.beforeTick)*mostMetresPerTick) {
		g.before[0] = g.before[0][:0]
	}
}

func within(from, to []float32, distance float32) bool {
	for i, start := range from {
		if step := to[i] - start; step > distance || step < -distance {
			return false
		}
	}
	return true
}

// show fills a mesh with its state at a time, in ticks.
func (g *glide) show(m *Mesh, now float64, room *arena) {
	attributes, joints, morphs := m.Attributes[:0], m.Joints[:0], m.Morphs[:0]
	attributes = append(attributes, g.latest.Attributes...)
	*m = g.latest
	m.Attributes, m.Joints, m.Morphs, m.Moved = attributes, joints, morphs, !g.unsent
	g.unsent, g.settled = false, len(g.before[0]) == 0 || now >= float64(g.tick)
	if g.settled {
		return
	}
	share := shareAt(now, g.beforeTick, g.tick)
	for i, before := range g.before {
		mixed := room.take(len(before))
		for at, end := range attributes[i].Values {
			mixed[at] = before[at] + share*(end-before[at])
		}
		attributes[i].Values = mixed
	}
}

// pieceGlide is a [glide] for the transforms of severed pieces.
type pieceGlide struct {
	before, latest   []vec.Affine
	beforeTick, tick int
}

func (g *pieceGlide) take(pieces []vec.Affine, earlierTick, tick int) {
	switch {
	case tick > earlierTick:
		g.before, g.latest, g.beforeTick, g.tick = g.latest, g.before, earlierTick, tick
	case tick != g.tick || !slices.Equal(pieces, g.latest):
		g.before = g.before[:0]
	}
	g.latest = append(g.latest[:0], pieces...)
}

func (g *pieceGlide) appendAt(skin []vec.Affine, now float64) []vec.Affine {
	for i, piece := range g.latest {
		if i < len(g.before) && now < float64(g.tick) {
			piece = mixAffines(g.before[i], piece, shareAt(now, g.beforeTick, g.tick))
		}
		skin = append(skin, piece)
	}
	return skin
}

func shareAt(now float64, fromTick, toTick int) float32 {
	return float32(max(now-float64(fromTick), 0) / float64(toTick-fromTick))
}
