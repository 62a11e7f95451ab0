package presets

import "slices"

var severTable = slices.Concat(
	group("Severing", "sever", Wounds,
		integer("max_pieces", "Most pieces", "", func(p *Preset) *int { return &p.Sever.MaxPieces }).
			within(0, 16).since(2).leading().help("How many parts can be cut off one character. With 0 none can."),
	),
	needing(func(p *Preset) bool { return p.Sever.MaxPieces > 0 }, "Nothing comes off while sever.max_pieces is 0.", cutTable),
)

var cutTable = slices.Concat(
	group("Severing", "sever", Blows,
		number("blade_reach", "Blade reach", "×", func(p *Preset) *float32 { return &p.Sever.BladeReach }).
			within(0, 100).slider(0, 6).since(2).
			leading().help("A slashing weapon cuts clean through a part that is no thicker than this many times its depth. With 0 none does."),
		number("tear_below", "Tears below", "", func(p *Preset) *float32 { return &p.Sever.TearBelow }).
			within(0, 1).since(2).
			leading().help("A blow on bone that is already bare tears a part off if less than this share of its cross-section is left."),
		number("ragged_mm", "Raggedness", "mm", func(p *Preset) *float32 { return &p.Sever.RaggedMM }).
			within(0, 100).slider(0, 25).since(2).help("How far a torn face strays from its plane."),
		number("launch_speed", "Launch speed", "m/s", func(p *Preset) *float32 { return &p.Sever.LaunchSpeed }).
			within(0, 50).slider(0, 6).since(2).help("How fast a light piece leaves the body."),
	),
	group("Severing", "sever", Guts,
		integer("spill_count", "Strands at the waist", "", func(p *Preset) *int { return &p.Sever.SpillCount }).
			within(0, 64).slider(0, 12).since(2).help("How many strands of gut a cut through the belly lets out."),
	),
)
