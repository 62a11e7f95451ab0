// Package gltfsource holds what a model's file has beyond what the runtime uses.
// It takes that from the loader to the exporter, and out of the public API.
package gltfsource

import (
	"github.com/qmuntal/gltf"

	"github.com/flaybench/flaybench/sim/mesh"
)

// Variants is the extension that lists other materials for a primitive.
const Variants = "KHR_materials_variants"

// Of returns the source of a *model.Model, or nil if it was not read from glTF.
// Package model sets it.
var Of func(model any) *File

// File is the source of one model. Lengths are in the file's own units.
type File struct {
	// Doc has no data. Its extras and extensions are undecoded text.
	Doc *gltf.Document
	// Joints has the node of each of the mesh's joints.
	Joints []int
	// Empties are the scene's other nodes, such as sockets for weapons, parents first.
	Empties []Empty
	// EmptyChannels has, for each of the file's clips, the channels that move those. Targets are nodes.
	EmptyChannels [][]mesh.Channel
	// Parts and Materials go with the model's own.
	Parts     []Part
	Materials []Material
	// TextureImages has the image of each texture that can be kept, and Images the files of those.
	TextureImages map[int]int
	Images        map[int][]byte
}

// Empty is a node that is no joint. Its Parent is a node too, or −1.
type Empty struct {
	Node int
	mesh.Joint
}

// Part is a primitive as one node places it.
type Part struct {
	Node      *gltf.Node
	Primitive *gltf.Primitive
	// FirstVertex is where the part starts in the mesh.
	FirstVertex int
	Attributes  []Attribute
}

// Attribute is a colour set, the tangents, or one of an application's own.
type Attribute struct {
	Name string
	Type gltf.AccessorType
	// Values has the components of each of the part's vertices.
	Values []float32
}

// Material ties one of the model's to the file.
type Material struct {
	// Index is the file's material, or −1 for a stand-in.
	Index int
	// Textures has the file's texture for each of model.Material.Textures.
	Textures []int
}
