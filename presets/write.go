package presets

import (
	"slices"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
)

// Encode returns the preset as a file, in a stable order, one parameter or
// weapon to a line, and in the oldest format that can hold it. An extension has
// only what differs from its parent. Paths start from where the preset was
// read: to save it elsewhere, use [Preset.EncodeFor].
func (p *Preset) Encode() []byte {
	if p.isBuiltin() {
		return p.encode("", p.parent)
	}
	return p.encode(p.Source(), p.parent)
}

// EncodeFor is [Preset.Encode] for a file that will be saved at path, from
// which its paths lead to the same files as now. With "" they are absolute.
func (p *Preset) EncodeFor(path string) []byte {
	if path != "" {
		path = absolute(path)
	}
	return p.encode(path, p.parentFor(path))
}

func (p *Preset) encode(file string, parent *Preset) []byte {
	format, base := 1, Default()
	if parent != nil {
		format, base = 2, parent
	}
	var written []Parameter
	for _, parameter := range table {
		if parameter.Differs(p, base) || parent == nil && parameter.Since == 1 {
			written = append(written, parameter)
			format = max(format, parameter.formatOf(p))
		}
	}
	weapons, weaponsFormat := p.encodeWeapons(parent)

	var top jsonfile.Fields
	top.Add("format", jsonfile.Int(max(format, weaponsFormat)))
	top.AddText("$schema", p.Schema)
	if parent == nil || p.Name != "" {
		top.Add("name", jsonfile.Text(p.Name))
	}
	if parent != nil {
		top.Add(extendsKey, jsonfile.Text(parent.source.writtenIn(file)))
	}
	top = append(top, p.encodeBlock("", written)...)
	if parent == nil || len(weapons) > 0 {
		top.Add(weaponsKey, weapons.Block())
	}
	return top.Block().File()
}

func (p *Preset) encodeWeapons(parent *Preset) (weapons jsonfile.Fields, format int) {
	base := parent
	if parent == nil {
		base = Default()
	}
	names := slices.Concat(p.ownWeaponNames(), base.ownWeaponNames())
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		_, kept := p.weaponOrNew(name)
		if !kept {
			weapons.Add(name, "null")
			continue
		}
		var written []Parameter
		for _, parameter := range weaponParameters(name) {
			if parameter.Differs(p, base) || parent == nil && parameter.Since == 1 {
				written = append(written, parameter)
				format = max(format, parameter.formatOf(p))
			}
		}
		_, inherited := base.weaponOrNew(name)
		if len(written) > 0 || !inherited {
			weapons.Add(name, p.encodeBlock(weaponsKey+"."+name+".", written).Inline())
		}
	}
	return weapons, format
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
