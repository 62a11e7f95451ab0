package tune_test

import (
	"strings"
	"testing"

	"github.com/flaybench/flaybench/internal/report/tune"
	"github.com/flaybench/flaybench/presets"
)

func TestNoLaterParameterTakesAShortNameAway(t *testing.T) {
	named := map[string][]presets.Parameter{}
	for _, parameter := range presets.Default().Parameters() {
		for ending, more := parameter.Key, parameter.Since == 1; more; _, ending, more = strings.Cut(ending, ".") {
			named[ending] = append(named[ending], parameter)
		}
	}
	for name, meant := range named {
		if len(meant) > 1 || meant[0].Kind == presets.Color {
			continue
		}
		if found, err := tune.Find(presets.Default(), name); err != nil || found.Key != meant[0].Key {
			t.Errorf("%s now means %q: %v", name, found.Key, err)
		}
	}
}
