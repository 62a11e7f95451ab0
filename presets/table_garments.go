package presets

import "slices"

var garmentTable = slices.Concat(
	group("Cloth and armor", "garments", Wounds,
		toggle("layered", "Layered", func(p *Preset) *bool { return &p.Flay.Garments.Layered }).since(2).
			leading().
			help("A blow tears cloth and dents armor on its way to the flesh. Without it they are wounded like flesh. Needs atlas version 2."),
	),
	needing(layersGarments, "It needs layered garments, and atlas version 2.", fabricTable),
)

func layersGarments(p *Preset) bool { return p.Flay.Garments.Layered && p.Character.AtlasVersion >= 2 }

var fabricTable = group("Cloth and armor", "garments", Blows,
	number("cloth_mm", "Cloth", "mm", func(p *Preset) *float32 { return &p.Flay.Garments.ClothMM }).
		within(0, 100).slider(0, 5).since(2).help("Thickness of cloth."),
	number("cloth_toughness", "Cloth toughness", "", func(p *Preset) *float32 { return &p.Flay.Garments.ClothToughness }).
		within(0, 1000).logSlider(0.1, 30).since(2).help("How much of a blow's depth each millimetre of cloth takes."),
	number("tear_mm", "Tear", "mm", func(p *Preset) *float32 { return &p.Flay.Garments.TearMM }).
		within(0, 100).slider(0, 15).since(2).leading().help("How far beyond a wound's rim cloth gives way."),
	number("soak_mm", "Soak", "mm", func(p *Preset) *float32 { return &p.Flay.Garments.SoakMM }).
		within(0, 1000).slider(0, 80).since(2).leading().help("How far blood creeps through cloth from a wound."),
	number("armor_mm", "Armor", "mm", func(p *Preset) *float32 { return &p.Flay.Garments.ArmorMM }).
		within(0, 100).slider(0, 10).since(2).help("Thickness of armor, which the blows that it stops wear away."),
	number("armor_toughness", "Armor toughness", "", func(p *Preset) *float32 { return &p.Flay.Garments.ArmorToughness }).
		within(0, 1000).logSlider(0.1, 30).since(2).leading().help("How much of a blow's depth each millimetre of armor takes."),
)
