package draw

import (
	"context"
	"encoding/binary"
	"image"
	"math"

	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/internal/kernel/parallel"
	"github.com/flaybench/flaybench/internal/shade/layout"
	"github.com/flaybench/flaybench/sim/internal/spare"
)

// pages deals out the pool's slots, and sends the pages that change.
type pages struct {
	// seen is the last change of the canvas that has been sent.
	seen uint32
	// slots holds the table's values. It is nil until the first wound.
	slots []uint32
	free  []uint32
	// used counts the slots that have ever been dealt out.
	used          uint32
	columns, rows int
	tableEdge     int
	clock         bloodClock
}

// forget makes the next update send every page.
func (p *pages) forget(release bool) {
	p.seen = 0
	if release {
		*p = pages{clock: p.clock}
	}
}

func (p *pages) describe(u *Update) {
	u.Table.Size = image.Pt(p.tableEdge, len(p.slots)/max(p.tableEdge, 1))
	u.Pool.Size = image.Pt(p.columns*layout.SlotWidth, p.rows*layout.Framed)
}

func (p *pages) bytes() int { return bytesOf(p.slots) + bytesOf(p.free) }

func (p *pages) textureBytes() int {
	return 4 * (len(p.slots) + p.columns*p.rows*layout.SlotWidth*layout.Framed)
}

// pageScratch is room for one update.
type pageScratch struct {
	// changed holds entries of the table, and sent those of them that have a slot.
	changed, sent []int32
	page          pageTexels
	floors        floorTexels
}

var pageScratches spare.Stock[pageScratch]

// list finds the entries of the table whose pages have changed since some time.
func (s *pageScratch) list(p *pages, changes *paged.Changes, seen uint32) {
	s.changed = changes.AppendSince(s.changed[:0], seen)
	if len(p.slots) == changes.Pages() {
		return
	}
	for _, page := range s.changed {
		s.changed = append(s.changed, page+int32(changes.Pages()))
	}
}

func (s *pageScratch) marked(marks *paged.Marks, entry int) bool {
	if page := entry - marks.Floors.Pages(); page >= 0 {
		return s.floors.marked(marks, page)
	}
	return s.page.marked(marks, entry)
}

// pack fills a block for each of some entries.
func (s *pageScratch) pack(blocks []Block, entries []int32, l *List) {
	for i, entry := range entries {
		if page := int(entry) - l.view.Marks.Floors.Pages(); page >= 0 {
			s.floors.pack(blocks[i].Pix, l.view.Marks, page)
		} else {
			s.page.pack(blocks[i].Pix, l, int(entry))
		}
	}
}

func (p *pages) update(u *Update, l *List, onAllCores bool) {
	changes := l.view.Changes
	if p.clock.follow(l.actor.Tick(), l.preset.Flay.BloodDryTicks, p.seen != changes.Latest) {
		p.seen = 0
	}
	if p.seen == changes.Latest {
		return
	}
	scratch := pageScratches.Take()
	defer pageScratches.Return(scratch)
	if p.slots == nil {
		p.slots, p.tableEdge = make([]uint32, changes.Pages()), changes.Columns
		if l.anatomy != nil {
			p.slots = make([]uint32, 2*changes.Pages())
		}
	}
	scratch.list(p, changes, p.seen)
	tableChanged := false
	for _, page := range scratch.changed {
		tableChanged = p.deal(page, scratch.marked(l.view.Marks, int(page))) || tableChanged
	}
	grown := p.grow()
	if grown {
		scratch.list(p, changes, 0)
	}
	scratch.sent = scratch.sent[:0]
	for _, page := range scratch.changed {
		if slot := int(p.slots[page]) - 1; slot >= 0 {
			corner := image.Pt(slot%p.columns*layout.SlotWidth, slot/p.columns*layout.Framed)
			u.addBlock(&u.Pool, image.Rectangle{Min: corner, Max: corner.Add(image.Pt(layout.SlotWidth, layout.Framed))})
			scratch.sent = append(scratch.sent, page)
		}
	}
	if onAllCores {
		const blocksPerRun = 64
		parallel.Runs(context.Background(), len(scratch.sent), blocksPerRun, func(first, end int) {
			own := pageScratches.Take()
			defer pageScratches.Return(own)
			own.pack(u.Pool.Blocks[first:end], scratch.sent[first:end], l)
		})
	} else {
		scratch.pack(u.Pool.Blocks, scratch.sent, l)
	}
	if tableChanged || grown {
		p.sendTable(u, scratch.changed, grown)
	}
	p.seen = changes.Latest
}

// deal gives a page a slot or takes it away, and reports whether that was a change.
func (p *pages) deal(page int32, marked bool) bool {
	slot := &p.slots[page]
	switch {
	case marked == (*slot != 0):
		return false
	case !marked:
		p.free, *slot = append(p.free, *slot), 0
	case len(p.free) > 0:
		last := len(p.free) - 1
		*slot, p.free = p.free[last], p.free[:last]
	default:
		p.used++
		*slot = p.used
	}
	return true
}

// grow makes the pool larger if it must. It stays about square, and so within what GPUs allow.
func (p *pages) grow() bool {
	const fewest = 32
	if p.columns > 0 && int(p.used) <= p.columns*p.rows {
		return false
	}
	wanted := max(int(p.used)*5/4, fewest)
	p.columns = int(math.Ceil(math.Sqrt(float64(wanted) * layout.Framed / layout.SlotWidth)))
	p.rows = (wanted + p.columns - 1) / p.columns
	return true
}

// sendTable sends the rows that hold some pages, which are in rising order, or all.
func (p *pages) sendTable(u *Update, pages []int32, whole bool) {
	top, bottom := 0, len(p.slots)/p.tableEdge
	if !whole {
		top, bottom = int(pages[0])/p.tableEdge, int(pages[len(pages)-1])/p.tableEdge+1
	}
	pix := u.addBlock(&u.Table, image.Rect(0, top, p.tableEdge, bottom))
	for i, slot := range p.slots[top*p.tableEdge : bottom*p.tableEdge] {
		binary.LittleEndian.PutUint32(pix[4*i:], slot)
	}
}

// bloodClock counts drying times from an epoch. Pages hold when blood was shed by
// that clock, so it dries in the shader and nothing is sent meanwhile.
type bloodClock struct{ epoch, dryTicks int }

// A byte holds layout.StampsPerDrying steps for each drying time. The epoch lies one
// drying time before the first blood that can be wet.
const lastDrying = 255 / layout.StampsPerDrying

// follow moves the epoch if new blood would be out of range, and reports whether
// the pages sent so far have lost their meaning.
func (c *bloodClock) follow(tick, dryTicks int, shedding bool) (moved bool) {
	since := tick - c.epoch
	inRange := dryTicks == 0 || since >= dryTicks && (!shedding || since <= lastDrying*dryTicks)
	if dryTicks == c.dryTicks && inRange {
		return false
	}
	c.dryTicks, c.epoch = dryTicks, tick-dryTicks
	if tick <= (lastDrying-1)*dryTicks {
		c.epoch = -dryTicks // which serves any seek within a short script
	}
	return true
}

// now stops once all is dry, and steps too finely to be seen, so that it seldom needs sending.
func (c *bloodClock) now(tick int) float32 {
	const stepsPerDrying = 128
	if c.dryTicks == 0 {
		return 0
	}
	return float32(min(tick-c.epoch, (lastDrying+2)*c.dryTicks)*stepsPerDrying/c.dryTicks) / stepsPerDrying
}

func (c *bloodClock) stamp(tick int) uint8 {
	if c.dryTicks == 0 {
		return 0
	}
	return uint8(min(max(tick-c.epoch, 0)*layout.StampsPerDrying/c.dryTicks, 255))
}
