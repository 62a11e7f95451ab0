package bind_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/internal/bind"
	"github.com/flaybench/flaybench/sim/script"
)

func parseScript(t *testing.T, keys string) *script.Script {
	t.Helper()
	s, err := script.Parse("s.json", []byte(`{"format": 2, "ticks": 9, `+keys+`}`))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

const aimedShot = `"target": {"model": "m", "regions": {"neck": "head"}}, "events": [
	{"tick": 3, "type": "spill", "at_wound": true, "count": 2, "anchor_every": [4, 8]},
	{"tick": 1, "type": "shot", "aim": "chest", "weapon": "pistol"}]`

func TestAnyKeyCanBeReadByName(t *testing.T) {
	s := parseScript(t, aimedShot)
	for _, c := range []struct {
		index     int32
		key, text string
		numbers   []float64
	}{
		{0, "tick", "3", []float64{3}},
		{0, "at_wound", "true", []float64{1}},
		{0, "anchor_every", "[4, 8]", []float64{4, 8}},
		{0, "seed", "", nil},
		{1, "aim", "chest", nil},
		{1, "along", "0.5", []float64{0.5}},
		{1, "around_degrees", "0", []float64{0}},
		{1, "from", "", nil},
		{bind.TargetIndex, "regions", `{"neck": "head"}`, nil},
		{bind.TargetIndex, "scale", "", nil},
	} {
		got := bind.ScriptValue(s, c.index, c.key)
		if got.Text != c.text || !slices.Equal(got.Numbers, c.numbers) {
			t.Errorf("%s of %d is %+v", c.key, c.index, got)
		}
	}
}

func TestWhatTheReleasedStructsLackIsRefusedByName(t *testing.T) {
	for keys, want := range map[string]string{
		aimedShot: "events[1].aim",
		`"target": {"model": "m", "landmarks": {"head": "skull"}}`: "target.landmarks",
		`"events": [{"tick": 0, "type": "clear"}]`:                 "",
	} {
		s := parseScript(t, keys)
		status, message := bind.Guard(func() { bind.RequireFirstFormat(s, "s.json") })
		if (status == bind.BadData) != (want != "") || !strings.Contains(message, want) {
			t.Errorf("%s: got status %d, %q", keys, status, message)
		}
	}
}
