package schema

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
	"github.com/flaybench/flaybench/internal/base/subject"
	"github.com/flaybench/flaybench/internal/tables"
	"github.com/flaybench/flaybench/presets"
)

//go:embed page_head.md
var pageHead string

// applies words each effect as the head of the page explains it.
var applies = map[presets.Effect]string{
	presets.Look: "at once", presets.Guts: "next step or spill", presets.Blows: "next hit", presets.Wounds: "new actors",
	presets.Bleeding: "next step or hit",
}

// Page returns the manual's page of parameters, in Markdown.
func Page() []byte {
	var page markdown
	page.WriteString(pageHead)
	body, weapon := splitParameters()
	var headings []string
	for _, parameter := range body {
		if !slices.Contains(headings, parameter.Group) {
			headings = append(headings, parameter.Group)
		}
	}
	for _, heading := range headings {
		page.section(heading, "Key", "Label", "Default", "Range", "Applies", "Meaning")
		for _, parameter := range body {
			if parameter.Group == heading {
				page.parameter(parameter)
			}
		}
	}
	page.images()
	page.weapons(weapon)
	return []byte(page.String())
}

// placeholders stand for an owner's name in a key.
var placeholders = map[subject.Topic]string{
	subject.OfLayer: "REGION", subject.OfWeapon: "NAME", subject.OfTexture: "SURFACE", subject.OfZone: "ZONE",
}

func anyOwner(key, owner string, topic subject.Topic) string {
	return strings.Replace(key, "."+owner+".", "."+placeholders[topic]+".", 1)
}

// siblings returns the same parameter of every owner.
func siblings(of presets.Parameter) []presets.Parameter {
	return slices.DeleteFunc(presets.Default().Parameters(), func(other presets.Parameter) bool {
		return anyOwner(other.Key, other.Owner, tables.Traits(other).Topic) != anyOwner(of.Key, of.Owner, tables.Traits(of).Topic)
	})
}

// parameter writes a row. All owners share that of the first.
func (m *markdown) parameter(parameter presets.Parameter) {
	all, reference := siblings(parameter), presets.Default()
	if all[0].Key != parameter.Key {
		return
	}
	initial := parameter.Format(reference)
	if slices.ContainsFunc(all, func(other presets.Parameter) bool { return other.Format(reference) != initial }) {
		var each []string
		for _, sibling := range all {
			each = append(each, sibling.Owner+" "+sibling.Format(reference))
		}
		initial = strings.Join(each, ", ")
	}
	if parameter.Inherited(reference) {
		initial = "its region's"
	}
	help := parameter.Help
	if parameter.Since > 1 {
		help += fmt.Sprintf(" Since format %d.", parameter.Since)
	}
	key := anyOwner(parameter.Key, parameter.Owner, tables.Traits(parameter).Topic)
	m.row(code(key), parameter.Label, initial, span(parameter), applies[parameter.Affects], help)
}

func (m *markdown) images() {
	m.section("Images", "Key", "Label", "Meaning")
	var surfaces []string
	for _, slot := range tables.ImageSlots() {
		surfaces = slices.Compact(append(surfaces, code(slot.Owner)))
		if len(surfaces) == 1 {
			m.row(code(anyOwner(slot.Key, slot.Owner, subject.OfTexture)), slot.Label, slot.Help)
		}
	}
	fmt.Fprintf(m, "\nEach is the path of a PNG or JPEG file, and applies at once. The surfaces are %s.\n", strings.Join(surfaces, ", "))
}

func (m *markdown) weapons(parameters []presets.Parameter) {
	m.section("Weapons", "Key", "Label", "Range", "Applies", "Meaning")
	for _, parameter := range parameters {
		key := anyOwner(parameter.Key, parameter.Owner, tables.Traits(parameter).Topic)
		m.row(code(key), parameter.Label, span(parameter), applies[parameter.Affects], parameter.Help)
	}
	m.section("Standard weapons", append([]string{"Key"}, presets.Default().WeaponNames()...)...)
	for _, parameter := range parameters {
		cells := []string{code(ownKey(parameter.Key, parameter.Owner))}
		for _, sibling := range siblings(parameter) {
			cells = append(cells, sibling.Format(presets.Default()))
		}
		m.row(cells...)
	}
	m.WriteString("\nThese exist under every preset, which may change any of their values. A weapon of another name\nstarts as a pistol.\n")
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
