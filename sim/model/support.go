package model

import (
	"slices"
	"strings"
)

const (
	extensionTransform = "KHR_texture_transform"
	extensionWebP      = "EXT_texture_webp"
	extensionSpecular  = "KHR_materials_pbrSpecularGlossiness"
	extensionUnlit     = "KHR_materials_unlit"
	extensionDraco     = "KHR_draco_mesh_compression"
	extensionInstances = "EXT_mesh_gpu_instancing"
)

// readExtensions may be required by a file. Lights and unlit shading count,
// because the viewport lights every model in its own way.
var readExtensions = append([]string{
	extensionTransform, extensionWebP, extensionSpecular, extensionUnlit, extensionVRM0, extensionVRM1,
	"KHR_mesh_quantization", "KHR_lights_punctual",
}, meshoptExtensions...)

// looksOnly reports whether a model has the same shape without an extension.
// Extensions are named VENDOR_subject_feature, so that holds for future ones too.
func looksOnly(extension string) bool {
	_, name, _ := strings.Cut(extension, "_")
	subject, _, _ := strings.Cut(name, "_")
	return slices.Contains([]string{"materials", "texture", "lights", "techniques", "packing", "xmp", "springBone"}, subject) ||
		extension == "KHR_animation_pointer" || extension == "VRMC_node_constraint" // only clips move joints here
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
		switch {
		case slices.Contains(readExtensions, name):
		case looksOnly(name):
			l.warn("extensionsRequired", "%.80q is ignored, so the model may look or move otherwise than in a game", name)
		default:
			l.refuseExtension("extensionsRequired", name)
		}
		if l.stopIfHopeless() != nil {
			return
		}
	}
	l.checkAvatarLicence()
}

func (l *loader) refuseExtension(place, name string) {
	remedy := "export the model again without it"
	if name == extensionDraco {
		remedy = "export the model again with Draco compression switched off, or run: npx @gltf-transform/cli copy IN.glb OUT.glb"
	}
	l.fail(place, "the model needs the extension %.80q, which is not supported: %s", name, remedy)
}
