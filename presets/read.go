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
		l.chain = []chainStep{{name, source.target}}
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
	p.readBlock(top, "", table)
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
	if err := checkWeaponCount(len(p.Weapons)); err != nil {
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
	p.readBlock(member.Object(), weaponsKey+"."+name+".", weaponParameters(name))
}

// readBlock reads and closes an object that holds the parameters whose keys start with prefix.
func (p *Preset) readBlock(object *jsonfile.Object, prefix string, parameters []Parameter) {
	for _, member := range membersOf(prefix, parameters) {
		switch found := object.Optional(member.key); {
		case found == nil:
		case member.isBlock:
			p.readBlock(found.Object(), prefix+member.key+".", member.parameters)
		default:
			member.parameters[0].set(p, member.parameters[0].decode(found))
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

// member is one key of a file's object: a single parameter, or a block of them.
type member struct {
	key        string
	isBlock    bool
	parameters []Parameter
}

// membersOf splits parameters by the part of their keys that follows prefix.
func membersOf(prefix string, parameters []Parameter) []member {
	var members []member
	for _, parameter := range parameters {
		key, _, isBlock := strings.Cut(strings.TrimPrefix(parameter.Key, prefix), ".")
		at := slices.IndexFunc(members, func(m member) bool { return m.key == key })
		if at < 0 {
			at = len(members)
			members = append(members, member{key: key, isBlock: isBlock})
		}
		members[at].parameters = append(members[at].parameters, parameter)
	}
	return members
}
