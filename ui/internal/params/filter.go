package params

import (
	"slices"
	"strings"

	"github.com/flaybench/flaybench/presets"
)

// otherNames are what an artist may call a group, apart from its heading.
var otherNames = map[string]string{
	"Severing":    "dismemberment limbs",
	"Mesentery":   "guts",
	"Spill":       "guts",
	"Gut contact": "guts",
	"Gut look":    "guts",
}

// namesOf returns all the words by which the filter finds a parameter.
func namesOf(parameter presets.Parameter) string {
	names := parameter.Label + " " + parameter.Key + " " + otherNames[parameter.Group]
	if parameter.Kind == presets.Color {
		names += " colours colors"
	}
	return names
}

// namesAndHelpOf serves a filter that names no parameter, but may describe one.
func namesAndHelpOf(parameter presets.Parameter) string {
	return namesOf(parameter) + " " + parameter.Help
}

func matches(names string, words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(strings.ToLower(names), word) })
}
