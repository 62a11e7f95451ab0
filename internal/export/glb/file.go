// Package glb writes binary glTF from the runtime's own types, and keeps to
// those rules of the format that the runtime's data need not.
package glb

import (
	"bytes"
	"errors"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/vec"
)

// NoParent is the parent of a node at the top of the scene.
const NoParent = -1

// File is one scene being put together.
type File struct {
	doc       *gltf.Document
	materials map[*model.Material]int
	images    map[*model.Image]int
	textures  map[textureKey]int
	// keptTextures are those that a [Source] has written.
	keptTextures map[*model.Texture]int
	times        map[timesKey]keyTimes
	err          error
}

// New returns an empty file. The copyright notice may be empty.
func New(copyright string) *File {
	doc := gltf.NewDocument()
	doc.Asset.Generator, doc.Asset.Copyright = "Flaybench", copyright
	return &File{
		doc: doc, materials: map[*model.Material]int{}, images: map[*model.Image]int{},
		textures: map[textureKey]int{}, keptTextures: map[*model.Texture]int{}, times: map[timesKey]keyTimes{},
	}
}

// Group returns a joint that leaves its children where they are.
func Group(name string, parent int) mesh.Joint {
	return mesh.Joint{Name: name, Parent: parent, Rotation: vec.Quat{W: 1}, Scale: vec.Vec3{X: 1, Y: 1, Z: 1}}
}

// AddNode adds a joint, whose parent is an earlier node, and returns its index.
func (f *File) AddNode(joint mesh.Joint) int {
	scale := widen(joint.Scale)
	if joint.Scale == (vec.Vec3{}) {
		scale[0] = 1e-50 // zero as a float32; the encoder takes all zeros for a scale that was left out
	}
	index, q := len(f.doc.Nodes), joint.Rotation
	f.doc.Nodes = append(f.doc.Nodes, &gltf.Node{
		Name: joint.Name, Translation: widen(joint.Translation), Scale: scale,
		Rotation: [4]float64{float64(q.X), float64(q.Y), float64(q.Z), float64(q.W)},
	})
	siblings := &f.doc.Scenes[0].Nodes
	if joint.Parent != NoParent {
		siblings = &f.doc.Nodes[joint.Parent].Children
	}
	*siblings = append(*siblings, index)
	return index
}

// AddSkin adds binds whose joints are nodes with a common root, and returns the skin's index.
func (f *File) AddSkin(name string, binds []mesh.Bind) int {
	skin, listed := &gltf.Skin{Name: name}, map[int]bool{}
	var matrices [][4][4]float32
	for _, bind := range binds {
		if listed[bind.Joint] {
			bind.Joint = f.AddNode(Group(f.doc.Nodes[bind.Joint].Name+" again", bind.Joint))
		}
		listed[bind.Joint], skin.Joints = true, append(skin.Joints, bind.Joint)
		m := bind.InverseBind
		matrices = append(matrices, [4][4]float32{
			{m.X.X, m.Y.X, m.Z.X, m.Origin.X}, {m.X.Y, m.Y.Y, m.Z.Y, m.Origin.Y}, {m.X.Z, m.Y.Z, m.Z.Z, m.Origin.Z}, {0, 0, 0, 1},
		})
	}
	skin.InverseBindMatrices = new(modeler.WriteAccessor(f.doc, gltf.TargetNone, matrices))
	f.doc.Skins = append(f.doc.Skins, skin)
	return len(f.doc.Skins) - 1
}

// Encode returns the file, or the first thing that went wrong in making it.
func (f *File) Encode() ([]byte, error) {
	const mostBytes = 4<<30 - 256<<20 // the container counts in 32 bits, and the JSON needs room
	if f.err != nil {
		return nil, f.err
	}
	if len(f.doc.Buffers) > 0 && int64(f.doc.Buffers[0].ByteLength) > mostBytes {
		return nil, errors.New("it is over the 4 GB that a .glb file can hold")
	}
	var file bytes.Buffer
	err := gltf.NewEncoder(&file).Encode(f.doc)
	return file.Bytes(), err
}

func widen(v vec.Vec3) [3]float64 { return [3]float64{float64(v.X), float64(v.Y), float64(v.Z)} }

func convert[From, To any](items []From, each func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = each(item)
	}
	return converted
}
