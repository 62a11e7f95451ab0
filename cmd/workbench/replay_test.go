package main

import (
	"strings"
	"testing"

	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/tissue"
)

func TestARowThatBaresBoneReadsAsBone(t *testing.T) {
	hit := replay.Hit{Event: &script.Event{}}
	hit.Landed, hit.BoneReached, hit.DeepestLayer = true, true, tissue.Muscle
	var out strings.Builder
	if err := (&console{out: &out}).printHits(&replay.Recording{Hits: []replay.Hit{hit}}); err != nil {
		t.Fatal(err)
	}
	if row := strings.Split(out.String(), "\n")[2]; strings.Contains(row, "muscle") || !strings.Contains(row, "cortex") {
		t.Errorf("the row reads %q", row)
	}
}
