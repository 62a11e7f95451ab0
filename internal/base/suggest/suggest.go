// Package suggest finds what a misspelt name was meant to be.
package suggest

import (
	"fmt"
	"math"
	"strings"

	"github.com/agext/levenshtein"
)

// longestCompared keeps the search quick when a name is absurdly long.
const longestCompared = 64

// Nearest returns the known name closest to name, or "" if none is known.
func Nearest(name string, known []string) string {
	name = strings.ToLower(name[:min(len(name), longestCompared)])
	nearest, best := "", math.Inf(-1)
	for _, candidate := range known {
		// Match favours a shared beginning, so "skin" finds "skin_mm".
		if score := levenshtein.Match(name, strings.ToLower(candidate), nil); score > best {
			nearest, best = candidate, score
		}
	}
	return nearest
}

// Unknown says that name is no known noun, and which one is nearest.
func Unknown(noun, name string, known []string) string {
	message := fmt.Sprintf("unknown %s %.*q", noun, longestCompared, name)
	if len(known) == 0 {
		return message
	}
	return fmt.Sprintf("%s; the nearest known %s is %q", message, noun, Nearest(name, known))
}
