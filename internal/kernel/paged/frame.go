package paged

// Frame is a page with its border.
type Frame[T Value] [Size + 2*Border][Size + 2*Border]T

// ReadFrame reports whether the frame may hold anything. Past the square's edge, the last texel repeats.
func (p *Plane[T]) ReadFrame(into *Frame[T], page int) bool {
	*into = Frame[T]{}
	if !p.HasNear(page) {
		return false
	}
	corner := p.Rect(page).Min
	if p.dense != nil || min(corner.X, corner.Y) == 0 || max(corner.X, corner.Y)+Size+Border > p.Texels {
		p.readFrameByRows(into, corner.X-Border, corner.Y-Border)
		return true
	}
	p.readBand(into[:Border], page-p.Columns, Size-Border)
	p.readBand(into[Border:Border+Size], page, 0)
	p.readBand(into[Border+Size:], page+p.Columns, 0)
	return true
}

// readBand fills rows from a page, beginning at its row top, and from the pages on either side.
func (p *Plane[T]) readBand(rows [][Size + 2*Border]T, page, top int) {
	left, middle, right := p.stored(page-1), p.stored(page), p.stored(page+1)
	for y := range rows {
		row, start := &rows[y], (top+y)%Size*Size
		if left != nil {
			*(*[Border]T)(row[:]) = [Border]T(left[start+Size-Border:])
		}
		if middle != nil {
			*(*[Size]T)(row[Border:]) = [Size]T(middle[start:])
		}
		if right != nil {
			*(*[Border]T)(row[Border+Size:]) = [Border]T(right[start:])
		}
	}
}

func (p *Plane[T]) readFrameByRows(into *Frame[T], left, top int) {
	first, end := max(-left, 0), min(p.Texels-left, len(into))
	for y := range into {
		row := into[y][:]
		p.Read(left+first, min(max(top+y, 0), p.Texels-1), row[first:end])
		for x := range first {
			row[x] = row[first]
		}
		for x := end; x < len(row); x++ {
			row[x] = row[end-1]
		}
	}
}
