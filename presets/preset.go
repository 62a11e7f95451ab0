// Package presets holds the tuning of a body: what the workbench saves and a
// game loads.
//
// A [Preset] is plain data. Any number of goroutines may read one that nobody
// is changing.
package presets

import (
	"maps"
	"slices"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/base/jsonfile"
	"github.com/flaybench/flaybench/sim/blood"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/masks"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/viscera"
)

// Preset is the value of every parameter. Start from [Default] or [Load].
type Preset struct {
	Name string
	// Schema is the file's "$schema" for text editors, kept so that saving loses nothing.
	Schema string
	// Layers holds the thicknesses of each [tissue.Region].
	Layers    [tissue.RegionCount]tissue.Thickness
	Flay      flay.Settings
	Blood     blood.Settings
	Viscera   viscera.Settings
	Character Character
	Masks     masks.Settings
	Sever     Severing
	Textures  Textures
	Anatomy   Anatomy
	// Zones overrides standard zones and adds others. Read it through [Preset.ZoneList].
	Zones map[string]tissue.Zone
	// Weapons overrides standard weapons and adds others. Read it through
	// [Preset.Weapon].
	Weapons map[string]Weapon

	source link
	parent *Preset
}

// Character says how a mesh stores its wounds.
type Character struct {
	// AtlasSize is the edge of the wound atlas in texels. With 0 there is no
	// atlas, and weapons leave only sphere masks.
	AtlasSize int
	// AtlasVersion names a layout of the atlas, which never changes.
	AtlasVersion int
	// TexelMM, unless it is 0, lets the atlas grow until its texels are about that wide.
	TexelMM float32
}

// AtlasSizeFor returns the edge of a mesh's atlas, which is twice AtlasSize at most.
func (c Character) AtlasSizeFor(body *mesh.Mesh) int {
	if c.TexelMM == 0 {
		return c.AtlasSize
	}
	return min(max(body.Internal(bridge.Key{}).AtlasSizeFor(c.TexelMM, c.AtlasVersion), c.AtlasSize), 2*c.AtlasSize)
}

// Default returns the reference model: the values of keys that a file leaves out.
func Default() *Preset {
	p := &Preset{
		Layers:    tissue.DefaultThickness(),
		Flay:      flay.DefaultSettings(),
		Blood:     blood.DefaultSettings(),
		Viscera:   viscera.DefaultSettings(),
		Character: Character{AtlasSize: 1024, AtlasVersion: 1},
		Masks:     masks.DefaultSettings(),
		Anatomy:   defaultAnatomy(),
	}
	for _, surface := range texturedSurfaces {
		surface.texture(p).SizeMM = defaultTextureSizeMM
	}
	return p
}

// Clone returns a copy that can be changed without changing p.
func (p *Preset) Clone() *Preset {
	clone := *p
	clone.Weapons = maps.Clone(p.Weapons)
	clone.Zones = maps.Clone(p.Zones)
	return &clone
}

// Equal reports whether two presets would save as the same file.
func (p *Preset) Equal(other *Preset) bool {
	return p.Name == other.Name && p.Schema == other.Schema && maps.Equal(p.Weapons, other.Weapons) && p.sameZones(other) &&
		!slices.ContainsFunc(table, func(r Parameter) bool { return r.Differs(p, other) }) &&
		!slices.ContainsFunc(imageSlots, func(s imageSlot) bool { return s.Differs(p, other) }) &&
		sameParent(p.parent, other.parent)
}

func sameParent(a, b *Preset) bool {
	return a == b || a != nil && b != nil && a.Source() == b.Source() && a.Equal(b)
}

// Validate reports every value that a file could not hold. Presets from
// [Load] and [Parse] are always valid.
func (p *Preset) Validate() error {
	var faults jsonfile.Faults
	report := func(key string, err error) {
		if err != nil {
			faults.Add(jsonfile.Fault{Key: key, Cause: err.Error()})
		}
	}
	for _, parameter := range table {
		if !parameter.unset(p) {
			report(parameter.Key, parameter.check(parameter.get(p)))
		}
	}
	for _, slot := range imageSlots {
		report(slot.Key, checkImage(slot, p))
	}
	p.checkZones(report)
	report(weaponsKey, checkWeaponCount(len(p.Weapons)))
	for _, name := range p.ownWeaponNames() {
		report(weaponsKey, checkWeaponName(name))
		for _, parameter := range weaponParameters(name) {
			report(parameter.Key, parameter.check(parameter.get(p)))
		}
	}
	return faults.Err()
}
