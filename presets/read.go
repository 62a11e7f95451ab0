package presets

import (
	"slices"
	"strings"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
)

// newestFormat is the newest format that Parse reads.
const newestFormat = 2

const extendsKey = "extends"

// parse reads one file of the chain. Its faults are reported under name.
func (l *loader) parse(name string, source link, data []byte) (*Preset, error) {
	if len(l.chain) == 0 {
		l.chain = []chainStep{{name, source}}
	}
	top, root, err := jsonfile.Open(name, data, jsonfile.Preset, newestFormat)
	if err != nil {
		return nil, err
	}
	p := Default()
	if extends := top.Optional(extendsKey); extends != nil {
		parent, err := l.parent(source.target, extends)
		if err != nil {
			return nil, err
		}
		p = parent.extension()
	}
	p.source = source
	p.Schema = top.Optional("$schema").Text()
	p.Name = top.Optional("name").Text()
	p.readWeapons(top.Optional(weaponsKey))
	p.readZones(top.Optional(zonesKey))

	var images []jsonfile.Entry[reader]
	for _, slot := range imageSlots {
		images = append(images, jsonfile.At[reader](slot.Key, func(found *jsonfile.Value) { decodeImage(slot, p, found, l.read) }))
	}
	readBlock(top, slices.Concat(p.readers("", table), images))
	if err := root.Err(); err != nil {
		return nil, err
	}
	return p, nil
}

func (p *Preset) readWeapons(weapons *jsonfile.Value) {
	members := weapons.Members()
	if len(members) > 2*maxWeapons { // some may be removals
		weapons.Failf("%v", checkWeaponCount(len(members)))
		return
	}
	for _, member := range members {
		p.readWeapon(member)
	}
	if err := checkWeaponCount(len(p.Weapons)); err != nil && weapons != nil {
		weapons.Failf("%v", err)
	}
}

func (p *Preset) readWeapon(member *jsonfile.Value) {
	name := member.Key()
	if err := checkWeaponName(name); err != nil {
		member.Failf("%v", err)
	}
	_, standard := standardWeapon(name)
	if member.IsNull() && p.parent != nil && !standard {
		delete(p.Weapons, name)
		return
	}
	weapon, _ := p.weaponOrNew(name)
	p.putWeapon(name, weapon)
	readBlock(member.Object(), p.readers(weaponPrefix(name), weaponParameters(name)))
}

// reader takes in the value of one key.
type reader func(found *jsonfile.Value)

// readers returns those of some parameters, by what follows prefix in their keys.
func (p *Preset) readers(prefix string, parameters []Parameter) []jsonfile.Entry[reader] {
	readers := make([]jsonfile.Entry[reader], len(parameters))
	for i, r := range parameters {
		readers[i] = jsonfile.At[reader](strings.TrimPrefix(r.Key, prefix), func(found *jsonfile.Value) { r.set(p, r.decode(found)) })
	}
	return readers
}

// readBlock reads and closes an object.
func readBlock(object *jsonfile.Object, readers []jsonfile.Entry[reader]) {
	for _, member := range jsonfile.Nest(readers) {
		switch found := object.Optional(member.Key); {
		case found == nil:
		case member.Block != nil:
			readBlock(found.Object(), member.Block)
		default:
			member.Leaf(found)
		}
	}
	object.Close()
}

func (r Parameter) decode(found *jsonfile.Value) value {
	switch r.Kind {
	case Real:
		return value{float64(found.Float(float32(r.Min), float32(r.Max)))}
	case Toggle:
		return toggleValue(found.Bool())
	case Choice:
		return value{float64(found.Choice(r.Choices))}
	case Color:
		return colorValue([3]float32(found.Floats(3, float32(r.Min), float32(r.Max))))
	default:
		return value{float64(found.Int(int64(r.Min), int64(r.Max)))}
	}
}
