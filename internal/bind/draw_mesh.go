package bind

import (
	"slices"
	"strconv"
	"unsafe"

	"github.com/flaybench/flaybench/internal/gltfsource"
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/vec"
)

// Mesh is a [draw.Mesh] as a GPU takes it.
type Mesh struct {
	ID   int
	Kind draw.Kind
	// Part is the model's part whose material it has, or −1 if it has Textures.
	Part int
	// Piece is the severed piece whose entry of [Update.Skin] carries it, or −1.
	Piece int
	// Shared is set on a body's mesh, which is the same for all actors of a model and atlas.
	Shared Shared
	// Moved says that the mesh has the indices, textures and number of vertices that it had before.
	Moved    bool
	Vertices int
	Indices  []uint32
	// Attributes always begins with POSITION and NORMAL.
	Attributes []Attribute
	// Joints has four indices into [Update.Skin] for each vertex, or none for a mesh in world space.
	Joints []uint16
	// Morphs has one for each morph of the part, or none on a piece.
	Morphs   []Morph
	Sources  []draw.Source
	Textures Images
}

// Attribute has some floats for each vertex. Its name is that of glTF, or begins with _FLAY_.
type Attribute struct {
	Name       string
	Components int
	Values     []float32
}

// Morph has three floats for each vertex, to add before skinning. Normals may be empty.
type Morph struct{ Positions, Normals []float32 }

var (
	bodyIDs weakMap[draw.Mesh, Shared]
	uvNames = func() (names [32]string) {
		for set := range names {
			names[set] = "TEXCOORD_" + strconv.Itoa(set)
		}
		return names
	}()
)

// fill borrows the arrays that need no change, and takes room for the others.
func (m *Mesh) fill(from *draw.Mesh, of *model.Model, room *arena) {
	*m = Mesh{
		ID: from.ID, Kind: from.Kind, Part: -1, Piece: -1,
		Vertices: len(from.Positions), Indices: from.Indices, Sources: from.Sources,
		Attributes: m.Attributes[:0], Joints: m.Joints[:0], Morphs: m.Morphs[:0], Textures: texturesOf(from.Textures),
	}
	if from.Kind == draw.Body {
		m.Shared = bodyIDs.of(from, newShared)
	}
	m.add("POSITION", floatsOf(from.Positions))
	m.add("NORMAL", floatsOf(from.Normals))
	if from.OnPiece {
		m.Piece = from.Piece
		m.tieTo(len(of.Mesh.Geometry().Binds)+m.Piece, room)
	} else {
		m.addInfluences(from.Influences, room)
	}
	m.add("_FLAY_REST", floatsOf(from.RestPositions))
	m.add("_FLAY_REST_NORMAL", floatsOf(from.RestNormals))
	if from.Textures != nil {
		m.add(uvNames[0], floatsOf(from.UVs))
		return
	}
	m.Part = from.Part
	m.add("_FLAY_UV", floatsOf(from.UVs))
	if len(from.Sinks) > 0 {
		m.add("_FLAY_SINK", floatsOf(from.Sinks))
	} else {
		m.add("_FLAY_SINK", room.take(3*m.Vertices))
	}
	if len(from.Sources) > 0 && gltfsource.Of(of) != nil {
		m.addModelsOwn(of, room)
	}
}

func (m *Mesh) add(name string, values []float32) {
	if len(values) > 0 {
		m.Attributes = append(m.Attributes, Attribute{name, len(values) / m.Vertices, values})
	}
}

func (m *Mesh) addInfluences(influences []mesh.Influence, room *arena) {
	weights := room.take(4 * len(influences))
	for vertex := range influences {
		m.Joints = append(m.Joints, influences[vertex].Binds[:]...)
		copy(weights[4*vertex:], influences[vertex].Weights[:])
	}
	m.add("WEIGHTS_0", weights)
}

// tieTo skins a rigid mesh, so that engines need no other way to move one.
func (m *Mesh) tieTo(bind int, room *arena) {
	weights := room.take(4 * m.Vertices)
	for vertex := range m.Vertices {
		m.Joints = append(m.Joints, uint16(bind), 0, 0, 0)
		weights[4*vertex] = 1
	}
	m.add("WEIGHTS_0", weights)
}

// addModelsOwn adds all that the part's own material may read.
func (m *Mesh) addModelsOwn(of *model.Model, room *arena) {
	geometry, part, source := of.Mesh.Geometry(), &of.Parts[m.Part], &gltfsource.Of(of).Parts[m.Part]
	blend := func(values []float32, components, firstVertex int) []float32 {
		if len(values) == 0 {
			return nil
		}
		out := room.take(components * m.Vertices)
		interpolate(out, m.Sources, geometry.Indices, values, firstVertex)
		return out
	}
	for set, uvs := range of.UVSets[:part.UVSets] {
		m.add(uvNames[set], blend(floatsOf(uvs), 2, 0))
	}
	for _, attribute := range source.Attributes {
		// An exported model has attributes of ours, made for the preset of that day.
		if !slices.ContainsFunc(m.Attributes, func(a Attribute) bool { return a.Name == attribute.Name }) {
			m.add(attribute.Name, blend(attribute.Values, attribute.Type.Components(), source.FirstVertex))
		}
	}
	if m.Piece >= 0 {
		return
	}
	for _, morph := range geometry.Morphs[part.FirstMorph:][:len(part.MorphNames)] {
		positions, normals := floatsOf(morph.Offsets), floatsOf(morph.NormalOffsets)
		m.Morphs = append(m.Morphs, Morph{blend(positions, 3, morph.FirstVertex), blend(normals, 3, morph.FirstVertex)})
	}
}

// interpolate adds to out the values at some points on the model's triangles. Values begins at firstVertex.
func interpolate(out []float32, points []draw.Source, indices []uint32, values []float32, firstVertex int) {
	width := len(out) / len(points)
	for i, point := range points {
		for corner, share := range [...]float32{1 - point.Second - point.Third, point.Second, point.Third} {
			at := width * (int(indices[3*int(point.Triangle)+corner]) - firstVertex)
			if share == 0 || at < 0 || at >= len(values) {
				continue
			}
			for component, value := range values[at:][:width] {
				out[width*i+component] += share * value
			}
		}
	}
}

func floatsOf[T vec.Vec2 | vec.Vec3](vectors []T) []float32 {
	var vector T
	return unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(vectors))), len(vectors)*int(unsafe.Sizeof(vector)/4))
}

// arena deals out zeroed floats, which last until it is emptied.
type arena []float32

func (a *arena) take(count int) []float32 {
	start := len(*a)
	*a = slices.Grow(*a, count)[:start+count]
	clear((*a)[start:])
	return (*a)[start:]
}
