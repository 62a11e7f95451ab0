package script

import (
	"maps"
	"slices"

	"github.com/flaybench/flaybench/internal/base/keytable"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/tissue"
)

type targetKey = keytable.Key[Target]

var regionNames = names(tissue.Limb, tissue.Torso, tissue.Head)

// targetKeys gives the reader, the writer, the schema and the manual.
// After changing it, run go generate ./internal/report/schema.
var targetKeys = []targetKey{{
	Name: "model", Help: "A built-in model, or a glTF file's path from the script. Without it the target is the slab.",
	Value: func(t *Target) any { return &t.Model }, Names: keytable.File, Choices: builtinModels,
	IfZero: `expected "mannequin", "guard" or the path of a glTF file`,
	With:   slices.Concat(modelKeys, motionKeys), IfStray: `this belongs to a "model"; without one the target is the slab`,
	Without: slabKeys, IfClash: `this belongs to the slab; on a model, "regions" sets them by joint`,
}}

var slabKeys = []targetKey{{
	Name: "region", Help: "Whose layers the slab has. The default is limb.",
	Value: func(t *Target) any { return &t.Region }, Choices: regionNames, AlwaysSaved: true,
}, {
	Name: "zone", Format: 2, Help: "Makes the slab a piece of one of the preset's zones, with its bones, in place of a region.",
	Value: func(t *Target) any { return &t.Zone }, IfZero: "expected the name of a zone",
}}

var modelKeys = []targetKey{
	{
		Name: "clip", Help: "The animation at the start. Without it the model stands in its default pose.",
		Value: func(t *Target) any { return &t.Clip }, Names: keytable.Clip,
	},
	{
		Name: "scale", Help: "Metres per unit of the model's file. The default is 1.",
		Value: func(t *Target) any { return &t.Scale }, Min: 1e-6, Max: 1e6,
	},
	{
		Name: "velocity", Help: "Carries the model along, for a clip that walks on the spot.", Unit: "m/s",
		Value: func(t *Target) any { return &t.Velocity }, Min: -100, Max: 100,
	},
	{
		Name: "regions", Help: "Regions by joint name, inherited by child joints, in place of the guess.",
		Value: func(t *Target) any { return &t.Regions }, Choices: regionNames,
	},
	{
		Name: "parts", Format: 2,
		Help:    "Kinds by the name of a node, mesh or material, in which * stands for any text. They count under atlas version 2.",
		Value:   func(t *Target) any { return &t.Parts },
		Choices: names(mesh.Flesh, mesh.Cloth, mesh.Armor, mesh.Prop, mesh.Passable, mesh.Hidden),
	},
	{
		Name: "kind_masks", Format: 2,
		Help:  "Images by part, as paths from the script. In a part's own UVs, black paints it flesh, white cloth and blue armor.",
		Value: func(t *Target) any { return &t.KindMasks },
	},
	landmarksKey,
}

// KindMaskPaths returns Target.KindMasks with paths to open.
func (s *Script) KindMaskPaths() map[string]string {
	paths := maps.Clone(s.Target.KindMasks)
	for pattern, name := range paths {
		paths[pattern] = s.resolve(name)
	}
	return paths
}
