package paged

// Kept is a canvas's state as a copy in memory, which is far quicker to make and to take back than a saved one.
type Kept struct {
	Marks
	// Now is the canvas's tick, and LastChange that of its latest blow.
	Now, LastChange int
}

// CopyPage makes one page of each plane like that of other marks, and reports whether any differed.
func (m *Marks) CopyPage(from *Marks, page int) bool {
	changed := m.Depths.CopyPage(&from.Depths, page)
	changed = m.Rims.CopyPage(&from.Rims, page) || changed
	changed = m.Blood.CopyPage(&from.Blood, page) || changed
	changed = m.Bruises.CopyPage(&from.Bruises, page) || changed
	changed = m.Baked.CopyPage(&from.Baked, page) || changed
	changed = m.Shafts.CopyPage(&from.Shafts, page) || changed
	return m.Floors.CopyPage(&from.Floors, page) || changed
}

// CopyPage makes a page like that of another plane of the same grid, and reports whether it differed.
func (p *Plane[T]) CopyPage(from *Plane[T], page int) (changed bool) {
	if !p.Has(page) && !from.Has(page) {
		return false
	}
	var rooms [2][Size * Size]T
	had, wanted := p.view(page, &rooms[0]), from.view(page, &rooms[1])
	if *had == *wanted {
		return false
	}
	r := p.Rect(page)
	p.Ref(r.Min.Y*p.Texels + r.Min.X)
	if own := p.stored(page); own != nil {
		*own = *wanted
		return true
	}
	for y := range r.Dy() {
		copy(p.Row(r.Min.X, r.Min.Y+y), wanted[y*Size:])
	}
	return true
}

// view returns a page's own memory, or else fills in some room that holds zeros.
func (p *Plane[T]) view(page int, room *[Size * Size]T) *[Size * Size]T {
	if own := p.stored(page); own != nil {
		return own
	}
	if p.dense == nil {
		return room
	}
	r := p.Rect(page)
	for y := range r.Dy() {
		copy(room[y*Size:], p.Row(r.Min.X, r.Min.Y+y))
	}
	return room
}

// stored returns nil if there is no such page, or the plane is dense.
func (p *Plane[T]) stored(page int) *[Size * Size]T {
	if p.used == 0 || p.slots[page] == 0 {
		return nil
	}
	return p.store[p.slots[page]-1]
}
