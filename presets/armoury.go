package presets

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/flaybench/flaybench/internal/base/subject"
	"github.com/flaybench/flaybench/internal/base/suggest"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/masks"
)

const (
	weaponsKey           = "weapons"
	maxWeapons           = 256
	maxWeaponNameLetters = 64
)

// Weapon is what one hit does: a wound and, on a character, a sphere mask.
type Weapon struct {
	flay.Wound
	Mask         masks.Channel
	MaskRadiusMM float32
	// MaskHardness runs from 0, a fade from the centre, to 1, a sharp edge.
	MaskHardness float32
}

type namedWeapon struct {
	name string
	Weapon
}

// Weapon returns the preset's own weapon of that name, or else the standard one.
func (p *Preset) Weapon(name string) (Weapon, error) {
	weapon, known := p.weaponOrNew(name)
	if !known {
		return Weapon{}, errors.New(suggest.Unknown("weapon", name, p.WeaponNames()))
	}
	return weapon, nil
}

// WeaponNames lists the standard weapons, and then the preset's others in
// alphabetical order.
func (p *Preset) WeaponNames() []string {
	var names []string
	for _, weapon := range standardWeapons {
		names = append(names, weapon.name)
	}
	for _, name := range p.ownWeaponNames() {
		if _, standard := standardWeapon(name); !standard {
			names = append(names, name)
		}
	}
	return names
}

func (p *Preset) ownWeaponNames() []string { return slices.Sorted(maps.Keys(p.Weapons)) }

func (p *Preset) weaponOrNew(name string) (weapon Weapon, known bool) {
	if weapon, own := p.Weapons[name]; own {
		return weapon, true
	}
	return standardWeapon(name)
}

func standardWeapon(name string) (Weapon, bool) {
	index := slices.IndexFunc(standardWeapons, func(w namedWeapon) bool { return w.name == name })
	return standardWeapons[max(index, 0)].Weapon, index >= 0
}

// putWeapon drops an override that changes nothing, so that resetting a
// slider leaves the file as it was.
func (p *Preset) putWeapon(name string, weapon Weapon) {
	if original, standard := standardWeapon(name); standard && weapon == original {
		delete(p.Weapons, name)
		return
	}
	if p.Weapons == nil {
		p.Weapons = map[string]Weapon{}
	}
	p.Weapons[name] = weapon
}

// weaponParameters binds the weapon table to one name.
func weaponParameters(name string) []Parameter {
	parameters := make([]Parameter, len(weaponTable))
	for i, r := range weaponTable {
		r.Group, r.Key, r.Affects = "Weapons", weaponPrefix(name)+r.Key, Blows
		r.get = func(p *Preset) value {
			weapon, _ := p.weaponOrNew(name)
			return r.read(&weapon)
		}
		r.set = func(p *Preset, v value) {
			weapon, _ := p.weaponOrNew(name)
			r.write(&weapon, v)
			p.putWeapon(name, weapon)
		}
		parameters[i] = r.Parameter
	}
	return about(subject.OfWeapon, name, parameters)
}

func weaponPrefix(name string) string { return weaponsKey + "." + name + "." }

func checkWeaponCount(count int) error {
	if count > maxWeapons {
		return fmt.Errorf("there are %d weapons, and the limit is %d", count, maxWeapons)
	}
	return nil
}

func checkWeaponName(name string) error {
	switch {
	case strings.TrimSpace(name) == "":
		return errors.New("a weapon needs a name")
	case utf8.RuneCountInString(name) > maxWeaponNameLetters:
		return fmt.Errorf("a weapon's name has at most %d characters", maxWeaponNameLetters)
	case !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl):
		return fmt.Errorf("the weapon's name %q holds a character that cannot be shown", name)
	}
	return nil
}
