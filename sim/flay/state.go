package flay

import (
	"image"

	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/sim/internal/spare"
	"github.com/flaybench/flaybench/sim/internal/wire"
)

// AppendBinary appends the canvas's wounds and blood, without its settings or
// textures. The size grows with the wounded area. It never fails.
func (c *Canvas) AppendBinary(data []byte) ([]byte, error) {
	w := wire.Writer{Data: data}
	packed := c.settings.PerPixel || c.interior != nil
	if packed {
		w.Int(-c.size) // the sign tells the two encodings apart
	} else {
		w.Int(c.size)
	}
	w.Uint64(uint64(c.now))
	w.Uint64(uint64(c.lastChange))
	if packed {
		return appendPacked(w.Data, &c.marks), nil
	}
	c.writeTiles(&w)
	return w.Data, nil
}

// savedMarks holds a saved state while it is checked.
var savedMarks spare.Stock[paged.Marks]

// UnmarshalBinary restores what [Canvas.AppendBinary] saved from a canvas of the
// same size and layers. Only texels that differ need shading and uploading
// again. Damaged data gives an error and leaves the canvas as it was.
func (c *Canvas) UnmarshalBinary(data []byte) error {
	saved := savedMarks.Take()
	defer savedMarks.Return(saved)
	saved.Reset(c.marks.Depths.Grid)

	r := wire.Reader{Data: data}
	size := r.Int(-c.size, c.size)
	now, lastChange := int(r.Uint64()), int(r.Uint64())
	switch size {
	case c.size:
		c.readTiles(&r, saved)
	case -c.size:
		r.Require(readPacked(r.Bytes(len(r.Data)), saved))
	default:
		return wire.ErrDamaged
	}
	r.Require(c.interior != nil || c.fits(&saved.Depths) && saved.Shafts.Empty() && saved.Floors.Empty())
	if err := r.Finish(); err != nil {
		return err
	}
	if !c.settings.PerPixel {
		saved.Rims.Clear()
	} else if saved.Rims.Empty() {
		c.traceRims(saved)
	}
	c.restore(saved, now, lastChange)
	return nil
}

// fits reports whether no saved depth goes below the last layer.
func (c *Canvas) fits(depths *paged.Plane[uint16]) bool {
	shallowest := min(c.strata[0].ceiling, c.strata[1].ceiling, c.strata[2].ceiling)
	for page := range depths.Pages() {
		if !depths.Has(page) {
			continue
		}
		for index, depth := range depths.Marked(page) {
			if int(depth) > shallowest && int(depth) > c.strata[c.region(index)].ceiling {
				return false
			}
		}
	}
	return true
}

// restore takes over a saved state.
func (c *Canvas) restore(saved *paged.Marks, now, lastChange int) {
	c.tallyInterior(-1)
	c.tally.greatest = 0
	changed := false
	for page := range saved.Depths.Pages() {
		if saved.Has(page) || c.touched(page) {
			changed = c.restorePage(saved, page) || changed
		}
	}
	c.tallyInterior(1)
	c.lastChange = lastChange
	if changed {
		c.markDirty(lastChange)
	}
	c.Advance(now)
}

// touched reports whether a page may ever have been written to.
func (c *Canvas) touched(page int) bool {
	if !c.marks.Has(page) {
		return false
	}
	corner := c.marks.Depths.Rect(page).Min.Div(tileSize)
	return !c.tiles.all[corner.Y*c.tiles.columns+corner.X].marked.empty()
}

// restorePage reports whether the page differed.
func (c *Canvas) restorePage(saved *paged.Marks, page int) bool {
	r := saved.Depths.Rect(page)
	if c.interior == nil {
		c.retally(&saved.Depths, r)
	}
	if !c.marks.CopyPage(saved, page) {
		return false
	}
	bledAt := -1
	for _, blood := range saved.Blood.Marked(page) {
		bledAt = max(bledAt, blood.Tick())
	}
	c.tiles.changed(r, int32(bledAt))
	return true
}

// retally counts the move from the canvas's depths to others, within one page.
func (c *Canvas) retally(depths *paged.Plane[uint16], r image.Rectangle) {
	var from, to [paged.Size]uint16
	for y := r.Min.Y; y < r.Max.Y; y++ {
		c.marks.Depths.Read(r.Min.X, y, from[:r.Dx()])
		depths.Read(r.Min.X, y, to[:r.Dx()])
		for x, depth := range to {
			if depth == from[x] && depth <= c.tally.greatest {
				continue
			}
			index := y*c.size + r.Min.X + x
			region, cover := c.region(index), c.cover(index)
			if cover > 0 {
				c.tally.move(&c.strata[region], region, cover, from[x], depth)
			}
		}
	}
}

// Keep copies the state that [Canvas.AppendBinary] would save.
func (c internalCanvas) Keep(into *paged.Kept) {
	into.Reset(c.marks.Depths.Grid)
	into.Now, into.LastChange = c.now, c.lastChange
	for page := range c.marks.Depths.Pages() {
		if c.touched(page) {
			into.CopyPage(&c.marks, page)
		}
	}
}

// Recall takes back what a canvas of the same size and layers has kept.
func (c internalCanvas) Recall(from *paged.Kept) { c.restore(&from.Marks, from.Now, from.LastChange) }

// Reset heals every wound and sets the time back to 0. It keeps the canvas's
// memory for the wounds to come.
func (c internalCanvas) Reset() {
	var intact paged.Marks
	intact.Reset(c.marks.Depths.Grid)
	c.restore(&intact, 0, 0)
	c.marks.Reset(c.marks.Depths.Grid)
}
