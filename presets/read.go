package presets

import (
	"embed"
	"strings"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
)

// newestFormat is the format that Encode writes and the newest that Parse reads.
const newestFormat = 1

//go:embed builtin/*.json
var builtinFiles embed.FS

var library = jsonfile.Library{Files: builtinFiles}

// Builtins lists the names that [Load] takes in place of a path.
func Builtins() []string { return library.Names() }

// Load reads the built-in preset of that name, or else the file at that path.
func Load(nameOrPath string) (*Preset, error) {
	data, _, err := library.Read(nameOrPath)
	if err != nil {
		return nil, err
	}
	return Parse(nameOrPath, data)
}

// Parse reads a preset from JSON. Its error has one line per fault, each with
// the given file name, the place, the key and the cause.
func Parse(fileName string, data []byte) (*Preset, error) {
	top, root, err := jsonfile.Open(fileName, data, jsonfile.Preset, newestFormat)
	if err != nil {
		return nil, err
	}
	p := Default()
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
	if err := checkWeaponCount(len(members)); err != nil {
		weapons.Failf("%v", err)
		return
	}
	for _, member := range members {
		name := member.Key()
		if err := checkWeaponName(name); err != nil {
			member.Failf("%v", err)
		}
		weapon, _ := standardWeapon(name)
		p.putWeapon(name, weapon)
		p.readBlock(member.Object(), weaponsKey+"."+name+".", weaponParameters(name))
	}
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
// The table keeps each block's rows together.
func membersOf(prefix string, parameters []Parameter) []member {
	var members []member
	for _, parameter := range parameters {
		key, _, isBlock := strings.Cut(strings.TrimPrefix(parameter.Key, prefix), ".")
		if len(members) == 0 || members[len(members)-1].key != key {
			members = append(members, member{key: key, isBlock: isBlock})
		}
		last := &members[len(members)-1]
		last.parameters = append(last.parameters, parameter)
	}
	return members
}
