package presets

import "slices"

var visceraTable = slices.Concat(
	group("Guts", "viscera", Guts,
		integer("substeps", "Substeps", "", func(p *Preset) *int { return &p.Viscera.Substeps }).
			within(1, 64).slider(1, 16).help("Steps per tick. More are stiffer and cost more."),
		integer("iterations", "Iterations", "", func(p *Preset) *int { return &p.Viscera.Iterations }).
			within(1, 64).slider(1, 32).help("Solver sweeps per substep. More stretch less and cost more."),
		number("gravity", "Gravity", "m/s²", func(p *Preset) *float32 { return &p.Viscera.Gravity }).
			within(-100, 100).slider(0, 40).leading().help("Downward pull. Above the real 9.81, guts look heavier."),
		number("damping", "Damping", "", func(p *Preset) *float32 { return &p.Viscera.Damping }).
			within(0, 1).slider(0, 0.2).help("Share of speed lost in each substep."),
		number("damping_per_second", "Damping per second", "1/s", func(p *Preset) *float32 { return &p.Viscera.DampingPerSecond }).
			within(0, 1000).slider(0, 10).help("Above 0 it replaces Damping, so that substeps no longer change how fast things fall."),
		number("floor_y", "Floor height", "m", func(p *Preset) *float32 { return &p.Viscera.FloorY }).
			within(-100, 100).slider(-1, 1.5).help("Height of the floor that strands land on."),
		toggle("floating_origin", "Floating origin", func(p *Preset) *bool { return &p.Viscera.FloatingOrigin }).
			since(2).help("Guts settle and sleep kilometres from the world's origin as they do at it. Within 16 m of it nothing changes."),
		number("compliance_stretch", "Stretch", "m/N", func(p *Preset) *float32 { return &p.Viscera.StretchCompliance }).
			within(0, 1).logSlider(1e-8, 1e-2).help("How easily a strand stretches; 0 is rigid."),
		number("compliance_bend", "Bend", "m/N", func(p *Preset) *float32 { return &p.Viscera.BendCompliance }).
			within(0, 1).logSlider(1e-7, 1).leading().help("How easily a strand bends; 0 is a rod."),
		number("curl", "Curl", "", func(p *Preset) *float32 { return &p.Viscera.Curl }).
			within(0, 1).help("Draws a strand into loops and bends."),
		number("viscosity", "Viscosity", "", func(p *Preset) *float32 { return &p.Viscera.Viscosity }).
			within(0, 1).leading().help("Deadens whipping and wobbling, without slowing the fall."),
	),
	group("Mesentery", "viscera", Guts,
		number("compliance_mesentery", "Mesentery", "m/N", func(p *Preset) *float32 { return &p.Viscera.LinkCompliance }).
			within(0, 1).logSlider(1e-8, 1e-2).help("How easily the links that hold a strand stretch."),
		number("tear_strain", "Link tear strain", "", func(p *Preset) *float32 { return &p.Viscera.TearStrain }).
			within(0, 100).slider(0, 3).leading().help("A link tears when stretched by this many segment lengths."),
		number("strand_tear_strain", "Strand tear strain", "", func(p *Preset) *float32 { return &p.Viscera.StrandTearStrain }).
			within(0, 100).slider(0, 5).help("A strand snaps where a segment is stretched by this share of its length."),
		number("hang_time", "Hang time", "s", func(p *Preset) *float32 { return &p.Viscera.HangSeconds }).
			within(0, 3600).slider(0, 10).leading().
			help("Links weaken and tear one by one, until the strand is loose after this long. With 0 they last."),
		integer("anchor_every", "Anchor every", "nodes", func(p *Preset) *int { return &p.Viscera.AnchorEvery }).
			within(0, 64).slider(0, 24).help("Nodes from one link to the next; 0 makes no links."),
		number("mesentery_length", "Link length", "m", func(p *Preset) *float32 { return &p.Viscera.MesenteryLength }).
			within(0, 10).slider(0, 1).help("How far below the wound the loops of a poured strand hang."),
		toggle("follow_joints", "Follow the body", func(p *Preset) *bool { return &p.Viscera.FollowJoints }).
			help("Links move with the joint nearest the spill, in place of staying in the air."),
	),
	group("Spill", "viscera", Guts,
		integer("max_strands", "Most strands", "", func(p *Preset) *int { return &p.Viscera.MaxStrands }).
			within(0, 1024).slider(0, 32).help("The most strands that one spill makes."),
		seed("seed", "Seed", func(p *Preset) *uint32 { return &p.Viscera.Seed }).
			help("Varies the directions that strands spill in."),
		integer("segments", "Segments", "", func(p *Preset) *int { return &p.Viscera.Segments }).
			within(1, 31).leading().help("Segments in a strand. Its length is this times the segment length."),
		number("segment_length", "Segment length", "m", func(p *Preset) *float32 { return &p.Viscera.SegmentLength }).
			within(0.001, 1).slider(0.01, 0.1).help("Longer segments make a longer strand with wider bends."),
		number("radius", "Radius", "m", func(p *Preset) *float32 { return &p.Viscera.Radius }).
			within(0, 0.5).slider(0.004, 0.05).leading().help("Half the thickness of a strand."),
		number("opening_radius", "Opening", "m", func(p *Preset) *float32 { return &p.Viscera.OpeningRadius }).
			within(0, 1).slider(0, 0.1).help("Strands start within this distance of the middle of the wound."),
		number("spread", "Spread", "°", func(p *Preset) *float32 { return &p.Viscera.SpreadDegrees }).
			within(0, 180).slider(0, 90).help("How far strands may stray from the direction of the spill."),
		number("launch_speed", "Launch speed", "m/s", func(p *Preset) *float32 { return &p.Viscera.LaunchSpeed }).
			within(0, 50).slider(0, 5).leading().help("Speed at which strands leave the wound."),
		toggle("pour", "Pour", func(p *Preset) *bool { return &p.Viscera.Pour }).
			help("Strands slide out of the wound and stay tied to it, in place of appearing whole and straight."),
		number("auto_spill_depth_mm", "Spill at depth", "mm", func(p *Preset) *float32 { return &p.Viscera.AutoSpillDepthMM }).
			within(0, 1000).slider(0, 60).help("A torso wound this deep spills by itself. With 0 none does."),
		integer("auto_spill_count", "Strands at depth", "", func(p *Preset) *int { return &p.Viscera.AutoSpillCount }).
			within(0, 1024).slider(1, 8).help("Strands in a spill that starts by itself."),
	),
	group("Gut contact", "viscera", Guts,
		toggle("collide", "Strands collide", func(p *Preset) *bool { return &p.Viscera.Collide }).
			help("Strands push on themselves and each other, so that they coil and pile up."),
		toggle("collide_body", "Body collides", func(p *Preset) *bool { return &p.Viscera.CollideBody }).
			help("Strands drape over capsules fitted to the skeleton."),
		number("friction", "Friction", "", func(p *Preset) *float32 { return &p.Viscera.Friction }).
			within(0, 10).slider(0, 1.5).help("Grip on other strands and on the body. More makes a steeper pile."),
		number("floor_friction", "Floor friction", "", func(p *Preset) *float32 { return &p.Viscera.FloorFriction }).
			within(0, 10).slider(0, 1.5).help("Grip on the floor. With 0, strands slide as on ice."),
		number("rest_speed", "Rest speed", "m/s", func(p *Preset) *float32 { return &p.Viscera.RestSpeed }).
			within(0, 1).slider(0, 0.1).help("Whatever lies on something and moves slower than this stays put. Guts at rest cost next to nothing."),
	),
	group("Gut look", "viscera", Look,
		toggle("smooth", "Smooth tubes", func(p *Preset) *bool { return &p.Viscera.Look.Smooth }).
			help("Curved tubes with closed ends, in place of one ring for each node."),
		number("bulge", "Bulge", "", func(p *Preset) *float32 { return &p.Viscera.Look.Bulge }).
			within(0, 1).help("How deeply a smooth tube is pinched between its pouches."),
		number("bulge_length", "Bulge length", "m", func(p *Preset) *float32 { return &p.Viscera.Look.BulgeLength }).
			within(0.001, 1).slider(0.02, 0.2).help("Distance from one pinch to the next."),
		toggle("sheet", "Mesentery sheet", func(p *Preset) *bool { return &p.Viscera.Look.Sheet }).
			leading().help("Draws the mesentery as a membrane that rips."),
		color("color", "Colour", func(p *Preset) *[3]float32 { return &p.Viscera.Look.Color }).
			leading().help("The wall of the gut."),
		color("vein_color", "Vein colour", func(p *Preset) *[3]float32 { return &p.Viscera.Look.VeinColor }).
			help("Vessels and smears of blood."),
		color("mesentery_color", "Mesentery colour", func(p *Preset) *[3]float32 { return &p.Viscera.Look.MesenteryColor }).
			help("The fat of the membrane."),
		number("veins", "Veins", "", func(p *Preset) *float32 { return &p.Viscera.Look.Veins }).
			within(0, 1).help("Strength of vessels, mottling and wrinkles."),
		number("wetness", "Wetness", "", func(p *Preset) *float32 { return &p.Viscera.Look.Wetness }).
			within(0, 1).leading().help("From matt to glistening."),
	),
)
