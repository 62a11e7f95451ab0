package presets

import (
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/masks"
)

// standardWeapons exist under every preset. Saved scripts replay with these
// values, so they never change. A weapon of any other name starts as the first,
// which is therefore a plain crater.
var standardWeapons = []namedWeapon{
	{"pistol", Weapon{
		Wound: flay.Wound{RadiusMM: 12, DepthMM: 6},
		Mask:  masks.Gore, MaskRadiusMM: 30, MaskHardness: 0.3,
	}},
	{"rifle", Weapon{
		Wound: flay.Wound{RadiusMM: 20, DepthMM: 14, Graze: 1, ExitScale: 1.7},
		Mask:  masks.Gore, MaskRadiusMM: 45, MaskHardness: 0.3,
	}},
	{"shotgun", Weapon{
		Wound: flay.Wound{Shape: flay.Pellets, RadiusMM: 8, DepthMM: 9, Pellets: 14, SpreadMM: 42, Graze: 0.6},
		Mask:  masks.Gore, MaskRadiusMM: 65, MaskHardness: 0.1,
	}},
	{"knife", Weapon{
		Wound: flay.Wound{Shape: flay.Slash, RadiusMM: 6, DepthMM: 12, LengthMM: 85},
		Mask:  masks.Gore, MaskRadiusMM: 35, MaskHardness: 0.1,
	}},
	{"axe", Weapon{
		Wound: flay.Wound{Shape: flay.Slash, RadiusMM: 14, DepthMM: 30, LengthMM: 110},
		Mask:  masks.Gore, MaskRadiusMM: 55, MaskHardness: 0.2,
	}},
	{"club", Weapon{
		Wound: flay.Wound{Shape: flay.Blunt, RadiusMM: 45, DepthMM: 1.5},
		Mask:  masks.Bruise, MaskRadiusMM: 65, MaskHardness: 0.1,
	}},
	{"fist", Weapon{
		Wound: flay.Wound{Shape: flay.Blunt, RadiusMM: 32},
		Mask:  masks.Bruise, MaskRadiusMM: 45,
	}},
}
