package presets

import (
	"errors"
	"slices"
	"strings"

	"github.com/flaybench/flaybench/internal/base/subject"
	"github.com/flaybench/flaybench/internal/base/suggest"
	"github.com/flaybench/flaybench/sim/tissue"
)

// table is every parameter but the zones' and the weapons', in the order of files and panels.
var table = slices.Concat(
	layerTable(), about(subject.OfAnatomy, "", anatomyTable), flayTable, garmentTable,
	textureTable(), about(subject.OfGuts, "", visceraTable), severTable, characterTable,
)

// Parameters lists every parameter of p, ending with those of its zones and weapons.
func (p *Preset) Parameters() []Parameter {
	parameters := slices.Clone(table)
	for _, name := range p.ZoneNames() {
		parameters = append(parameters, zoneParameters(name)...)
	}
	for _, name := range p.WeaponNames() {
		parameters = append(parameters, weaponParameters(name)...)
	}
	return parameters
}

// Parameter returns the parameter with the given key.
func (p *Preset) Parameter(key string) (Parameter, error) {
	var keys []string
	for _, parameter := range p.Parameters() {
		if parameter.Key == key {
			return parameter, nil
		}
		keys = append(keys, parameter.Key)
	}
	return Parameter{}, errors.New(suggest.Unknown("parameter", key, keys))
}

var layerRows = [tissue.LayerCount]struct {
	sliderMaxMM float64
	help        string
}{
	tissue.Skin:   {10, "Thickness of the skin, the first layer to go."},
	tissue.Fat:    {50, "Thickness of the yellow fat under the skin."},
	tissue.Muscle: {60, "Thickness of the muscle. Bone is reached where it ends."},
	tissue.Cortex: {20, "Thickness of the hard outer bone."},
	tissue.Marrow: {30, "Thickness of the marrow. No wound goes deeper."},
}

func layerRow(layer tissue.Layer, field func(*Preset) *float32) row[Preset] {
	name := layer.String()
	return number(name+"_mm", strings.ToUpper(name[:1])+name[1:], "mm", field).
		within(0, 100).slider(0, layerRows[layer].sliderMaxMM).setsDepth().help(layerRows[layer].help)
}

func layerTable() (parameters []Parameter) {
	for region := range tissue.Region(tissue.RegionCount) {
		for layer := range tissue.Layer(tissue.LayerCount) {
			thickness := layerRow(layer, func(p *Preset) *float32 { return &p.Layers[region][layer] }).idleWhen(idleLayer(region, layer))
			block := group("Layers", "layers."+region.String(), Wounds, thickness)
			parameters = append(parameters, about(subject.OfLayer, region.String(), block)...)
		}
	}
	return parameters
}
