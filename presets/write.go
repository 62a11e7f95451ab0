package presets

import (
	"slices"
	"strings"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
)

// Encode returns the preset as a file, in a stable order, one parameter or
// weapon to a line, and in the oldest format that can hold it. An extension has
// only what differs from its parent. Paths start from where the preset was
// read: to save it elsewhere, use [Preset.EncodeFor].
func (p *Preset) Encode() []byte {
	if p.source.builtin() {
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

// writer collects what a file must say, and the format that this takes.
type writer struct {
	*Preset
	// base supplies what the file leaves out: its parent, or else the defaults.
	base    *Preset
	extends bool
	format  int
}

func (p *Preset) encode(file string, parent *Preset) []byte {
	w := writer{Preset: p, base: Default(), format: 1}
	if parent != nil {
		w.base, w.extends, w.format = parent, true, 2
	}
	values := slices.Concat(w.values("", table), w.images(file))
	zones, weapons := w.zones(), w.weapons()

	var top jsonfile.Fields
	top.Add("format", jsonfile.Int(w.format))
	top.AddText("$schema", p.Schema)
	if !w.extends || p.Name != "" {
		top.Add("name", jsonfile.Text(p.Name))
	}
	if w.extends {
		top.Add(extendsKey, jsonfile.Text(parent.source.writtenIn(file)))
	}
	top = append(top, fieldsOf(values)...)
	if len(zones) > 0 {
		top.Add(zonesKey, zones.Block())
	}
	if !w.extends || len(weapons) > 0 {
		top.Add(weaponsKey, weapons.Block())
	}
	return top.Block().File()
}

// values keys each by what follows prefix. A preset that stands alone spells out all of format 1.
func (w *writer) values(prefix string, parameters []Parameter) (values []jsonfile.Entry[jsonfile.JSON]) {
	for _, r := range parameters {
		if r.Differs(w.Preset, w.base) && !r.unset(w.Preset) || !w.extends && r.Since == 1 {
			values = append(values, jsonfile.At(strings.TrimPrefix(r.Key, prefix), r.encode(w.Preset)))
			w.format = max(w.format, r.formatOf(w.Preset))
		}
	}
	return values
}

func (w *writer) images(file string) (paths []jsonfile.Entry[jsonfile.JSON]) {
	for _, slot := range imageSlots {
		if path := encodeImage(slot, w.Preset, file); path != encodeImage(slot, w.base, file) {
			paths = append(paths, jsonfile.At(slot.Key, path))
			w.format = max(w.format, 2)
		}
	}
	return paths
}

func (w *writer) weapons() (weapons jsonfile.Fields) {
	names := slices.Concat(w.ownWeaponNames(), w.base.ownWeaponNames())
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if _, kept := w.weaponOrNew(name); !kept {
			weapons.Add(name, "null")
			continue
		}
		values := w.values(weaponPrefix(name), weaponParameters(name))
		if _, inherited := w.base.weaponOrNew(name); len(values) > 0 || !inherited {
			weapons.Add(name, fieldsOf(values).Inline())
		}
	}
	return weapons
}

func fieldsOf(values []jsonfile.Entry[jsonfile.JSON]) (fields jsonfile.Fields) {
	for _, member := range jsonfile.Nest(values) {
		if member.Block != nil {
			member.Leaf = fieldsOf(member.Block).Block()
		}
		fields.Add(member.Key, member.Leaf)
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
