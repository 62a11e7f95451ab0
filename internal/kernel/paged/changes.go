package paged

import "image"

// Border is how far, in texels, a filter reads beyond a page.
const Border = 2

// Changes records when each page last changed. Any number of readers can follow
// it, each by remembering the Latest that it has seen.
type Changes struct {
	Grid
	// Latest counts the changes so far.
	Latest uint32
	// stamps holds, by page, the Latest of its last change, or 0.
	stamps []uint32
}

// Note records a change to a rectangle, in every page whose filter reads it.
func (c *Changes) Note(r image.Rectangle) {
	if c.stamps == nil {
		c.stamps = make([]uint32, c.Pages())
	}
	c.Latest++
	left, right := max(r.Min.X-Border, 0)/Size, min(r.Max.X+Border-1, c.Texels-1)/Size
	top, bottom := max(r.Min.Y-Border, 0)/Size, min(r.Max.Y+Border-1, c.Texels-1)/Size
	for row := top; row <= bottom; row++ {
		for column := left; column <= right; column++ {
			c.stamps[row*c.Columns+column] = c.Latest
		}
	}
}

// AppendSince appends the pages that have changed since Latest had some value.
func (c *Changes) AppendSince(pages []int32, seen uint32) []int32 {
	if seen == c.Latest {
		return pages
	}
	for page, stamp := range c.stamps {
		// Ages, unlike the stamps themselves, still compare once the count wraps.
		if stamp != 0 && c.Latest-stamp < c.Latest-seen {
			pages = append(pages, int32(page))
		}
	}
	return pages
}

// Bytes returns how much memory the record holds.
func (c *Changes) Bytes() int { return 4 * len(c.stamps) }

// View is how packages draw and blood see a canvas. Only blood writes through it: to [Marks.Flow], and Changes.
type View struct {
	Marks   *Marks
	Changes *Changes
	// Bytes is all the memory that the canvas holds.
	Bytes int
}
