package presets

import "github.com/flaybench/flaybench/internal/base/jsonfile"

// Encode returns the preset as a file: every key, in a stable order, one
// parameter or weapon to a line.
func (p *Preset) Encode() []byte {
	var top, weapons jsonfile.Fields
	top.Add("format", jsonfile.Int(newestFormat))
	top.AddText("$schema", p.Schema)
	top.Add("name", jsonfile.Text(p.Name))
	top = append(top, p.encodeBlock("", table)...)
	for _, name := range p.ownWeaponNames() {
		weapons.Add(name, p.encodeBlock(weaponsKey+"."+name+".", weaponParameters(name)).Inline())
	}
	top.Add(weaponsKey, weapons.Block())
	return top.Block().File()
}

func (p *Preset) encodeBlock(prefix string, parameters []Parameter) (fields jsonfile.Fields) {
	for _, member := range membersOf(prefix, parameters) {
		if member.isBlock {
			fields.Add(member.key, p.encodeBlock(prefix+member.key+".", member.parameters).Block())
		} else {
			fields.Add(member.key, member.parameters[0].encode(p))
		}
	}
	return fields
}

func (r Parameter) encode(p *Preset) jsonfile.JSON {
	switch v := r.get(p); r.Kind {
	case Real:
		return jsonfile.Float(float32(v[0]))
	case Toggle:
		return jsonfile.Bool(v[0] != 0)
	case Choice:
		return jsonfile.Text(r.choiceName(v))
	case Color:
		color := v.color()
		return jsonfile.Floats(color[:]...)
	default:
		return jsonfile.Int(int64(v[0]))
	}
}
