package presets

import (
	"slices"

	"github.com/flaybench/flaybench/internal/base/subject"
	"github.com/flaybench/flaybench/sim/blood"
)

var flowTable = slices.Concat(
	group("Bleeding", "blood", Wounds,
		toggle("flow", "Flowing blood", func(p *Preset) *bool { return &p.Blood.Flow }).since(2).
			leading().help("Makes blood run, drip, spray and pool. With the per-pixel look, its rivulets replace the painted runs."),
	),
	needing(flows, "It needs flowing blood, and flay.blood above 0.", about(subject.OfBleeding, "", bleedingTable)),
	group("Bleeding", "blood", Look,
		number("hue_degrees", "Recolour blood", "°", func(p *Preset) *float32 { return &p.Blood.HueDegrees }).
			within(-180, 180).since(2).help("Turns the hue of all blood, fresh and dried, and of nothing else. 120 makes it green."),
	),
)

func flows(p *Preset) bool { return p.Blood.Flow && p.Flay.Blood > 0 }

var bleedingTable = group("Bleeding", "blood", Bleeding,
	number("amount_ml_s", "Amount", "ml/s", func(p *Preset) *float32 { return &p.Blood.MLPerSecond }).
		within(0, 200).logSlider(0.1, 50).since(2).
		leading().help("How fast a fresh wound in the chest bleeds, 40 mm wide and 16 mm deep. Others follow by area, depth and zone."),
	number("thickness_mm", "Thickness", "mm", func(p *Preset) *float32 { return &p.Blood.ThicknessMM }).
		within(0.5, 10).logSlider(1, 6).since(2).help("Depth of a pool. Thicker blood also runs slower and wider."),
	number("clotting_s", "Clotting time", "s", func(p *Preset) *float32 { return &p.Blood.ClottingSeconds }).
		within(0.5, 3600).logSlider(2, 300).since(2).leading().help("Time in which a wound's bleeding halves."),
	number("spray_ml", "Spray", "ml", func(p *Preset) *float32 { return &p.Blood.SprayML }).
		within(0, 200).slider(0, 15).since(2).leading().help("What such a wound throws forward as an exit. An entry throws less, backwards."),
	number("spray_speed", "Spray speed", "m/s", func(p *Preset) *float32 { return &p.Blood.SpraySpeed }).
		within(0, 50).slider(0, 12).since(2).help("Speed of the fastest drops from an exit wound."),
	number("pulse", "Pulse", "", func(p *Preset) *float32 { return &p.Blood.Pulse }).
		within(0, 1).since(2).help("Share of the blood that spurts from a deep wound in the neck or a limb."),
	integer("max_drops", "Most drops", "", func(p *Preset) *int { return &p.Blood.MaxDrops }).
		within(0, blood.MaxDrops).slider(0, 512).since(2).help("Cap on drops in the air. Past it, a new drop joins the nearest."),
	integer("max_stains", "Most stains", "", func(p *Preset) *int { return &p.Blood.MaxStains }).
		within(0, blood.MaxStains).since(2).
		help("Cap on stains on the ground, near which the oldest fade. With 0 there are no pools either, for a game with its own decals."),
)
