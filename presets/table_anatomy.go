package presets

import "slices"

var anatomyTable = slices.Concat(
	group("Anatomy", "anatomy", Wounds,
		toggle("fitted", "Fitted anatomy", func(p *Preset) *bool { return &p.Anatomy.Fitted }).since(2).
			leading().help("Fits bones, cavities and organs inside a rigged model, in place of even layers, and gives it zones."),
		number("bone_scale", "Bone scale", "×", func(p *Preset) *float32 { return &p.Anatomy.BoneScale }).
			within(0.25, 4).logSlider(0.4, 3).since(2).setsDepth().
			idleWhen(withoutAnatomy).leading().help("Makes bones thicker, and so brings them nearer the skin."),
	),
	group("Anatomy", "anatomy", Blows,
		number("spill_cm2", "Spill opening", "cm²", func(p *Preset) *float32 { return &p.Anatomy.SpillCM2 }).
			within(0, 10_000).slider(0, 100).since(2).
			idleWhen(withoutAnatomy).leading().help("Area of bare bowel at which the guts come out. With 0 they stay in."),
	),
	group("Anatomy", "anatomy", Look,
		color("lung_color", "Lung", func(p *Preset) *[3]float32 { return &p.Anatomy.LungColor }).since(2).
			idleWhen(withoutAnatomy).help("Colour of the lungs."),
		color("liver_color", "Liver", func(p *Preset) *[3]float32 { return &p.Anatomy.LiverColor }).since(2).
			idleWhen(withoutAnatomy).help("Colour of the liver."),
		color("brain_color", "Brain", func(p *Preset) *[3]float32 { return &p.Anatomy.BrainColor }).since(2).
			idleWhen(withoutAnatomy).help("Colour of the brain. The bowel has that of the guts."),
	),
)
