package draw

import (
	"github.com/flaybench/flaybench/sim/internal/liquid"
	"github.com/flaybench/flaybench/sim/vec"
)

func (b *shedBlood) updateDrops(u *Update) {
	var key uint64
	for _, d := range b.view.Drops {
		key = joinKey(key, d)
	}
	m := b.renew(u, 0, key)
	if m == nil {
		return
	}
	for i := range b.view.Drops {
		m.addDrop(&b.view.Drops[i])
	}
	// A renderer may move the vertices smoothly between two meshes with the same
	// indices, which must therefore differ once the drops are others.
	if b.view.Roster != b.roster {
		b.roster, b.rosters = b.view.Roster, b.rosters+1
	}
	for range b.rosters % 3 {
		m.Indices[0], m.Indices[1], m.Indices[2] = m.Indices[1], m.Indices[2], m.Indices[0]
	}
	b.filled(u, m)
}

// dropRing lies on a drop's ball at some latitude, and is drawn back along part of its tail.
type dropRing struct{ ahead, wide, trailing float32 }

// Drops in the air are many, and seldom seen closely.
var (
	square, hexagon, octagon = circle(4), circle(6), circle(8)
	airRings                 = []dropRing{{0.45, 0.9, 0}, {-0.4, 0.85, 0.3}}
	beadRings                = []dropRing{{0.7, 0.71, 0}, {0, 1, 0}, {-0.55, 0.7, 0.45}}
)

func circle(sides int) (points []vec.Vec2) {
	for i := range sides {
		sin, cos := sinCos(float32(i) / float32(sides))
		points = append(points, vec.Vec2{X: cos, Y: sin})
	}
	return points
}

// addDrop adds a ball that tapers to a tail.
func (m *Mesh) addDrop(d *liquid.Drop) {
	ahead, sides, rings := d.Tail.Neg().UnitOr(vec.Vec3{Y: -1}), hexagon, airRings
	switch {
	case d.OnSkin:
		sides, rings = octagon, beadRings
	case d.Radius < 0.003:
		sides = square
	}
	u, v := ahead.Frame()
	count := uint32(len(sides))
	front := m.addBlood(d.Center.Add(ahead.Scale(d.Radius)), ahead, 0, 0.6)
	for _, ring := range rings {
		center := d.Center.Add(ahead.Scale(ring.ahead * d.Radius)).Add(d.Tail.Scale(ring.trailing))
		for _, side := range sides {
			out := u.Scale(side.X).Add(v.Scale(side.Y)).Scale(ring.wide)
			m.addBlood(center.Add(out.Scale(d.Radius)), unit(out.Add(ahead.Scale(ring.ahead*(1-ring.trailing)))), 0, 0.75-ring.trailing/2)
		}
	}
	back := m.addBlood(d.Center.Sub(ahead.Scale(d.Radius)).Add(d.Tail), ahead.Neg(), 0, 0.4)
	m.addFan(front, front+1, count)
	for ring := front + 1; ring+count < back; ring += count {
		m.addBand(ring, ring+count, count)
	}
	for i := range count {
		m.Indices = append(m.Indices, back, back-count+(i+1)%count, back-count+i)
	}
}
