package flay

import (
	"image"
	"slices"
	"testing"
)

func TestDueTakesThoseThatWaitedLongest(t *testing.T) {
	var canvases []*Canvas
	for _, tick := range []int{7, 3, -1, 7, 1, 3} {
		c := NewCanvas(DefaultSettings(), limb)
		if tick >= 0 {
			c.Hit(middle, 0.1, 1, tick)
			c.Hit(middle, 0.1, 1, 20-tick) // a later hit keeps the older tick
		}
		canvases = append(canvases, c)
	}
	frame := func(limit int) (order []int) {
		for _, c := range Due(nil, append(canvases, nil), limit) {
			c.Upload(nil)
			order = append(order, slices.Index(canvases, c))
		}
		return order
	}
	for _, step := range []struct {
		limit int
		want  []int
	}{{0, nil}, {4, []int{4, 1, 5, 0}}, {4, []int{3}}, {4, nil}} {
		if got := frame(step.limit); !slices.Equal(got, step.want) {
			t.Fatalf("a budget of %d uploads %v, want %v", step.limit, got, step.want)
		}
	}
}

func TestRecolouringDirtiesSinceTheLatestHit(t *testing.T) {
	c := millimetreCanvas(nil)
	c.Hit(middle, 0.1, 5, 12)
	c.Upload(nil)
	settings := c.Settings()
	settings.RaggedMM, settings.MaxUpdatesPerTick = 3, 9
	if c.SetSettings(settings); len(c.Upload(nil)) > 0 {
		t.Error("settings that colour nothing ask for an upload")
	}
	settings.Seed++
	c.SetSettings(settings)
	if tick, dirty := c.DirtySince(); !dirty || tick != 12 {
		t.Errorf("dirty is %v since tick %d", dirty, tick)
	}
}

func TestUploadIsNoLargerThanTheWound(t *testing.T) {
	c := millimetreCanvas(nil)
	c.Hit(middle, 0.05, 5, 0)
	var sent image.Rectangle
	for _, r := range c.Upload(nil) {
		sent = sent.Union(r)
	}
	if wound := extent(c, c.Depths()); !wound.In(sent) || !sent.In(wound.Inset(-1)) {
		t.Errorf("%v is sent for a wound of %v", sent, wound)
	}
}
