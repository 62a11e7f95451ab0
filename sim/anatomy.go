package sim

import (
	"errors"
	"slices"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/base/suggest"
	"github.com/flaybench/flaybench/internal/kernel/anatomy"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/internal/fnv"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// anatomy returns the actor's bones, cavities and zones. It is nil if the preset
// fits none, for a model without a skeleton or an atlas, and for a slab without a zone.
func (a *Actor) anatomy() *anatomy.Anatomy {
	if a.canvas == nil {
		return nil
	}
	return a.canvas.Internal(bridge.Key{}).Anatomy()
}

// NewZoneSlab is [NewSlab] for one of the preset's zones, with its ribs or its long
// bone. Under a preset without fitted anatomy it has the even layers of the zone's region.
func NewZoneSlab(preset *presets.Preset, zone string) (*Actor, error) {
	zones := preset.ZoneList()
	index := slices.IndexFunc(zones, func(z tissue.Zone) bool { return z.Name == zone })
	if index < 0 {
		return nil, errors.New(suggest.Unknown("zone", zone, preset.ZoneNames()))
	}
	a, err := NewSlab(preset, zones[index].Region)
	if err != nil || !preset.Anatomy.Fitted {
		return a, err
	}
	a.canvas.Internal(bridge.Key{}).SetAnatomy(anatomy.NewSlab(index, preset.Anatomy.BoneScale, preset.Layers, zones))
	a.noteFresh()
	return a, nil
}

// fitAnatomy gives a character's canvas what its preset asks for.
func (a *Actor) fitAnatomy() {
	if p, c := a.preset, a.character; p.Anatomy.Fitted {
		a.canvas.Internal(bridge.Key{}).SetAnatomy(anatomy.Fit(c.mesh, p.Anatomy.BoneScale, p.Layers, p.ZoneList(), c.regions))
	}
}

// zoneAt names the zone of a point of a joint's skin. Without a skeleton, the region stands for it.
func (a *Actor) zoneAt(joint int, restPoint vec.Vec3, region tissue.Region) string {
	switch fitted := a.anatomy(); {
	case fitted != nil:
		return fitted.Zones()[fitted.StackAt(joint, restPoint).Zone].Name
	case a.preset.Anatomy.Fitted:
		return region.String()
	}
	return ""
}

// bowelSpot returns the bowel that a blow has laid open, at the floor of its wound.
func (a *Actor) bowelSpot(texel int) Spot {
	floor := a.canvas.Internal(bridge.Key{}).FloorMM(texel).Div(1000)
	if a.slab != nil {
		spot := a.slab.spot(texelUV(texel, a.canvas.Size()))
		spot.Position = spot.Position.Add(floor)
		return spot
	}
	return a.character.spotUnder(texel, floor)
}

// opensBelly reports whether a blow on a body with anatomy lets out the guts.
func (a *Actor) opensBelly(impact *Impact, deepEnough bool) bool {
	var bareMM2 float32
	for zone := range a.anatomy().Zones() {
		bareMM2 += a.canvas.Internal(bridge.Key{}).ZoneWounds(zone).BowelMM2
	}
	const mm2PerCM2 = 100
	wantedMM2 := float32(a.preset.Anatomy.SpillCM2 * mm2PerCM2)
	return impact.showsBowel && (deepEnough || wantedMM2 > 0 && bareMM2 >= wantedMM2)
}

// hashAnatomy adds what gives saved floors their meaning.
func (a *Actor) hashAnatomy(hash fnv.Hash) fnv.Hash {
	if a.anatomy() == nil {
		return hash
	}
	hash = hash.Float(a.preset.Anatomy.BoneScale)
	for _, zone := range a.anatomy().Zones() {
		for _, thicknessMM := range zone.Layers(a.preset.Layers[zone.Region]) {
			hash = hash.Float(thicknessMM)
		}
		for _, joint := range zone.Joints {
			for i := range len(joint) {
				hash = hash.Byte(joint[i])
			}
		}
	}
	if a.slab != nil {
		hash = hash.Byte(uint8(a.anatomy().StackAt(0, vec.Vec3{}).Zone))
	}
	return hash
}
