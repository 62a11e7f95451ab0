package presets

import (
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/masks"
)

var weaponTable = []row[Weapon]{
	choice("shape", "Shape", func(w *Weapon) *flay.Shape { return &w.Shape }, "round", "slash", "pellets", "blunt").
		leading().help("A crater, a tapering cut, a scatter of craters or a bruise."),
	number("radius_mm", "Radius", "mm", func(w *Weapon) *float32 { return &w.RadiusMM }).
		within(0, 10_000).logSlider(1, 200).leading().
		help("Radius of the crater, of each pellet or of the bruise, or half the width of a slash."),
	number("depth_mm", "Depth", "mm", func(w *Weapon) *float32 { return &w.DepthMM }).
		within(0, 1000).slider(0, 50).setsDepth().leading().help("How much one hit removes at its deepest point, before toughness."),
	number("length_mm", "Slash length", "mm", func(w *Weapon) *float32 { return &w.LengthMM }).
		within(0, 10_000).slider(0, 300).help("Length of a slash that is given no end point."),
	integer("pellets", "Pellets", "", func(w *Weapon) *int { return &w.Pellets }).
		within(0, flay.MaxPellets).slider(0, 40).help("How many craters the pellets shape scatters; it makes at least one."),
	number("spread_mm", "Spread", "mm", func(w *Weapon) *float32 { return &w.SpreadMM }).
		within(0, 10_000).slider(0, 150).help("How far from the aim pellets land."),
	number("graze", "Graze", "", func(w *Weapon) *float32 { return &w.Graze }).
		within(0, 1).help("How fully a slanting shot stretches its wound and makes it shallower."),
	number("exit_scale", "Exit wound", "×", func(w *Weapon) *float32 { return &w.ExitScale }).
		within(0, 100).slider(0, 4).help("Size of the torn wound where a shot leaves a character. With 0 it stays inside."),
	choice("mask", "Mask", func(w *Weapon) *masks.Channel { return &w.Mask }, "none", "gore", "bruise").
		help("The sphere mask that a hit leaves on a character."),
	number("mask_radius_mm", "Mask radius", "mm", func(w *Weapon) *float32 { return &w.MaskRadiusMM }).
		within(0, 10_000).logSlider(5, 300).help("Radius of the sphere mask."),
	number("mask_hardness", "Mask hardness", "", func(w *Weapon) *float32 { return &w.MaskHardness }).
		within(0, 1).help("Edge of the sphere mask: 0 fades from the centre and 1 is sharp."),
}
