package presets

import "github.com/flaybench/flaybench/sim/masks"

var weaponTable = []row[Weapon]{
	number("radius_mm", "Radius", "mm", func(w *Weapon) *float32 { return &w.RadiusMM }).
		within(0, 10_000).logSlider(1, 200).help("Radius of the crater."),
	number("depth_mm", "Depth", "mm", func(w *Weapon) *float32 { return &w.DepthMM }).
		within(0, 1000).slider(0, 50).help("How much one hit removes at its deepest point."),
	choice("mask", "Mask", func(w *Weapon) *masks.Channel { return &w.Mask }, "none", "gore", "bruise").
		help("The sphere mask that a hit leaves on a character."),
	number("mask_radius_mm", "Mask radius", "mm", func(w *Weapon) *float32 { return &w.MaskRadiusMM }).
		within(0, 10_000).logSlider(5, 300).help("Radius of the sphere mask."),
	number("mask_hardness", "Mask hardness", "", func(w *Weapon) *float32 { return &w.MaskHardness }).
		within(0, 1).help("Edge of the sphere mask: 0 fades from the centre and 1 is sharp."),
}
