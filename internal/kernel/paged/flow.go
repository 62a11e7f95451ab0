package paged

import "github.com/flaybench/flaybench/internal/kernel/exact"

// Flow is where a canvas and flowing blood meet. Package blood owns and saves it.
type Flow struct {
	// Runs lie on any surface. Wells count only where there is a wound.
	Runs, Wells Plane[Trace]
	// Epoch is the tick from which traces count their time.
	Epoch int
	// Opened is what the canvas has dug since it was last cleared.
	Opened Opening
}

// Trace is a [Film] in half the room: a level of thickness over a time.
type Trace uint16

// ThickestRun is the thickness of a run at [TopLevel], where a [Film] has 1 at most, as a well has.
const ThickestRun = 0.7

// The ranges of a trace. Time 0 means long ago.
const (
	TopLevel      = 1<<4 - 1
	LastTime      = 1<<timeBits - 1
	TicksPerTrace = 64
	timeBits      = 12
)

// NewTrace takes a level and a time within their ranges.
func NewTrace(level, time int) Trace { return Trace(level<<timeBits | time) }

// Level runs from 0 to [TopLevel].
func (t Trace) Level() int { return int(t >> timeBits) }

// Time runs from 0 to [LastTime].
func (t Trace) Time() int { return int(t & LastTime) }

// Over returns a film with a trace added, given the thickness of the top level from 0 to 255. A thin
// trace doesn't freshen a thick crust.
func (f *Flow) Over(under Film, trace Trace, top int) Film {
	thickness, tick := uint8(trace.Level()*top/TopLevel), 0
	if trace.Time() > 0 {
		tick = f.Epoch + trace.Time()*TicksPerTrace
	}
	if thickness < under.Thickness()/2 || tick < under.Tick() && under.Thickness() >= thickness/2 {
		tick = under.Tick()
	}
	return NewFilm(max(thickness, under.Thickness()), tick)
}

// Outlets is how many texels stand for a wound.
const Outlets = 8

// Opening counts texels of flesh, and draws a few by lot, whatever their order.
type Opening struct {
	Texels int
	// Drawn holds those with the highest lots. One whose lot is 0 is unset.
	Drawn [Outlets]struct {
		Texel int
		Lot   uint32
	}
}

// Add counts a texel.
func (o *Opening) Add(texel int) {
	o.Texels++
	lot := exact.Scramble(uint32(texel) + 1)
	if drawn := &o.Drawn[lot%Outlets]; lot > drawn.Lot {
		drawn.Texel, drawn.Lot = texel, lot
	}
}

// Take empties the opening, and returns its draw. Of a small one, some texels repeat.
func (o *Opening) Take() (texels [Outlets]int) {
	count := 0
	for _, drawn := range o.Drawn {
		if drawn.Lot != 0 {
			texels[count] = drawn.Texel
			count++
		}
	}
	for i := count; i < Outlets; i++ {
		texels[i] = texels[i-count]
	}
	*o = Opening{}
	return texels
}
