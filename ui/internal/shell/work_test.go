package shell

import "testing"

func TestASlowReplayOfOldFilesOpensWithAWarning(t *testing.T) {
	preset := writeFile(t, "crowded.json", `{"format": 1, "viscera": {"max_strands": 1024, "collide": true}}`)
	fight := writeFile(t, "late.json", `{"format": 1, "ticks": 216000, "events": [
		{"tick": 200000, "type": "spill", "origin": [0, 1, 0], "direction": [0, 0, 1], "count": 1024}]}`)
	a := openWindow(t, t.TempDir(), preset, fight)
	a.await("Warning")
	a.Click("Warning")
	a.expect("above all for collisions between strands")
}
