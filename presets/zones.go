package presets

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
	"github.com/flaybench/flaybench/internal/base/subject"
	"github.com/flaybench/flaybench/internal/kernel/anatomy"
	"github.com/flaybench/flaybench/sim/tissue"
)

const zonesKey = "zones"

// A zone has no marrow of its own, which fills whatever the cortex leaves.
const zoneLayers = tissue.Marrow

var zoneNamePattern = regexp.MustCompile(`^[a-z][a-z0-9_]{0,31}$`)

// ZoneList returns the standard zones, and then the preset's others in alphabetical order.
func (p *Preset) ZoneList() []tissue.Zone {
	zones := anatomy.StandardZones()
	for i := range zones {
		zones[i] = p.zone(zones[i].Name)
	}
	for _, name := range slices.Sorted(maps.Keys(p.Zones)) {
		if _, standard := standardZone(name); !standard {
			zones = append(zones, p.zone(name))
		}
	}
	return zones
}

// ZoneNames lists the names in [Preset.ZoneList].
func (p *Preset) ZoneNames() (names []string) {
	for _, zone := range p.ZoneList() {
		names = append(names, zone.Name)
	}
	return names
}

var standardZones = anatomy.StandardZones()

func standardZone(name string) (tissue.Zone, bool) {
	if index := slices.IndexFunc(standardZones, func(z tissue.Zone) bool { return z.Name == name }); index >= 0 {
		return standardZones[index], true
	}
	return tissue.Zone{Name: name}, false
}

// zone returns a zone that has nothing of its own, if the preset doesn't list it.
func (p *Preset) zone(name string) tissue.Zone {
	plain, standard := standardZone(name)
	zone, listed := p.Zones[name]
	if !listed {
		return plain
	}
	zone.Name = name
	if standard {
		zone.Region = plain.Region
	}
	return zone
}

// putZone drops an entry that changes nothing, so that resetting a slider leaves the file as it was.
func (p *Preset) putZone(zone tissue.Zone) {
	if plain, standard := standardZone(zone.Name); standard && sameZone(zone, plain) {
		delete(p.Zones, zone.Name)
		return
	}
	if p.Zones == nil {
		p.Zones = map[string]tissue.Zone{}
	}
	p.Zones[zone.Name] = zone
}

func sameZone(a, b tissue.Zone) bool {
	var none tissue.Thickness
	return a.Name == b.Name && a.Region == b.Region && slices.Equal(a.Joints, b.Joints) && a.Own == b.Own && a.Layers(none) == b.Layers(none)
}

func (p *Preset) sameZones(other *Preset) bool {
	return slices.EqualFunc(p.ZoneList(), other.ZoneList(), sameZone)
}

// inherited marks, in a value's second place, a thickness that a zone takes from its region.
const inherited = 1

// Inherited reports whether a zone's thickness is that of its region. Setting it
// makes it the zone's own, and copying it from [Default] undoes that.
func (r Parameter) Inherited(p *Preset) bool {
	return r.traits.Topic == subject.OfZone && r.get(p)[1] == inherited
}

func zonePrefix(name string) string { return zonesKey + "." + name + "." }

func zoneParameters(name string) (parameters []Parameter) {
	for layer := range zoneLayers {
		r := layerRow(layer, nil).since(2).help(zoneHelp[layer]).idleWhen(idleZoneLayer(name, layer))
		r.read = func(p *Preset) value {
			zone := p.zone(name)
			if !zone.Own[layer] {
				return value{float64(p.Layers[min(zone.Region, tissue.Head)][layer]), inherited}
			}
			return value{float64(zone.Thickness[layer])}
		}
		r.write = func(p *Preset, v value) {
			zone := p.zone(name)
			zone.Thickness[layer], zone.Own[layer] = float32(v[0]), v[1] != inherited
			p.putZone(zone)
		}
		parameters = append(parameters, group("Zones", zonesKey+"."+name, Wounds, r)...)
	}
	return about(subject.OfZone, name, parameters)
}

var zoneHelp = [zoneLayers]string{
	tissue.Skin:   "Thickness of the zone's skin.",
	tissue.Fat:    "Thickness of its fat, where bone leaves room.",
	tissue.Muscle: "Thickness of its muscle over a cavity. Elsewhere muscle reaches down to the bone.",
	tissue.Cortex: "Thickness of the hard shell of its bones. Marrow fills the rest.",
}

func (p *Preset) checkZones(report func(key string, err error)) {
	report(zonesKey, checkZoneCount(len(p.ZoneList())))
	for _, name := range slices.Sorted(maps.Keys(p.Zones)) {
		report(zonesKey, checkZoneName(name))
		if region := p.Zones[name].Region; region >= tissue.RegionCount {
			report(zonePrefix(name)+"inherits", fmt.Errorf("there is no region number %d", region))
		}
		for _, parameter := range zoneParameters(name) {
			report(parameter.Key, parameter.check(parameter.get(p)))
		}
	}
}

func checkZoneCount(count int) error {
	if count > anatomy.MaxZones {
		return fmt.Errorf("there are %d zones with the standard ones, and the limit is %d", count, anatomy.MaxZones)
	}
	return nil
}

func checkZoneName(name string) error {
	if !zoneNamePattern.MatchString(name) {
		return fmt.Errorf("the zone's name %q must start with a small letter, and have at most 32 of those, digits and underscores", name)
	}
	return nil
}

func (p *Preset) readZones(zones *jsonfile.Value) {
	members := zones.Members()
	if len(members) > 2*anatomy.MaxZones { // some may be removals
		zones.Failf("%v", checkZoneCount(len(members)))
		return
	}
	for _, member := range members {
		p.readZone(member)
	}
	if err := checkZoneCount(len(p.ZoneList())); err != nil && zones != nil {
		zones.Failf("%v", err)
	}
}

var regionNames = []string{tissue.Limb.String(), tissue.Torso.String(), tissue.Head.String()}

// readZone takes null, for a zone or a thickness, to undo what a parent has set.
func (p *Preset) readZone(member *jsonfile.Value) {
	name := member.Key()
	if err := checkZoneName(name); err != nil {
		member.Failf("%v", err)
	}
	if member.IsNull() {
		delete(p.Zones, name)
		return
	}
	zone, object := p.zone(name), member.Object()
	if _, standard := standardZone(name); !standard {
		if found := object.Optional("inherits"); found != nil {
			zone.Region = tissue.Region(found.Choice(regionNames))
		}
	}
	if found := object.Optional("joints"); found != nil {
		zone.Joints = nil
		for _, joint := range found.List() {
			zone.Joints = append(zone.Joints, joint.Text())
		}
		if len(zone.Joints) > MaxZoneJoints {
			found.Failf("there are %d names, and the limit is %d", len(zone.Joints), MaxZoneJoints)
		}
	}
	p.putZone(zone)
	for _, r := range zoneParameters(name) {
		switch found := object.Optional(strings.TrimPrefix(r.Key, zonePrefix(name))); {
		case found == nil:
		case found.IsNull():
			r.set(p, value{0, inherited})
		default:
			r.set(p, r.decode(found))
		}
	}
	object.Close()
}

// MaxZoneJoints is the most names that a file may list for one zone.
const MaxZoneJoints = 256

func (w *writer) zones() (zones jsonfile.Fields) {
	names := slices.Concat(w.ZoneNames(), w.base.ZoneNames()[len(standardZones):])
	for i, name := range names {
		_, listed := w.Zones[name]
		_, inBase := w.base.Zones[name]
		switch {
		case slices.Index(names, name) < i || listed == inBase && sameZone(w.zone(name), w.base.zone(name)):
			continue
		case !listed:
			zones.Add(name, "null")
		default:
			zones.Add(name, w.zoneFields(name).Inline())
		}
		w.format = max(w.format, 2)
	}
	return zones
}

func (w *writer) zoneFields(name string) (fields jsonfile.Fields) {
	zone, base := w.zone(name), w.base.zone(name)
	if zone.Region != base.Region {
		fields.Add("inherits", jsonfile.Text(zone.Region.String()))
	}
	if !slices.Equal(zone.Joints, base.Joints) {
		joints := make([]string, len(zone.Joints))
		for i, joint := range zone.Joints {
			joints[i] = string(jsonfile.Text(joint))
		}
		fields.Add("joints", jsonfile.JSON("["+strings.Join(joints, ", ")+"]"))
	}
	for _, r := range zoneParameters(name) {
		switch key := strings.TrimPrefix(r.Key, zonePrefix(name)); {
		case !r.Differs(w.Preset, w.base):
		case r.Inherited(w.Preset):
			fields.Add(key, "null")
		default:
			fields.Add(key, r.encode(w.Preset))
		}
	}
	return fields
}
