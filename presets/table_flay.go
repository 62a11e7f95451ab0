package presets

import (
	"slices"

	"github.com/flaybench/flaybench/sim/flay"
)

var flayTable = slices.Concat(
	group("Canvas", "flay", Wounds,
		integer("canvas_size", "Canvas size", "texels", func(p *Preset) *int { return &p.Flay.CanvasSize }).
			within(1, flay.MaxCanvasSize).logSlider(32, 1024).
			help("Edge of the slab's wound textures. Memory and uploads grow with its square."),
		number("mm_per_unit", "Slab size", "mm", func(p *Preset) *float32 { return &p.Flay.MMPerUnit }).
			within(0.001, 1e6).logSlider(40, 2000).
			help("Length of one UV unit, which is the slab's edge."),
		seed("seed", "Seed", func(p *Preset) *uint32 { return &p.Flay.Seed }).
			help("Varies the tissue grain, ragged rims and pellet patterns."),
	),
	group("Canvas", "flay", Look,
		integer("max_canvas_updates_per_tick", "Uploads per tick", "", func(p *Preset) *int { return &p.Flay.MaxUpdatesPerTick }).
			within(0, 1<<16).slider(0, 16).
			help("How many canvases a game uploads in one frame; the others wait their turn."),
	),
	group("Surface", "flay", Look,
		number("tile_mm", "Grain tile", "mm", func(p *Preset) *float32 { return &p.Flay.TileMM }).
			within(0, 1e5).logSlider(2, 200).
			help("Length after which the slab's tissue grain repeats downwards."),
		color("skin_color", "Skin colour", func(p *Preset) *[3]float32 { return &p.Flay.SkinColor }).
			help("Colour of intact skin."),
		number("skin_roughness", "Skin roughness", "", func(p *Preset) *float32 { return &p.Flay.SkinRoughness }).
			within(0, 1).help("Roughness of intact skin: 0 is a mirror and 1 is matt."),
	),
)
