package draw

import (
	"image"
	"slices"
	"unsafe"

	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// Kind says how a [Mesh] is shaded.
type Kind uint8

const (
	// Body is one part of the model. It has that part's material, under flayShade.
	Body Kind = iota
	// Crater takes the place of some of a part's triangles, and is shaded like them.
	Crater
	// Opaque has [Textures] of its own.
	Opaque
	// Film has them too, is seen from both sides, and lets a quarter of the light
	// through where it faces the eye.
	Film
)

// Mesh is triangles to draw. Each slice from Positions on has an entry for every
// vertex, or none.
type Mesh struct {
	ID   int
	Kind Kind
	// Part is an index into [mesh.Mesh.Parts], for a Body or Crater.
	Part int
	// Textures is nil for those two. Actors with the same look share them.
	Textures *Textures
	// OnPiece is set for a mesh that is fixed to a severed piece. It has no Influences and
	// takes no morphs: Piece is the index of the entry of [Update.Pieces] that places it.
	OnPiece bool
	Piece   int
	// Face is set for a Crater that closes a cut. Its UVs and Sinks tell the shader what lies there.
	Face bool

	// Indices lists three vertices for each triangle, anticlockwise from outside.
	Indices []uint32
	// Triangles says, for each, which of the model's triangles it is or lies on.
	Triangles []int32

	// Positions and Normals are skinned by Influences, as those of the model's
	// [mesh.Geometry] are. Without any, they are in world space, or in that of their Piece.
	Positions, Normals []vec.Vec3
	Influences         []mesh.Influence
	// UVs are those of Textures, or of the wound atlas, which are −1 for a part that it leaves out.
	UVs []vec.Vec2
	// RestPositions and RestNormals are the intact surface in the rest pose, and
	// Sinks are the steps from there to the floor of a crater.
	RestPositions, RestNormals, Sinks []vec.Vec3
	// Sources place the vertices on the model, for its own UVs, colours and morphs.
	Sources []Source
}

// Source is a point on one of the model's triangles.
type Source struct {
	Triangle int32
	// Second and Third are the shares of those corners. The first has the rest.
	Second, Third float32
}

// Textures are a material's images, as glTF has them, to be sampled with repeat.
type Textures struct {
	// Albedo is sRGB, and Material has roughness in green.
	Albedo, Material, Normal *image.RGBA
	// WidthMM is about how wide one repeat lies on the mesh.
	WidthMM float32
}

// Bytes returns the size of the mesh's arrays.
func (m *Mesh) Bytes() int {
	vectors := len(m.Positions) + len(m.Normals) + len(m.RestPositions) + len(m.RestNormals) + len(m.Sinks)
	return 12*vectors + bytesOf(m.Indices) + bytesOf(m.Triangles) + bytesOf(m.Influences) + bytesOf(m.UVs) + bytesOf(m.Sources)
}

func bytesOf[T any](values []T) int {
	var value T
	return len(values) * int(unsafe.Sizeof(value))
}

func (m *Mesh) reset(id int, kind Kind) {
	*m = Mesh{
		ID: id, Kind: kind,
		Indices: m.Indices[:0], Triangles: m.Triangles[:0],
		Positions: m.Positions[:0], Normals: m.Normals[:0], Influences: m.Influences[:0], UVs: m.UVs[:0],
		RestPositions: m.RestPositions[:0], RestNormals: m.RestNormals[:0], Sinks: m.Sinks[:0], Sources: m.Sources[:0],
	}
}

// Clone returns a copy that outlives the [Update] that the mesh came in.
func (m *Mesh) Clone() *Mesh {
	c := *m
	c.Indices, c.Triangles = slices.Clone(m.Indices), slices.Clone(m.Triangles)
	c.Positions, c.Normals = slices.Clone(m.Positions), slices.Clone(m.Normals)
	c.Influences, c.UVs = slices.Clone(m.Influences), slices.Clone(m.UVs)
	c.RestPositions, c.RestNormals = slices.Clone(m.RestPositions), slices.Clone(m.RestNormals)
	c.Sinks, c.Sources = slices.Clone(m.Sinks), slices.Clone(m.Sources)
	return &c
}

// Skin appends the mesh's vertices, in world space, as a GPU would place them
// for the model in a pose.
func (m *Mesh) Skin(positions []vec.Vec3, model *mesh.Mesh, pose mesh.Pose) []vec.Vec3 {
	first := len(positions)
	positions = append(positions, m.Positions...)
	if len(m.Influences) == 0 {
		return positions
	}
	geometry, own := model.Geometry(), positions[first:]
	for index, weight := range pose.MorphWeights {
		if weight != 0 {
			m.morph(own, &geometry, &geometry.Morphs[index], weight)
		}
	}
	binds := posedBinds(&geometry, pose)
	for vertex := range own {
		own[vertex] = blendBinds(binds, &m.Influences[vertex]).Point(own[vertex])
	}
	return positions
}

func (m *Mesh) morph(positions []vec.Vec3, geometry *mesh.Geometry, morph *mesh.Morph, weight float32) {
	for vertex, source := range m.Sources {
		shares := [3]float32{1 - source.Second - source.Third, source.Second, source.Third}
		for corner, share := range shares {
			at := int(geometry.Indices[3*int(source.Triangle)+corner]) - morph.FirstVertex
			if share != 0 && at >= 0 && at < len(morph.Offsets) {
				positions[vertex] = positions[vertex].Add(morph.Offsets[at].Scale(weight * share))
			}
		}
	}
}

func posedBinds(geometry *mesh.Geometry, pose mesh.Pose) []vec.Affine {
	binds := make([]vec.Affine, len(geometry.Binds))
	for i, bind := range geometry.Binds {
		binds[i] = pose.Joints[bind.Joint].Mul(bind.InverseBind)
	}
	return binds
}

func blendBinds(binds []vec.Affine, influence *mesh.Influence) (sum vec.Affine) {
	for i, weight := range influence.Weights {
		if weight == 0 {
			continue
		}
		bind := &binds[influence.Binds[i]]
		sum.X = sum.X.Add(bind.X.Scale(weight))
		sum.Y = sum.Y.Add(bind.Y.Scale(weight))
		sum.Z = sum.Z.Add(bind.Z.Scale(weight))
		sum.Origin = sum.Origin.Add(bind.Origin.Scale(weight))
	}
	return sum
}
