package presets

import (
	"slices"

	"github.com/flaybench/flaybench/sim/masks"
)

var characterTable = slices.Concat(
	group("Character", "character", Wounds,
		integer("atlas_size", "Atlas size", "texels", func(p *Preset) *int { return &p.Character.AtlasSize }).
			within(0, 4096).logSlider(256, 4096).
			help("Edge of a character's wound textures. With 0, weapons leave only sphere masks."),
		integer("atlas_version", "Atlas version", "", func(p *Preset) *int { return &p.Character.AtlasVersion }).
			within(1, 2).valuesSince(2, 2).
			help("How a model becomes a surface to wound. 2 gives parts kinds, and wounds cross gaps. Digests and exported UVs depend on it."),
		number("texel_mm", "Widest texel", "mm", func(p *Preset) *float32 { return &p.Character.TexelMM }).
			within(0, 100).slider(0, 6).since(2).
			help("Lets a large character's atlas grow, to twice its edge, until texels are about this wide. With 0 it never does."),
	),
	group("Masks", "masks", Blows,
		integer("per_target", "Masks kept", "", func(p *Preset) *int { return &p.Masks.PerTarget }).
			within(1, masks.MaxPerTarget).help("Sphere masks on one character. The next overwrites the oldest."),
		toggle("bake", "Bake old masks", func(p *Preset) *bool { return &p.Masks.Bake }).
			help("Paints an overwritten mask into the atlas, so that no wound pops out of sight."),
	),
	group("Masks", "masks", Look,
		choice("mode", "Mode", func(p *Preset) *masks.Mode { return &p.Masks.Mode }, "joint", "rest_pose").
			help("Joint spheres also stain a limb that passes through them; rest-pose spheres do not."),
	),
)
