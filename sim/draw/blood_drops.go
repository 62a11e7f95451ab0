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

// dropShape is a drop of radius 1 that heads along +Z.
type dropShape struct {
	vertices []dropVertex
	indices  []uint32
}

type dropVertex struct {
	position, normal vec.Vec3
	trailing         float32
}

// Larger drops need more vertices to look round from 15 cm. Most are small.
var (
	smallDrop = newDropShape(6, dropRing{0.7, 0.71, 0}, dropRing{-0.1, 0.99, 0.08})
	largeDrop = newDropShape(10, dropRing{0.87, 0.5, 0}, dropRing{0.5, 0.87, 0}, dropRing{-0.05, 1, 0.04}, dropRing{-0.55, 0.7, 0.45})
)

func newDropShape(sides uint32, rings ...dropRing) dropShape {
	front, back := vec.Vec3{Z: 1}, vec.Vec3{Z: -1}
	vertices := []dropVertex{{front, front, 0}}
	for _, ring := range rings {
		for _, side := range circle(int(sides)) {
			position := vec.Vec3{X: ring.wide * side.X, Y: ring.wide * side.Y, Z: ring.ahead}
			normal := unit(vec.Vec3{X: position.X, Y: position.Y, Z: ring.ahead * (1 - ring.trailing)})
			vertices = append(vertices, dropVertex{position, normal, ring.trailing})
		}
	}
	var m Mesh
	tip := uint32(len(vertices))
	m.addFan(0, 1, sides)
	for ring := uint32(1); ring+sides < tip; ring += sides {
		m.addBand(ring, ring+sides, sides)
	}
	for i := range sides {
		m.Indices = append(m.Indices, tip, tip-sides+(i+1)%sides, tip-sides+i)
	}
	return dropShape{append(vertices, dropVertex{back, back, 1}), m.Indices}
}

func circle(sides int) (points []vec.Vec2) {
	for i := range sides {
		sin, cos := sinCos(float32(i) / float32(sides))
		points = append(points, vec.Vec2{X: cos, Y: sin})
	}
	return points
}

// addDrop adds a ball that tapers to a tail.
func (m *Mesh) addDrop(d *liquid.Drop) {
	const largeRadius = 0.002
	shape := &smallDrop
	if d.Radius >= largeRadius {
		shape = &largeDrop
	}
	turn := vec.Affine{Z: d.Tail.Neg().UnitOr(vec.Vec3{Y: -1})}
	turn.X, turn.Y = turn.Z.Frame()
	first := uint32(len(m.Positions))
	for _, v := range shape.vertices {
		position := d.Center.Add(turn.Direction(v.position).Scale(d.Radius)).Add(d.Tail.Scale(v.trailing))
		m.addBlood(position, turn.Direction(v.normal), 0, 0.75-0.4*v.trailing)
	}
	for _, index := range shape.indices {
		m.Indices = append(m.Indices, first+index)
	}
}
