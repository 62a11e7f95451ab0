package presets

import (
	"slices"
	"strings"

	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/tissue"
)

var flayTable = slices.Concat(canvasTable, rimTable, surfaceTable, perPixelTable, bloodTable, flowTable)

var canvasTable = slices.Concat(
	group("Canvas", "flay", Wounds,
		integer("canvas_size", "Canvas size", "texels", func(p *Preset) *int { return &p.Flay.CanvasSize }).
			within(1, flay.MaxCanvasSize).logSlider(32, 1024).
			help("Edge of the slab's wound textures. Memory and uploads grow with its square."),
		number("mm_per_unit", "Slab size", "mm", func(p *Preset) *float32 { return &p.Flay.MMPerUnit }).
			within(0.001, 1e6).logSlider(40, 2000).
			help("Length of one UV unit, which is the slab's edge."),
	),
	group("Canvas", "flay", Blows,
		seed("seed", "Seed", func(p *Preset) *uint32 { return &p.Flay.Seed }).
			help("Varies the tissue grain, ragged rims and pellet patterns."),
	),
	group("Canvas", "flay", Look,
		integer("max_canvas_updates_per_tick", "Uploads per tick", "", func(p *Preset) *int { return &p.Flay.MaxUpdatesPerTick }).
			within(0, 1<<16).slider(0, 16).
			help("How many canvases a game uploads in one frame; the others wait their turn."),
	),
)

var rimTable = slices.Concat(
	group("Wounds", "flay", Blows,
		number("ragged_mm", "Ragged rim", "mm", func(p *Preset) *float32 { return &p.Flay.RaggedMM }).
			within(0, 1000).slider(0, 12).leading().help("How far a wound's rim strays from its ideal outline."),
		number("ragged_size_mm", "Tatter size", "mm", func(p *Preset) *float32 { return &p.Flay.RaggedSizeMM }).
			within(0.01, 1000).logSlider(2, 50).help("Size of the largest tatters on the rim and lumps in the floor."),
		number("unevenness", "Uneven floor", "", func(p *Preset) *float32 { return &p.Flay.Unevenness }).
			within(0, 1).help("Share by which a hit's depth varies over its floor."),
		number("steepness", "Steep walls", "", func(p *Preset) *float32 { return &p.Flay.Steepness }).
			within(0, 1).leading().help("Turns a shallow dish (0) into a pit with upright walls (1)."),
	),
	group("Wounds", "flay.toughness", Blows, perLayer(func(layer tissue.Layer, label string) row[Preset] {
		return number(layer.String(), label+" toughness", "×", func(p *Preset) *float32 { return &p.Flay.Toughness[layer] }).
			within(0.01, 1000).logSlider(0.2, 10).
			help("Divides the depth that a hit takes from the " + layer.String() + ".")
	})...),
)

var surfaceTable = slices.Concat(
	group("Surface", "flay", Look,
		color("skin_color", "Skin colour", func(p *Preset) *[3]float32 { return &p.Flay.SkinColor }).
			leading().help("Colour of intact skin on the slab, and on a model that has no material, such as the mannequin."),
		number("skin_roughness", "Skin roughness", "", func(p *Preset) *float32 { return &p.Flay.SkinRoughness }).
			within(0, 1).help("Roughness of intact skin: 0 is a mirror and 1 is matt."),
		number("skin_detail", "Skin detail", "", func(p *Preset) *float32 { return &p.Flay.SkinDetail }).
			within(0, 1).help("Pores, creases and blotches on intact skin."),
		number("tile_mm", "Grain tile", "mm", func(p *Preset) *float32 { return &p.Flay.TileMM }).
			within(0, 1e5).logSlider(2, 200).
			help("Length after which the slab's tissue grain repeats downwards."),
		toggle("solid_grain", "Solid grain", func(p *Preset) *bool { return &p.Flay.SolidGrain }).
			help("Carves the slab's grain from a solid, so that steep walls don't smear it. It then never repeats."),
		number("grain_scale", "Grain size", "×", func(p *Preset) *float32 { return &p.Flay.GrainScale }).
			within(0.01, 100).logSlider(0.5, 8).help("Multiplies the size of fat lobules, muscle fibres and canals in bone."),
		number("fibres", "Muscle fibres", "", func(p *Preset) *float32 { return &p.Flay.Fibres }).
			within(0, 1).help("Draws muscle out into strands that run one way; 0 shows it cut across."),
		number("mottling", "Mottling", "", func(p *Preset) *float32 { return &p.Flay.Mottling }).
			within(0, 1).leading().help("Patches, fine vessels and cracks, larger than the grain."),
		toggle("fade_grain", "Fade fine grain", func(p *Preset) *bool { return &p.Flay.FadeGrain }).
			help("Fades out grain finer than a texel, which would sparkle."),
		toggle("normal_map", "Normal map", func(p *Preset) *bool { return &p.Flay.NormalMap }).
			help("Adds a third texture, made from the slopes of wounds and their grain."),
		number("relief", "Grain relief", "×", func(p *Preset) *float32 { return &p.Flay.Relief }).
			within(0, 100).slider(0, 3).leading().help("Height of the grain in the normal map; 1 is lifelike."),
		number("cavity", "Cavity shading", "", func(p *Preset) *float32 { return &p.Flay.Cavity }).
			within(0, 1).help("Darkens pits, folds and the furrows of the grain."),
	),
	group("Surface", "flay.tints", Look, perLayer(func(layer tissue.Layer, label string) row[Preset] {
		return color(layer.String(), label+" tint", func(p *Preset) *[3]float32 { return &p.Flay.Tints[layer] }).
			help("Main colour of the " + layer.String() + " where a wound lays it open.")
	})...),
)

var perPixelTable = slices.Concat(
	group("Per-pixel look", "flay", Wounds,
		toggle("per_pixel", "Per-pixel look", func(p *Preset) *bool { return &p.Flay.PerPixel }).since(2).
			help("Shades wounds for each pixel, so that they are sharp at any distance. The rest of this group needs it."),
	),
	group("Per-pixel look", "flay", Look,
		number("hue_degrees", "Recolour", "°", func(p *Preset) *float32 { return &p.Flay.HueDegrees }).
			within(-180, 180).since(2).
			help("Turns the hue of tissues, blood, bruises, guts and Skin colour, but not of a model's own materials. 120 makes red green."),
		number("flatness", "Flat colours", "", func(p *Preset) *float32 { return &p.Flay.Flatness }).
			within(0, 1).since(2).help("Fades grain, gloss and smears to flat colours, as in a cartoon."),
		number("ink_mm", "Ink line", "mm", func(p *Preset) *float32 { return &p.Flay.InkMM }).
			within(0, 4).since(2).help("Width of a line along each wound's rim. Tissues are parted by one half as wide."),
		color("ink_color", "Ink", func(p *Preset) *[3]float32 { return &p.Flay.InkColor }).since(2).
			help("Colour of the ink line."),
	),
)

var bloodTable = slices.Concat(
	group("Blood", "flay", Blows,
		number("blood", "Blood", "", func(p *Preset) *float32 { return &p.Flay.Blood }).
			within(0, 1).leading().help("How freely wounds bleed. With 0 there is no blood at all."),
		number("blood_stain_mm", "Stain", "mm", func(p *Preset) *float32 { return &p.Flay.BloodStainMM }).
			within(0, 1000).slider(0, 40).leading().help("How far blood spreads over the skin round a rim."),
		number("blood_run_mm", "Runs", "mm", func(p *Preset) *float32 { return &p.Flay.BloodRunMM }).
			within(0, 1000).slider(0, 200).help("How far painted blood trickles down from a wound. Flowing blood takes its place."),
	),
	group("Blood", "flay", Look,
		integer("blood_dry_ticks", "Drying time", "ticks", func(p *Preset) *int { return &p.Flay.BloodDryTicks }).
			within(0, 216_000).logSlider(60, 18_000).
			help("How long blood takes to turn from glossy to matt. With 0 it stays wet."),
		color("blood_color", "Fresh blood", func(p *Preset) *[3]float32 { return &p.Flay.BloodColor }).
			leading().help("Colour of fresh blood, and of gore masks."),
		color("dried_blood_color", "Dried blood", func(p *Preset) *[3]float32 { return &p.Flay.DriedBloodColor }).
			leading().help("Colour that blood dries to."),
		color("bruise_color", "Bruise", func(p *Preset) *[3]float32 { return &p.Flay.BruiseColor }).
			help("Colour of the middle of a bruise, and of bruise masks."),
	),
)

// perLayer declares one row for each layer, given its name with a capital.
func perLayer(declare func(layer tissue.Layer, label string) row[Preset]) (rows []row[Preset]) {
	for layer := range tissue.Layer(tissue.LayerCount) {
		name := layer.String()
		rows = append(rows, declare(layer, strings.ToUpper(name[:1])+name[1:]))
	}
	return rows
}
