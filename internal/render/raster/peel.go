package raster

import "iter"

const (
	// clearAlpha is the alpha up to which a point changes no 8-bit colour.
	clearAlpha = 1.0 / 512
	// MaxSheets is how many of a pixel's nearest sheets are kept.
	MaxSheets = 16
)

// Sheet is a translucent triangle where one pixel sees it.
type Sheet struct {
	Triangle int32
	Nearness float32
}

// Stack holds the sheets of one band of rows, sorted for each pixel, so that the
// order of a mesh's triangles doesn't matter. Its memory is reused.
type Stack struct {
	firstPixel int
	// nearest starts a list in links for each pixel. Link 0 ends every list.
	nearest []int32
	links   []link
}

type link struct {
	Sheet
	behind int32
}

// Peel finds the sheets that lie before what one band of a drawn buffer sees,
// and reports whether there are any.
func (b *Buffer) Peel(top, bottom int, stack *Stack) bool {
	if b.mesh.Style == nil {
		return false
	}
	stack.firstPixel = top * b.Size.X
	stack.nearest = Resize(stack.nearest, (bottom-top)*b.Size.X)
	clear(stack.nearest)
	stack.links = append(stack.links[:0], link{})
	for _, triangle := range b.bins[top/BandRows] {
		if b.mesh.Style(int(triangle))&Blended != 0 {
			b.fill(triangle, top, bottom, stack)
		}
	}
	return len(stack.links) > 1
}

// At lists the sheets of a pixel, given by its index in the buffer, nearest first.
func (s *Stack) At(pixel int) iter.Seq[Sheet] {
	return func(yield func(Sheet) bool) {
		for at := s.nearest[pixel-s.firstPixel]; at != 0 && yield(s.links[at].Sheet); {
			at = s.links[at].behind
		}
	}
}

// insert passes the farther sheet on at each link, so a full list loses its last.
func (s *Stack) insert(pixel int, sheet Sheet) {
	next := &s.nearest[pixel-s.firstPixel]
	for range MaxSheets {
		if *next == 0 {
			*next = int32(len(s.links))
			s.links = append(s.links, link{Sheet: sheet})
			return
		}
		here := &s.links[*next]
		if sheet.Nearness > here.Nearness {
			sheet, here.Sheet = here.Sheet, sheet
		}
		next = &here.behind
	}
}
