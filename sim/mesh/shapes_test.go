package mesh

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/flaybench/flaybench/sim/vec"
)

// ball returns a closed, lumpy sphere of about 2·rings² triangles. Its upper
// half hangs from a second joint.
func ball(rings int, radius, lumps float32) Geometry {
	still := Joint{Name: "lower", Parent: -1, Rotation: vec.Quat{W: 1}, Scale: vec.Vec3{X: 1, Y: 1, Z: 1}}
	upper := still
	upper.Name, upper.Parent = "upper", 0
	g := Geometry{Joints: []Joint{still, upper}, Binds: []Bind{{0, vec.Identity()}, {1, vec.Identity()}}}
	for ring := range rings + 1 {
		across, y := math.Sincos(math.Pi * float64(ring) / float64(rings))
		if ring == rings {
			across = 0
		}
		for side := range rings {
			x, z := math.Sincos(2 * math.Pi * float64(side) / float64(rings))
			lump := float32(math.Sin(9*y) * math.Sin(7*x*across))
			point := vec.Vec3{X: float32(x * across), Y: float32(y), Z: float32(z * across)}
			g.Positions = append(g.Positions, point.Scale(radius*(1+lumps*lump)))
			share := min(max(0.5+point.Y, 0), 1)
			g.Influences = append(g.Influences, Influence{Binds: [4]uint16{0, 1}, Weights: [4]float32{1 - share, share}})
			here, next := uint32(ring*rings+side), uint32(ring*rings+(side+1)%rings)
			if ring < rings {
				g.Indices = append(g.Indices, here, here+uint32(rings), next, next, here+uint32(rings), next+uint32(rings))
			}
		}
	}
	return g
}

func mustMake(tb testing.TB, g Geometry) *Mesh {
	tb.Helper()
	m, err := New(g)
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

func randomPoint(random *rand.Rand, reach float32) vec.Vec3 {
	return vec.Vec3{X: random.Float32() - 0.5, Y: random.Float32() - 0.5, Z: random.Float32() - 0.5}.Scale(2 * reach)
}

// awkwardRays aims in turn at a vertex, the middle of an edge, and anywhere near.
func awkwardRays(count int, positions []vec.Vec3, indices []uint32, reach float32) (rays []vec.Ray) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range count {
		corner := 3 * random.IntN(len(indices)/3)
		a, b := positions[indices[corner]], positions[indices[corner+1]]
		origin := randomPoint(random, reach)
		target := [...]vec.Vec3{a, a.Lerp(b, 0.5), randomPoint(random, a.Len())}[i%3]
		rays = append(rays, vec.Ray{Origin: origin, Direction: target.Sub(origin).UnitOr(target)})
	}
	return rays
}

// leaning moves a ball's upper joint.
func leaning(m *Mesh, by float32) Pose {
	pose := m.RestPose()
	pose.Joints[1].Origin.X = by
	return pose
}
