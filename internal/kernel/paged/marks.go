package paged

// Marks is all that has happened to a surface.
type Marks struct {
	// Flow is nil unless blood flows. No method here touches it.
	Flow *Flow
	// Depths counts hundredths of a millimetre removed.
	Depths Plane[uint16]
	// Rims holds how far each texel lies within a wound's outline: [OnRim] on it,
	// more inside, and 0 far outside. Only the per-pixel look keeps it.
	Rims  Plane[uint8]
	Blood Plane[Film]
	// Bruises holds the wear of a garment, which can't bruise: it has a hole from [OnRim] up.
	// In cloth that is a distance, as in Rims. In armor it grows with the thickness lost.
	Bruises Plane[uint8]
	Baked   Plane[Baked]
	// Only a canvas with anatomy keeps these.
	Shafts Plane[Shaft]
	Floors Plane[Floor]
}

// OnRim is the value of [Marks.Rims] on a wound's outline.
const OnRim = 128

// RimRangeMM returns how far outside an outline [Marks.Rims] falls to 0. It is
// never less than a filter reaches.
func RimRangeMM(mmPerTexel float32) float32 { return max(5, 3*mmPerTexel) }

// Reset empties the planes and gives them a grid, which may differ from their
// last one unless they are dense.
func (m *Marks) Reset(grid Grid) {
	m.Depths.reset(grid)
	m.Rims.reset(grid)
	m.Blood.reset(grid)
	m.Bruises.reset(grid)
	m.Baked.reset(grid)
	m.Shafts.reset(grid)
	m.Floors.reset(grid)
}

func (p *Plane[T]) reset(grid Grid) {
	p.Clear()
	p.Grid = grid
}

// Unpage trades memory for speed: each plane that is written to becomes dense,
// and never allocates again.
func (m *Marks) Unpage() {
	m.Depths.unpage()
	m.Blood.unpage()
	m.Bruises.unpage()
	m.Baked.unpage()
}

// Has reports whether a page may hold anything.
func (m *Marks) Has(page int) bool {
	return m.Blood.Has(page) || m.Depths.Has(page) || m.Rims.Has(page) || m.Bruises.Has(page) || m.Baked.Has(page)
}

// Bytes returns how much memory the planes hold.
func (m *Marks) Bytes() int {
	return m.Depths.Bytes() + m.Rims.Bytes() + m.Blood.Bytes() + m.Bruises.Bytes() + m.Baked.Bytes() + m.Shafts.Bytes() + m.Floors.Bytes()
}

// Film is the blood on one texel: its thickness in the top byte, over the tick
// on which it was shed. It is 0 where there is none.
type Film uint32

// LastTick is the latest that a film can record, after three days of play.
// Blood shed later than that stays wet.
const LastTick = 1<<24 - 1

// WetFilm is the thickness, from 0 to 1, at which the per-pixel look draws the
// edge of wet blood. A thinner film is a smear, with spatter.
const WetFilm = 0.3

// NewFilm limits the tick to what a film can record.
func NewFilm(thickness uint8, tick int) Film {
	return Film(thickness)<<24 | Film(min(max(tick, 0), LastTick))
}

// Thickness runs from 0 to 255.
func (f Film) Thickness() uint8 { return uint8(f >> 24) }

// Tick is when the blood was shed.
func (f Film) Tick() int { return int(f & LastTick) }

// Baked holds the greatest weight of baked gore masks in its low byte, and of
// baked bruise masks in its high byte.
type Baked uint16

// Weights run from 0 to 255.
func (b Baked) Weights() (gore, bruise uint8) { return uint8(b), uint8(b >> 8) }
