package presets

import (
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/masks"
)

// standardWeapons exist under every preset. Saved scripts replay with these
// values, so they never change. A weapon of any other name starts as the first.
var standardWeapons = []namedWeapon{
	{"pistol", Weapon{Wound: flay.Wound{RadiusMM: 12, DepthMM: 6}, Mask: masks.Gore, MaskRadiusMM: 30, MaskHardness: 0.3}},
	{"rifle", Weapon{Wound: flay.Wound{RadiusMM: 20, DepthMM: 14}, Mask: masks.Gore, MaskRadiusMM: 45, MaskHardness: 0.3}},
}
