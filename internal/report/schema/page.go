package schema

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/tissue"
)

//go:embed page_head.md
var pageHead string

// applies words each effect as the head of the page explains it.
var applies = map[presets.Effect]string{
	presets.Look: "at once", presets.Guts: "next step or spill", presets.Blows: "next hit", presets.Wounds: "new actors",
}

// Page returns the manual's page of parameters, in Markdown.
func Page() []byte {
	var page markdown
	page.WriteString(pageHead)
	body, pistol := splitParameters()
	var headings []string
	for _, parameter := range body {
		if !slices.Contains(headings, parameter.Group) {
			headings = append(headings, parameter.Group)
		}
	}
	for _, heading := range headings {
		page.section(heading, "Key", "Label", "Default", "Range", "Applies", "Meaning")
		for _, parameter := range body {
			if key, initial, listed := rowOf(parameter); listed && parameter.Group == heading {
				page.row(code(key), parameter.Label, initial, span(parameter), applies[parameter.Affects], parameter.Help)
			}
		}
	}
	page.weapons(pistol)
	return []byte(page.String())
}

// rowOf folds a layer's three regions into the row of the first.
func rowOf(parameter presets.Parameter) (key, initial string, listed bool) {
	if !strings.HasPrefix(parameter.Key, "layers.") {
		return parameter.Key, defaultOf(parameter.Key), true
	}
	layer, first := strings.CutPrefix(parameter.Key, "layers."+tissue.Limb.String()+".")
	var defaults []string
	for region := range tissue.Region(tissue.RegionCount) {
		if first {
			defaults = append(defaults, region.String()+" "+defaultOf("layers."+region.String()+"."+layer))
		}
	}
	return "layers.REGION." + layer, strings.Join(defaults, ", "), first
}

func (m *markdown) weapons(pistol []presets.Parameter) {
	m.section("Weapons", "Key", "Label", "Range", "Applies", "Meaning")
	for _, parameter := range pistol {
		key := weaponsPrefix + "NAME." + strings.TrimPrefix(parameter.Key, pistolPrefix)
		m.row(code(key), parameter.Label, span(parameter), applies[parameter.Affects], parameter.Help)
	}
	names := presets.Default().WeaponNames()
	m.section("Standard weapons", append([]string{"Key"}, names...)...)
	for _, parameter := range pistol {
		key := strings.TrimPrefix(parameter.Key, pistolPrefix)
		cells := []string{code(key)}
		for _, name := range names {
			cells = append(cells, defaultOf(weaponsPrefix+name+"."+key))
		}
		m.row(cells...)
	}
	m.WriteString("\nThese exist under every preset, which may change any of their values. A weapon of another name\nstarts as a pistol.\n")
}

func defaultOf(key string) string {
	reference := presets.Default()
	parameter, err := reference.Parameter(key)
	if err != nil {
		panic(err) // the key came from the table
	}
	return parameter.Format(reference)
}

// span words the hard range.
func span(parameter presets.Parameter) string {
	switch parameter.Kind {
	case presets.Toggle:
		return "true, false"
	case presets.Choice:
		return strings.Join(parameter.Choices, ", ")
	case presets.Color:
		return fmt.Sprintf("sRGB, %g to %g", parameter.Min, parameter.Max)
	case presets.Seed:
		return "32 bits"
	default:
		low, high := jsonfile.Float(float32(parameter.Min)), jsonfile.Float(float32(parameter.Max))
		return strings.TrimSpace(fmt.Sprintf("%s to %s %s", low, high, parameter.Unit))
	}
}

type markdown struct{ strings.Builder }

func (m *markdown) section(heading string, columns ...string) {
	fmt.Fprintf(m, "\n## %s\n\n", heading)
	m.row(columns...)
	fmt.Fprintf(m, "|%s\n", strings.Repeat("---|", len(columns)))
}

func (m *markdown) row(cells ...string) { fmt.Fprintf(m, "| %s |\n", strings.Join(cells, " | ")) }

func code(text string) string { return "`" + text + "`" }
