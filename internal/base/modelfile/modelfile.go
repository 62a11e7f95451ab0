// Package modelfile tells model files by their names, and says how to convert
// those that are not glTF.
package modelfile

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
)

var (
	// Extensions are those of the files that load. A VRM is a .glb by another name.
	Extensions = []string{".glb", ".gltf", ".vrm"}
	// Foreign are those of the files that Assimp turns into ones that do.
	Foreign = []string{".fbx", ".obj", ".dae"}
)

func extensionOf(path string) string { return strings.ToLower(filepath.Ext(path)) }

// Loads reports whether a file is named like a model that can be loaded.
func Loads(path string) bool { return slices.Contains(Extensions, extensionOf(path)) }

// Is reports whether a file is named like a model of any known format.
func Is(path string) bool { return Loads(path) || Advice(path, nil) != "" }

// Advice says in one line how to convert a file of another format, given its
// name and first bytes. For any other file it is empty. The command has no part
// of the name in it, so it is safe to paste.
func Advice(path string, head []byte) string {
	extension := extensionOf(path)
	switch {
	case bytes.HasPrefix(head, []byte("glTF")) || bytes.HasPrefix(bytes.TrimLeft(head, "\ufeff \t\r\n"), []byte("{")):
		return ""
	case bytes.HasPrefix(head, []byte("Kaydara FBX")) || bytes.HasPrefix(head, []byte("; FBX")):
		extension = ".fbx"
	case extension == ".blend":
		return "this is a Blender file, not a glTF file: in Blender choose File > Export > glTF 2.0"
	case !slices.Contains(Foreign, extension):
		return ""
	}
	return "this is " + strings.ToUpper(extension[1:]) + ", not a glTF file: export it from Blender as glTF 2.0, " +
		"or run: assimp export IN" + extension + " OUT.glb -embtex"
}
