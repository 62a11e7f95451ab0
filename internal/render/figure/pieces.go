package figure

import (
	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/internal/shade"
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// posePieces gives each severed piece a copy of the character, with normals and tangents in its own pose.
func (c *Character) posePieces() {
	old := c.pieces
	c.pieces = nil
	for i, piece := range c.actor.Internal(bridge.Key{}).Severed().Pieces() {
		own := &Character{}
		if i < len(old) {
			own = old[i]
		} else {
			own.positions, own.normals = make([]vec.Vec3, len(c.positions)), make([]vec.Vec3, len(c.normals))
			own.maps.tangents = append(own.maps.tangents, c.maps.tangents...)
		}
		positions, normals, tangents := own.positions, own.normals, own.maps.tangents
		*own = *c
		own.positions, own.normals, own.maps.tangents, own.pieces = positions, normals, tangents, nil

		var pose mesh.Pose
		piece.WorldPose(&pose)
		c.Model.Mesh.Deform(pose, positions, normals)
		own.maps.pose(positions, normals)
		c.pieces = append(c.pieces, own)
	}
}

// posedFor returns the character in the pose of a mesh's piece.
func (c *Character) posedFor(m *draw.Mesh) *Character {
	if !m.OnPiece {
		return c
	}
	return c.pieces[m.Piece]
}

// paintFace takes nothing from the model, which has no surface there.
func (c *Character) paintFace(f *facet, at *studio.Fragment, out *studio.Material) {
	m := &c.meshes[f.mesh]
	point := shade.Point{PixelMM: 1000 * at.PixelMetres}
	point.Locate(m.Mesh, int(f.triangle), [3]float32{at.A, at.B, at.C}, m.world)
	point.Normal = studio.Unit(blend3(m.faceNormals, m.Indices[3*f.triangle:], at.Weights))
	*out = studio.Material{Normal: point.Normal, Scatter: 1, Opacity: 1, Label: otherPartLabel}
	c.drawing.shade(&point, out)
}

// faceNormals returns those of a face in the world, or nil for another mesh.
func (c *Character) faceNormals(m *posedMesh) []vec.Vec3 {
	if !m.Face {
		return nil
	}
	const step = 0.01
	lifted := *m.Mesh
	lifted.Positions = make([]vec.Vec3, len(m.Positions))
	for i, position := range m.Positions {
		lifted.Positions[i] = position.Add(m.Normals[i].Scale(step * (1 + position.Len())))
	}
	normals := c.drawing.Skin(nil, &lifted, c.actor.Mesh(), c.actor.Pose())
	for i := range normals {
		normals[i] = studio.Unit(normals[i].Sub(m.world[i]))
	}
	return normals
}
