package viscera

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/noise"
	"github.com/flaybench/flaybench/sim/vec"
)

// bowel builds the smooth tube of one strand.
type bowel struct {
	strand *Strand
	round  *circle
	mesh   *Mesh
	floorY float32

	bulge          float32
	pouchesPerNode float32
}

// outline is a point on the line that, turned about the axis, gives the tube.
// Lengths are in radii.
type outline struct {
	out, ahead             float32
	normalOut, normalAhead float32
}

// lip rolls the wall over a torn end and into the hollow of the gut.
var lip = [...]outline{
	{0.95, 0.3, 0.92, 0.38},
	{0.76, 0.56, 0.5, 0.87},
	{0.48, 0.58, -0.45, 0.89},
	{0.28, 0.3, -0.92, 0.38},
	{0, -0.1, 0, 1},
}

func (s *Strand) smoothTube(round *circle, look *Look, floorY float32, mesh *Mesh) {
	steps := max((round.sides+2)/3, 2)
	b := bowel{strand: s, round: round, mesh: mesh, floorY: floorY, bulge: exact.Saturate(look.Bulge)}
	// A pouch needs three rings to show as one.
	b.pouchesPerNode = exact.Clamp(s.restLength/look.BulgeLength, 0, float32(steps)/3)
	for first, last := range s.pieces() {
		start := mesh.next()
		for at := range s.stations(first, last, steps) {
			if at.node == float32(first) {
				for i := range lip {
					b.addLip(&at, lip[len(lip)-1-i], -1)
				}
			}
			b.addWall(&at)
			if at.node == float32(last) {
				for _, point := range lip {
					b.addLip(&at, point, 1)
				}
			}
		}
		mesh.joinRows(start, round.sides)
	}
}

// girth returns the tube's thickness, in radii, a number of nodes along it.
func (b *bowel) girth(node float32) float32 {
	pouches := float32(node * b.pouchesPerNode)
	vary := noise.Plane{Key: b.strand.seed}
	phase := pouches + float32(0.9*vary.Smooth(float32(pouches*0.7), 0))
	// A parabola in each pouch, with the crease between two of them rounded.
	fromMiddle := float32(2*(phase-exact.Floor(phase))) - 1
	pinch := exact.Smoothstep(float32(fromMiddle * fromMiddle))
	depth := exact.Mix(0.1, 0.42, vary.Smooth(float32(pouches*0.6), 1))
	swell := exact.Mix(-0.14, 0.32, vary.Smooth(float32(pouches*0.3), 2))
	return 1 + float32(b.bulge*(swell-float32(depth*pinch)))
}

func (b *bowel) addWall(at *station) {
	const reach = 0.1
	s := b.strand
	behind, ahead := b.girth(at.node-reach), b.girth(at.node+reach)
	slope := float32((ahead-behind)*s.radius) / float32(2*reach*s.restLength)
	length := vec.Vec2{X: 1, Y: slope}.Len()
	b.addRing(at, outline{exact.Mix(behind, ahead, 0.5), 0, 1 / length, -slope / length}, at.node)
}

func (b *bowel) addLip(at *station, point outline, way float32) {
	point.ahead, point.normalAhead = float32(point.ahead*way), float32(point.normalAhead*way)
	rolled := float32(float32(way*(1.3-point.out))*b.strand.radius) / b.strand.restLength
	point.out = float32(point.out * b.girth(at.node))
	b.addRing(at, point, at.node+rolled)
}

func (b *bowel) addRing(at *station, point outline, node float32) {
	s := b.strand
	across, v := at.along.Cross(at.side), s.textureV(node)
	center := at.center.Add(at.along.Scale(float32(point.ahead * s.radius)))
	radius, lean := float32(point.out*s.radius), at.along.Scale(point.normalAhead)
	for j, corner := range b.round.corners[:b.round.sides+1] {
		outwards := at.side.Scale(corner.X).Add(across.Scale(corner.Y))
		position := center.Add(outwards.Scale(radius))
		position.Y = max(position.Y, b.floorY) // a pouch flattens where it lies
		uv := vec.Vec2{X: float32(j) / float32(b.round.sides), Y: v}
		b.mesh.addVertex(position, outwards.Scale(point.normalOut).Add(lean), uv, at.node)
	}
}
