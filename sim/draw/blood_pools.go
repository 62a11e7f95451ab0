package draw

import (
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/liquid"
	"github.com/flaybench/flaybench/sim/internal/spare"
	"github.com/flaybench/flaybench/sim/vec"
)

// poolDryings is how many drying times the middle of a large pool takes.
const poolDryings = 8

// meniscus is a pool's edge from its flat top outwards: the way out and the height
// as shares of its width and depth, and the slope.
var meniscus = [...]struct{ out, high, slope float32 }{{0, 1, 0}, {0.5, 0.9, 0.3}, {0.84, 0.55, 1}, {1, 0, 2.2}}

// poolMesher cuts a field's top out by marching squares, and hangs the meniscus from its edge.
type poolMesher struct {
	poolField
	mesh *Mesh
	up   vec.Vec3
	// depth is that of the pools, and width that of the meniscus.
	depth, width float32
	// vertices holds, counting from 1, those at each point and on its edges along X and along Z.
	vertices [][3]uint32
}

var poolMeshers spare.Stock[poolMesher]

func (b *shedBlood) updatePools(u *Update) {
	p := poolMeshers.Take()
	defer poolMeshers.Return(p)
	for group := range liquid.MostPools {
		var key uint64
		p.pools = p.pools[:0]
		for i := range b.view.Pools {
			pool := &b.view.Pools[i]
			if pool.Volume == 0 || pool.Group != group {
				continue
			}
			// Steps of age spare a new mesh for each drop that freshens it.
			drawn := drawnPool{Pool: pool, size: b.fade(&pool.Puddle), age: float32(int(16*b.age(&pool.Puddle, poolDryings))) / 16}
			p.pools = append(p.pools, drawn)
			key = joinKey(key, [...]vec.Vec3{pool.Center, pool.Normal})
			key = joinKey(joinKey(key, pool.Radii), [...]float32{drawn.size, drawn.age, b.view.PoolDepth})
		}
		if m := b.renew(u, firstPoolMesh+group, key); m != nil {
			p.mesh, p.up, p.depth, p.width = m, p.pools[0].Normal, b.view.PoolDepth, 0.002+0.7*b.view.PoolDepth
			p.march()
			b.filled(u, m)
		}
	}
	clear(p.pools[:cap(p.pools)])
}

func (p *poolMesher) march() {
	p.sample()
	p.vertices = slices.Grow(p.vertices[:0], len(p.points))[:len(p.points)]
	clear(p.vertices)
	for row := range p.rows - 1 {
		for i := row * p.columns; i < (row+1)*p.columns-1; i++ {
			p.addCell([...]int{i, i + p.columns, i + p.columns + 1, i + 1})
		}
	}
}

// addCell takes corners anticlockwise from above.
func (p *poolMesher) addCell(corners [4]int) {
	var room [8]uint32
	var leaves [8]bool
	polygon := room[:0]
	for side, from := range corners {
		to := corners[(side+1)%4]
		fromIn, toIn := p.points[from].within > p.width, p.points[to].within > p.width
		if fromIn {
			polygon = append(polygon, p.topVertex(from))
		}
		if fromIn != toIn {
			leaves[len(polygon)] = fromIn
			polygon = append(polygon, p.edgeVertices(min(from, to), max(from, to)))
		}
	}
	for i, vertex := range polygon {
		if i >= 2 {
			p.mesh.Indices = append(p.mesh.Indices, polygon[0], polygon[i-1], vertex)
		}
		next := polygon[(i+1)%len(polygon)]
		for ring := uint32(1); leaves[i] && ring < uint32(len(meniscus)); ring++ {
			p.mesh.Indices = append(p.mesh.Indices, vertex+ring-1, vertex+ring, next+ring, vertex+ring-1, next+ring, next+ring-1)
		}
	}
}

// dryness creeps in from the edge. A pool sinks as it dries.
func (p *poolMesher) dryness(age, inland float32) (dryness, depth float32) {
	dryness = exact.Smoothstep(age / exact.Mix(0.8, poolDryings, exact.Smoothstep(inland/0.09)*0.7+0.3*exact.Saturate(inland/0.02)))
	return dryness, p.depth * (1 - 0.45*dryness)
}

func (p *poolMesher) topVertex(point int) uint32 {
	if p.vertices[point][0] == 0 {
		at, place := &p.points[point], p.place(point)
		dryness, depth := p.dryness(at.age, at.inland)
		position := vec.Vec3{X: place.X, Y: at.y + groundLift + depth, Z: place.Y}
		p.vertices[point][0] = 1 + p.mesh.addBlood(position, p.up, dryness, exact.Mix(0.8, 1, exact.Saturate((at.inland-p.width)/0.03)))
	}
	return p.vertices[point][0] - 1
}

// edgeVertices returns the first of the meniscus's where it crosses from one point to a later one.
func (p *poolMesher) edgeVertices(from, to int) uint32 {
	known := &p.vertices[from][min(to-from, 2)]
	if *known > 0 {
		return *known - 1
	}
	*known = 1 + uint32(len(p.mesh.Positions))
	a, b := &p.points[from], &p.points[to]
	share := exact.Saturate((a.within - p.width) / (a.within - b.within))
	place := p.place(from).Add(p.place(to).Sub(p.place(from)).Scale(share))
	base, outward := vec.Vec3{X: place.X, Y: exact.Mix(a.y, b.y, share) + groundLift, Z: place.Y}, p.outward(place)
	outward.Y = -outward.Dot(p.up) / exact.AtLeast(p.up.Y, 0.05)
	for _, ring := range meniscus {
		dryness, depth := p.dryness(exact.Mix(a.age, b.age, share), p.width*(1-ring.out))
		position := base.Add(outward.Scale(ring.out * p.width)).Add(vec.Vec3{Y: ring.high * depth})
		p.mesh.addBlood(position, unit(p.up.Add(outward.Scale(ring.slope*depth/p.depth))), dryness, exact.Mix(0.15, 0.8, ring.high))
	}
	return *known - 1
}
