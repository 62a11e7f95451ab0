package model

import "github.com/flaybench/flaybench/sim/mesh"

// namePart returns a part as the simulation knows it.
func (l *loader) namePart(node int, _ *primitive, part Part) mesh.Part {
	return mesh.Part{
		FirstTriangle: part.FirstTriangle, Triangles: part.Triangles,
		Node:     l.geometry.Joints[part.Joint].Name,
		Mesh:     l.doc.Meshes[*l.doc.Nodes[node].Mesh].Name,
		Material: l.model.Materials[part.Material].Name,
	}
}
