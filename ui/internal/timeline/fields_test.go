package timeline_test

import (
	"strings"
	"testing"

	"github.com/flaybench/flaybench/sim/script"
)

func TestACharactersEventsGetTheirFieldsFromTheTable(t *testing.T) {
	b := newBench(t)
	b.must(b.doc.EditScript("Retarget", func(s *script.Script) { s.Target, s.Events = script.Target{Model: "mannequin"}, nil }))
	b.awaitRecordings()
	click := func(names ...string) {
		for _, name := range names {
			b.Click(name)
		}
	}
	click("Add event", "Shot", "Aim", "neck")
	b.Enter("Around", "30")
	click("Add event", "Play", "Clip", "walk", "Loop")
	click("Add event", "Move", "Turn")
	b.Enter("Position Z", "2")

	saved := string(b.doc.Script().Encode())
	for _, want := range []string{
		`"format": 2`,
		`"type": "shot", "aim": "neck", "around_degrees": 30, "weapon": "pistol"}`,
		`"type": "play", "clip": "walk", "loop": false, "fade_ticks": 10}`,
		`"type": "move", "position": [1, 0, 2]}`,
	} {
		if !strings.Contains(saved, want) {
			t.Errorf("%s is not in:\n%s", want, saved)
		}
	}
}
