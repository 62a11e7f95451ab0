package model

import (
	"slices"
	"strings"
)

const (
	extensionTransform = "KHR_texture_transform"
	extensionWebP      = "EXT_texture_webp"
	extensionSpecular  = "KHR_materials_pbrSpecularGlossiness"
	extensionDraco     = "KHR_draco_mesh_compression"
	extensionInstances = "EXT_mesh_gpu_instancing"
)

// readExtensions may be required by a file. Lights and unlit shading count,
// because the viewport lights every model in its own way.
var readExtensions = []string{
	extensionTransform, extensionWebP, extensionSpecular,
	"KHR_mesh_quantization", "KHR_materials_unlit", "KHR_lights_punctual",
}

func (l *loader) checkSupport() {
	asset := l.doc.Asset
	l.model.Copyright = asset.Copyright
	switch major, _, _ := strings.Cut(asset.Version, "."); major {
	case "2":
	case "":
		if len(l.doc.Meshes) == 0 {
			l.fail("", "this JSON is not a glTF model: it has neither asset.version nor meshes")
		}
		l.warn("asset.version", "is missing; 2.0 is assumed")
	default:
		l.fail("asset.version", "this is glTF %.20s: export the model as glTF 2.0", asset.Version)
	}
	for _, name := range l.doc.ExtensionsRequired {
		if !slices.Contains(readExtensions, name) {
			l.refuseExtension("extensionsRequired", name)
		}
		if l.stopIfHopeless() != nil {
			return
		}
	}
}

func (l *loader) refuseExtension(place, name string) {
	remedy := "export the model again without it"
	switch name {
	case extensionDraco:
		remedy = "export the model again with Draco compression switched off, or import it into Blender and export it from there"
	case "EXT_meshopt_compression", "KHR_meshopt_compression":
		remedy = "export the model again without meshopt compression (for gltfpack, leave out -c and -cc)"
	case "KHR_texture_basisu", "EXT_texture_avif":
		remedy = "export the model again with PNG, JPEG or WebP textures"
	}
	l.fail(place, "the model needs the extension %.80q, which is not supported: %s", name, remedy)
}
