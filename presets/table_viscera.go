package presets

import "slices"

var visceraTable = slices.Concat(
	group("Guts", "viscera", Guts,
		integer("substeps", "Substeps", "", func(p *Preset) *int { return &p.Viscera.Substeps }).
			within(1, 64).slider(1, 16).help("Steps per tick. More are stiffer and cost more."),
		integer("iterations", "Iterations", "", func(p *Preset) *int { return &p.Viscera.Iterations }).
			within(1, 64).slider(1, 32).help("Solver sweeps per substep. More stretch less and cost more."),
		number("gravity", "Gravity", "m/s²", func(p *Preset) *float32 { return &p.Viscera.Gravity }).
			within(-100, 100).slider(0, 40).help("Downward pull. Above the real 9.81, guts look heavier."),
		number("damping", "Damping", "", func(p *Preset) *float32 { return &p.Viscera.Damping }).
			within(0, 1).slider(0, 0.2).help("Share of speed lost in each substep."),
		number("floor_y", "Floor height", "m", func(p *Preset) *float32 { return &p.Viscera.FloorY }).
			within(-100, 100).slider(-1, 1.5).help("Height of the floor that strands land on."),
		number("compliance_stretch", "Stretch", "m/N", func(p *Preset) *float32 { return &p.Viscera.StretchCompliance }).
			within(0, 1).logSlider(1e-8, 1e-2).help("How easily a strand stretches; 0 is rigid."),
		number("compliance_bend", "Bend", "m/N", func(p *Preset) *float32 { return &p.Viscera.BendCompliance }).
			within(0, 1).logSlider(1e-7, 1).help("How easily a strand bends; 0 is a rod."),
		number("compliance_mesentery", "Mesentery", "m/N", func(p *Preset) *float32 { return &p.Viscera.LinkCompliance }).
			within(0, 1).logSlider(1e-8, 1e-2).help("How easily the links that hold a strand stretch."),
		number("tear_strain", "Link tear strain", "", func(p *Preset) *float32 { return &p.Viscera.TearStrain }).
			within(0, 100).slider(0, 2).help("A link tears when stretched by this many segment lengths."),
		number("strand_tear_strain", "Strand tear strain", "", func(p *Preset) *float32 { return &p.Viscera.StrandTearStrain }).
			within(0, 100).slider(0, 2).help("A strand snaps where a segment is stretched by this share of its length."),
		integer("max_strands", "Most strands", "", func(p *Preset) *int { return &p.Viscera.MaxStrands }).
			within(0, 1024).slider(0, 32).help("The most strands that one spill makes."),
		integer("anchor_every", "Anchor every", "nodes", func(p *Preset) *int { return &p.Viscera.AnchorEvery }).
			within(0, 64).slider(0, 24).help("Nodes from one link to the next; 0 makes no links."),
		seed("seed", "Seed", func(p *Preset) *uint32 { return &p.Viscera.Seed }).
			help("Varies the directions that strands spill in."),
	),
)
