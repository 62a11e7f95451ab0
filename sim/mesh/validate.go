package mesh

import (
	"errors"
	"fmt"
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// The most that [New] accepts.
const (
	MaxTriangles = 2_000_000
	MaxVertices  = 3 * MaxTriangles
	MaxJoints    = 16_384
	MaxBinds     = 65_536
	MaxMorphs    = 16_384
	// MaxCoordinate is how far from the origin a vertex may rest, in metres.
	MaxCoordinate = 1e9
)

// weightSumSlack allows for weights that were stored as bytes.
const weightSumSlack = 0.02

func (g *Geometry) validate() error {
	checks := []func() error{
		g.checkCounts, g.checkVertices, g.checkSkeleton, g.checkInfluences, g.checkMorphs, g.checkParts, g.checkLandmarks,
	}
	for _, check := range checks {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

func (g *Geometry) checkCounts() error {
	for _, list := range []struct {
		name         string
		count, limit int
	}{
		{"triangles", len(g.Indices) / 3, MaxTriangles},
		{"vertices", len(g.Positions), MaxVertices},
		{"joints", len(g.Joints), MaxJoints},
		{"binds", len(g.Binds), MaxBinds},
		{"morphs", len(g.Morphs), MaxMorphs},
	} {
		if list.count > list.limit {
			return fmt.Errorf("the mesh has %d %s; the limit is %d", list.count, list.name, list.limit)
		}
	}
	switch {
	case len(g.Indices) == 0:
		return errors.New("the mesh has no triangles")
	case len(g.Indices)%3 != 0:
		return fmt.Errorf("the mesh has %d indices, which is not three per triangle", len(g.Indices))
	case len(g.Normals) != 0 && len(g.Normals) != len(g.Positions):
		return fmt.Errorf("the mesh has %d normals for %d positions", len(g.Normals), len(g.Positions))
	case len(g.Influences) != 0 && len(g.Influences) != len(g.Positions):
		return fmt.Errorf("the mesh has %d influences for %d positions", len(g.Influences), len(g.Positions))
	}
	return nil
}

func (g *Geometry) checkVertices() error {
	for i, vertex := range g.Indices {
		if uint64(vertex) >= uint64(len(g.Positions)) {
			return fmt.Errorf("triangle %d names vertex %d, but there are only %d", i/3, vertex, len(g.Positions))
		}
	}
	if vertex := slices.IndexFunc(g.Positions, notFinite); vertex >= 0 {
		return fmt.Errorf("the position of vertex %d is not finite", vertex)
	}
	if vertex := slices.IndexFunc(g.Normals, notFinite); vertex >= 0 {
		return fmt.Errorf("the normal of vertex %d is not finite", vertex)
	}
	return nil
}

func (g *Geometry) checkSkeleton() error {
	for i, joint := range g.Joints {
		if joint.Parent < -1 || joint.Parent >= i {
			return fmt.Errorf("joint %d (%q) has parent %d, which does not come before it", i, joint.Name, joint.Parent)
		}
		if !vec.Compose(joint.Translation, joint.Rotation, joint.Scale).Finite() || !joint.ShownScale.Finite() {
			return fmt.Errorf("the transform of joint %d (%q) is not finite", i, joint.Name)
		}
	}
	for i, bind := range g.Binds {
		if bind.Joint < 0 || bind.Joint >= len(g.Joints) {
			return fmt.Errorf("bind %d names joint %d, but there are only %d", i, bind.Joint, len(g.Joints))
		}
		if !bind.InverseBind.Finite() {
			return fmt.Errorf("the inverse bind transform of bind %d is not finite", i)
		}
	}
	return nil
}

func (g *Geometry) checkInfluences() error {
	for vertex, influence := range g.Influences {
		var sum float32
		for i, weight := range influence.Weights {
			if weight < 0 {
				return fmt.Errorf("vertex %d has the negative weight %g", vertex, weight)
			}
			if bind := int(influence.Binds[i]); weight != 0 && bind >= len(g.Binds) {
				return fmt.Errorf("vertex %d names bind %d, but there are only %d", vertex, bind, len(g.Binds))
			}
			sum += weight
		}
		if !(exact.Abs(sum-1) <= weightSumSlack) {
			return fmt.Errorf("the weights of vertex %d sum to %g, not 1", vertex, sum)
		}
	}
	return nil
}

func (g *Geometry) checkMorphs() error {
	for i, morph := range g.Morphs {
		switch {
		case morph.FirstVertex < 0 || morph.FirstVertex > len(g.Positions)-len(morph.Offsets):
			return fmt.Errorf("morph %d moves %d vertices from vertex %d, but there are only %d",
				i, len(morph.Offsets), morph.FirstVertex, len(g.Positions))
		case len(morph.NormalOffsets) != 0 && len(morph.NormalOffsets) != len(morph.Offsets):
			return fmt.Errorf("morph %d has %d normal offsets for %d offsets", i, len(morph.NormalOffsets), len(morph.Offsets))
		case !exact.Finite(morph.RestWeight) ||
			slices.ContainsFunc(morph.Offsets, notFinite) || slices.ContainsFunc(morph.NormalOffsets, notFinite):
			return fmt.Errorf("morph %d holds a number that is not finite", i)
		}
	}
	return nil
}

func notFinite(v vec.Vec3) bool { return !v.Finite() }

func withinLimit(p vec.Vec3) bool {
	return max(exact.Abs(p.X), exact.Abs(p.Y), exact.Abs(p.Z)) <= MaxCoordinate
}
