package export

import (
	"github.com/flaybench/flaybench/internal/export/scene"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/tissue"
)

// fileNames foretells the files of an export, so that one that is in the way is
// found before the work starts. A test holds it to what is written.
func fileNames(s replay.Scene, engine Engine) []string {
	packed := engines[engine].packing.name + ".png"
	names := []string{ManifestName, sceneName}
	hasAtlas := s.Model != nil && s.Preset.Character.AtlasSize > 0
	if hasAtlas {
		names = append(names, modelName)
	}
	if hasAtlas && scene.AtlasUVSet(s.Model) != secondUVSet {
		names = append(names, secondUVModelName)
	}
	if hasAtlas || s.Model == nil {
		names = append(names, "albedo.png", "material.png", "normal.png", packed, "coverage.png", "depth.png", "depth_rg.png")
		for layer := range tissue.Layer(tissue.LayerCount) {
			names = append(names, "mask_"+layer.String()+".png")
		}
	}
	if hasAtlas {
		names = append(names, coverageMipmapsName, "normal_model.png")
	}
	for region := range tissue.Region(tissue.RegionCount) {
		prefix := "strip_" + region.String() + "_"
		names = append(names, prefix+"albedo.png", prefix+packed)
	}
	for _, file := range presetFiles(s.Preset) {
		names = append(names, file.Name)
	}
	return names
}
