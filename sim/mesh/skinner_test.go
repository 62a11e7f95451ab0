package mesh

import (
	"math/rand/v2"
	"testing"

	"github.com/flaybench/flaybench/sim/vec"
)

// tangle returns a ball with random morphs, whose vertices hang from random
// binds by weights that sum to 1 only roughly.
func tangle(random *rand.Rand, binds int, weightError float32) Geometry {
	g := ball(12, 0.5, 0.2)
	g.Binds = nil
	for i := range binds {
		g.Joints = append(g.Joints, g.Joints[1])
		g.Binds = append(g.Binds, Bind{i, vec.Identity()})
		g.Binds[i].InverseBind.Origin = randomPoint(random, 0.01)
	}
	for vertex := range g.Influences {
		share, sum := random.Float32(), 1+weightError*(2*random.Float32()-1)
		near := vertex * binds / len(g.Influences)
		g.Influences[vertex] = Influence{
			Binds:   [4]uint16{uint16(near), uint16((near + random.IntN(2)) % binds)},
			Weights: [4]float32{share * sum, (1 - share) * sum},
		}
	}
	for range 2 {
		morph := Morph{FirstVertex: random.IntN(100), RestWeight: float32(random.IntN(2))}
		for range 40 {
			morph.Offsets = append(morph.Offsets, randomPoint(random, 0.1))
		}
		g.Morphs = append(g.Morphs, morph)
	}
	return g
}

func TestPosedPicksGiveTheResultOfSkinningEverything(t *testing.T) {
	random, hits := rand.New(rand.NewPCG(7, 8)), 0
	for round := range 60 {
		m := mustMake(t, tangle(random, []int{1, 5, 300}[round%3], []float32{0, 0.015}[round%2]))
		pose, place := m.RestPose(), randomPoint(random, []float32{0, 1, 50, 5000, 1e6}[round%5])
		for i := range pose.Joints {
			pose.Joints[i] = vec.Affine{X: randomPoint(random, 1), Y: randomPoint(random, 1), Z: randomPoint(random, 1), Origin: place}
		}
		pose.MorphWeights = []float32{4*random.Float32() - 2, float32(random.IntN(2))}[:random.IntN(3)]
		picker := NewPicker(m)
		picker.SetPose(pose)
		positions := picker.deformed()
		for _, ray := range awkwardRays(150, positions, m.geometry.Indices, 2) {
			got, hit := picker.Pick(ray)
			if want, _ := picker.scan(ray, positions); got != want {
				t.Fatalf("round %d, ray %v: %+v, want %+v", round, ray, got, want)
			}
			if hit {
				hits++
			}
		}
	}
	if hits < 3000 {
		t.Errorf("only %d rays hit", hits)
	}
}

func TestAPickInANewPoseAllocatesNothing(t *testing.T) {
	m := mustMake(t, ball(16, 0.5, 0))
	picker, poses := NewPicker(m), [...]Pose{leaning(m, 0.1), leaning(m, 0.2)}
	allocations := testing.AllocsPerRun(5, func() {
		for _, pose := range poses {
			picker.SetPose(pose)
			picker.Pick(vec.Ray{Direction: vec.Vec3{Z: 1}})
		}
	})
	if allocations != 0 {
		t.Errorf("%g allocations", allocations)
	}
}
