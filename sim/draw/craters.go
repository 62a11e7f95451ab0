package draw

import (
	"hash/maphash"
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/sim/internal/spare"
)

// craters keeps track of the carved meshes. A crater is a set of wounded
// triangles that touch, with the ring of intact ones round them. A blow makes anew
// only those that it reaches.
type craters struct {
	// seen is the last change of the canvas that has been carved.
	seen uint32
	all  []crater
	// hashes holds a hash of the depths of each wounded page, as blood alone changes no shape.
	hashes map[int32]uint64
	lastID int
	// changed is set if other triangles are hidden than were last sent.
	changed bool
	// idle holds the triangle lists of craters that have gone.
	idle [][]Span
}

type crater struct {
	triangles []Span
	// ids are those of its meshes, one for each part that it lies on.
	ids   Span
	bytes int
	// stale is set if it must be carved again although its wounds are as they were.
	stale bool
}

// redo makes the next update carve anew the craters that have any of some triangles.
func (c *craters) redo(has func(triangle int) bool) {
	for i := range c.all {
		for _, span := range c.all[i].triangles {
			for at := range span.Count {
				c.all[i].stale = c.all[i].stale || has(span.First+at)
			}
		}
	}
	c.changed = true
}

// forget removes all craters, and makes the next update carve them anew.
func (c *craters) forget(u *Update) {
	c.remove(u, func(*crater) bool { return true })
	clear(c.hashes)
	c.seen, c.changed = 0, true
}

func (c *craters) remove(u *Update, gone func(*crater) bool) {
	kept := c.all[:0]
	for i := range c.all {
		old := &c.all[i]
		if !gone(old) {
			kept = append(kept, *old)
			continue
		}
		for id := range old.ids.Count {
			u.Removed = append(u.Removed, old.ids.First+id)
		}
		c.idle, c.changed = append(c.idle, old.triangles[:0]), true
	}
	c.all = kept
}

var (
	surveys  spare.Stock[survey]
	hashSeed = maphash.MakeSeed()
)

func (c *craters) update(u *Update, l *List) {
	if c.seen == l.view.Changes.Latest && !c.changed {
		return
	}
	s := surveys.Take()
	defer surveys.Return(s)
	defer s.finish()
	s.begin(l)
	s.pages = l.view.Changes.AppendSince(s.pages[:0], c.seen)
	c.seen = l.view.Changes.Latest
	for _, page := range s.pages {
		if c.rehash(s.depths, page) {
			s.touchPage(int(page))
		}
	}
	for i := range c.all {
		if c.all[i].stale {
			s.touchAll(&c.all[i])
		}
	}
	if len(s.touched) == 0 {
		return
	}
	// What is left of a crater that was touched must be found again.
	c.remove(u, func(old *crater) bool { return s.overlaps(old) && s.touchAll(old) })
	for _, triangle := range s.touched {
		s.gather(triangle)
	}
	c.remove(u, s.overlaps)
	start := 0
	for _, end := range s.ends {
		c.add(u, s, s.gathered[start:end])
		start = end
	}
}

// rehash reports whether a page's depths have changed.
func (c *craters) rehash(depths *paged.Plane[uint16], page int32) bool {
	var texels [paged.Size][paged.Size]uint16
	r := depths.Rect(int(page))
	for y := 0; y < r.Dy() && depths.Has(int(page)); y++ {
		copy(texels[y][:], depths.Row(r.Min.X, r.Min.Y+y))
	}
	old, had := c.hashes[page]
	if texels == [paged.Size][paged.Size]uint16{} {
		delete(c.hashes, page)
		return had
	}
	if c.hashes == nil {
		c.hashes = map[int32]uint64{}
	}
	c.hashes[page] = maphash.Comparable(hashSeed, texels)
	return c.hashes[page] != old
}

func (c *craters) add(u *Update, s *survey, triangles []int32) {
	slices.Sort(triangles)
	c.lastID = max(c.lastID, firstPartID+len(s.body.meshes))
	made := crater{ids: Span{First: c.lastID + 1}}
	if last := len(c.idle) - 1; last >= 0 {
		made.triangles, c.idle = c.idle[last], c.idle[:last]
	}
	for _, triangle := range triangles {
		if last := len(made.triangles) - 1; last >= 0 && made.triangles[last].First+made.triangles[last].Count == int(triangle) {
			made.triangles[last].Count++
		} else {
			made.triangles = append(made.triangles, Span{int(triangle), 1})
		}
	}
	first := len(u.Meshes)
	s.carver.carve(s, triangles, func() *Mesh {
		c.lastID++
		return u.addMesh(c.lastID, Crater)
	})
	for _, m := range u.Meshes[first:] {
		made.ids.Count++
		made.bytes += m.Bytes()
	}
	c.all, c.changed = append(c.all, made), true
}

// carved says of each of the model's triangles whether a crater replaces it.
func (c *craters) carved(triangles int) []bool {
	carved := make([]bool, triangles)
	for _, crater := range c.all {
		for _, span := range crater.triangles {
			for i := range span.Count {
				carved[span.First+i] = true
			}
		}
	}
	return carved
}

// addCrater lists an empty mesh with an ID that has never been used.
func (l *List) addCrater(u *Update) *Mesh {
	l.craters.lastID = max(l.craters.lastID, firstPartID+len(l.body.meshes)) + 1
	return u.addMesh(l.craters.lastID, Crater)
}
