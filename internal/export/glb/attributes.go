package glb

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"github.com/flaybench/flaybench/internal/gltfsource"
	"github.com/flaybench/flaybench/sim/vec"
)

// SetVectors sets an attribute of the primitive at a slot of a node's mesh. Vertices has the index in values of each of its vertices.
func (f *File) SetVectors(node, slot int, name string, values []vec.Vec3, vertices []uint32) {
	own := convert(vertices, func(vertex uint32) vec.Vec3 { return values[vertex] })
	primitive := f.doc.Meshes[*f.doc.Nodes[node].Mesh].Primitives[slot]
	primitive.Attributes[name] = modeler.WriteAccessor(f.doc, gltf.TargetArrayBuffer, triples(own))
}

// SwapUVSets exchanges two UV sets that every primitive has, and leaves each texture
// on its own UVs. Neither may be 0, which a texture need not name.
func (f *File) SwapUVSets(a, b int) {
	if a == b {
		return
	}
	first, second := fmt.Sprint("TEXCOORD_", a), fmt.Sprint("TEXCOORD_", b)
	for _, m := range f.doc.Meshes {
		for _, p := range m.Primitives {
			p.Attributes[first], p.Attributes[second] = p.Attributes[second], p.Attributes[first]
		}
	}
	for i, old := range f.doc.Materials {
		object := gltfsource.Decode(old)
		swapTexCoords(object, json.Number(strconv.Itoa(a)), json.Number(strconv.Itoa(b)))
		swapped := new(gltf.Material)
		text, err := json.Marshal(object)
		f.err = cmp.Or(f.err, err, json.Unmarshal(text, swapped))
		swapped.Extras, f.doc.Materials[i] = old.Extras, swapped
	}
}

func swapTexCoords(object gltfsource.Object, a, b json.Number) {
	for key, value := range object {
		inner, isObject := value.(gltfsource.Object)
		switch {
		case isObject:
			swapTexCoords(inner, a, b)
		case key == "texCoord" && value == a:
			object[key] = b
		case key == "texCoord" && value == b:
			object[key] = a
		}
	}
}
