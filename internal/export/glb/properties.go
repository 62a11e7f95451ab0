package glb

import (
	"strconv"

	"github.com/flaybench/flaybench/internal/gltfsource"
	"github.com/flaybench/flaybench/sim/model"
)

// SetProperty gives a node a custom property, as Blender calls a key of its extras.
func (f *File) SetProperty(node int, key, value string) {
	f.doc.Nodes[node].Extras = merged(f.doc.Nodes[node].Extras, gltfsource.Object{key: value})
}

// SetPrimitiveProperty is [File.SetProperty] for the primitive at a slot of a node's mesh.
func (f *File) SetPrimitiveProperty(node, slot int, key, value string) {
	primitive := f.doc.Meshes[*f.doc.Nodes[node].Mesh].Primitives[slot]
	primitive.Extras = merged(primitive.Extras, gltfsource.Object{key: value})
}

// SetPrimitiveImage embeds an image, and sets a property to its name. Unlike its
// index, that can't come to mean another image when a tool saves the file again.
func (f *File) SetPrimitiveImage(node, slot int, key string, picture *model.Image) {
	index := f.image(picture)
	if f.err == nil {
		f.doc.Images[index].Name = key + "_" + strconv.Itoa(index)
		f.SetPrimitiveProperty(node, slot, key, f.doc.Images[index].Name)
	}
}

// DeleteProperty takes a custom property from all nodes, meshes, primitives and materials.
func (f *File) DeleteProperty(key string) {
	var all []*any
	for _, node := range f.doc.Nodes {
		all = append(all, &node.Extras)
	}
	for _, mesh := range f.doc.Meshes {
		all = append(all, &mesh.Extras)
		for _, primitive := range mesh.Primitives {
			all = append(all, &primitive.Extras)
		}
	}
	for _, material := range f.doc.Materials {
		all = append(all, &material.Extras)
	}
	for _, extras := range all {
		object := gltfsource.Decode(*extras)
		if _, has := object[key]; has {
			delete(object, key)
			*extras = object
		}
	}
}
