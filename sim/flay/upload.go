package flay

import (
	"image"
	"slices"
)

func (c *Canvas) markDirty(tick int) {
	if !c.dirty {
		c.dirty, c.dirtySince = true, tick
	}
}

// DirtySince returns the tick of the oldest change that has not been uploaded,
// or false if there is none.
func (c *Canvas) DirtySince() (tick int, dirty bool) { return c.dirtySince, c.dirty }

// Due appends to due the dirty canvases that have waited longest, at most limit
// of them, which is usually [Settings.MaxUpdatesPerTick]. Of two that have
// waited equally long, the earlier in canvases goes first. Nil ones are skipped.
func Due(due, canvases []*Canvas, limit int) []*Canvas {
	first := len(due)
	for _, c := range canvases {
		if c == nil || !c.dirty {
			continue
		}
		place := len(due)
		for place > first && due[place-1].dirtySince > c.dirtySince {
			place--
		}
		if place-first < limit {
			due = slices.Insert(due[:min(len(due), first+limit-1)], place, c)
		}
	}
	return due
}

// Upload shades the canvas and makes it clean. It appends to rects the parts of
// the textures that have changed since the last upload, which never overlap.
// A game copies those to its GPU. A nil canvas, as of a character without an
// atlas, has none.
func (c *Canvas) Upload(rects []image.Rectangle) []image.Rectangle {
	if c == nil {
		return rects
	}
	c.Shade()
	first, t := len(rects), &c.tiles
	slices.Sort(t.unsent)
	for i := 0; i < len(t.unsent); {
		// Neighbours in a row of tiles go as one: fewer copies are worth a few more bytes.
		var run image.Rectangle
		for start := i; i < len(t.unsent) && (i == start || t.follows(t.unsent[i-1], t.unsent[i])); i++ {
			tile := &t.all[t.unsent[i]]
			run, tile.unsent = run.Union(t.rect(t.unsent[i], tile.unsent)), area{}
		}
		if last := len(rects) - 1; last >= first && stacked(rects[last], run) {
			rects[last].Max.Y = run.Max.Y
		} else {
			rects = append(rects, run)
		}
	}
	t.unsent, c.dirty, c.dirtySince = t.unsent[:0], false, 0
	return rects
}

// follows reports whether next is the tile to the right of index.
func (t *tiling) follows(index, next int32) bool { return next == index+1 && int(next)%t.columns != 0 }

func stacked(above, below image.Rectangle) bool {
	return above.Min.X == below.Min.X && above.Max.X == below.Max.X && above.Max.Y == below.Min.Y
}
