package blood

import (
	"bytes"
	"compress/flate"
	"io"

	"github.com/flaybench/flaybench/sim/internal/liquid"
	"github.com/flaybench/flaybench/sim/internal/paged"
	"github.com/flaybench/flaybench/sim/internal/spare"
	"github.com/flaybench/flaybench/sim/internal/wire"
)

// Saved blood is one DEFLATE stream: the fields of [state.pass], and then the traces.

// packer holds the buffers of DEFLATE, and a state while it is checked.
type packer struct {
	codec
	plain, packed bytes.Buffer
	source        bytes.Reader
	limited       io.LimitedReader
	deflater      *flate.Writer
	inflater      io.Reader
	pages         []int
	loaded        Flow
}

var packers spare.Stock[packer]

// Saves is for package sim. It is false until anything has bled.
func (f *Flow) Saves() bool { return f != nil && f.shed > 0 }

// Save is for package sim.
func (f *Flow) Save(data []byte) []byte {
	p := packers.Take()
	defer packers.Return(p)
	if p.deflater == nil {
		p.deflater, _ = flate.NewWriter(nil, flate.HuffmanOnly) // the level is valid
	}
	p.packed.Reset()
	p.deflater.Reset(&p.packed)
	p.codec = codec{writer: wire.Writer{Data: p.writer.Data[:0]}}
	f.pass(&p.codec)
	p.counts(&f.traces.Epoch)
	p.flush()
	for _, plane := range f.planes() {
		p.writePlane(plane)
	}
	_ = p.deflater.Close() // a buffer takes all
	return append(data, p.packed.Bytes()...)
}

// flush gives what has been written codes of its own.
func (p *packer) flush() {
	_, _ = p.deflater.Write(p.writer.Data)
	_ = p.deflater.Flush()
	p.writer.Data = p.writer.Data[:0]
}

// Restore is for package sim. Given nothing, the flow becomes as new. After an error it is as it was.
func (f *Flow) Restore(data []byte) error {
	const mostFieldBytes, mostTexelBytes = 1 << 20, 8
	if f.diverted != nil {
		return nil
	}
	if len(data) == 0 || f.off {
		f.CopyFrom(nil)
		return nil
	}
	p := packers.Take()
	defer packers.Return(p)
	p.source.Reset(data)
	if p.inflater == nil {
		p.inflater = flate.NewReader(&p.source)
	}
	_ = p.inflater.(flate.Resetter).Reset(&p.source, nil) // it never fails
	grid := f.traces.Runs.Grid
	p.limited = io.LimitedReader{R: p.inflater, N: mostFieldBytes + mostTexelBytes*paged.Size*paged.Size*int64(grid.Pages())}
	p.plain.Reset()
	_, err := p.plain.ReadFrom(&p.limited)

	p.reading, p.reader, p.triangles = true, wire.Reader{Data: p.plain.Bytes()}, f.host.Skin.Triangles()
	p.reader.Require(err == nil && p.source.Len() == 0)
	p.loaded.pass(&p.codec)
	p.counts(&p.loaded.traces.Epoch)
	for _, plane := range p.loaded.planes() {
		plane.Clear()
		plane.Grid = grid
		p.readPlane(plane)
	}
	if err := p.reader.Finish(); err != nil {
		return err
	}
	f.CopyFrom(&p.loaded)
	return nil
}

// longest bounds the lengths that no brush is made from.
const longest = 1e9

func (s *state) pass(c *codec) {
	c.volumes(&s.shed, &s.film, &s.grounded)
	c.floats(longest, &s.longestRun)
	c.seed(&s.thrown)
	c.counts(&s.turn, &s.castAt, &s.busyUntil)
	for i := range list(c, &s.sources, mostSources) {
		s.sources[i].pass(c)
	}
	for i := range list(c, &s.rivulets, mostRivulets) {
		s.rivulets[i].pass(c)
	}
	for i := range list(c, &s.drops, MostDrops) {
		d := &s.drops[i]
		c.vectors(&d.point, &d.velocity)
		c.volumes(&d.volume)
		c.counts(&d.age)
		d.target.pass(c)
	}
	for i := range list(c, &s.stains, MostStains) {
		if stain := &s.stains[i]; passPuddle(c, &stain.Puddle) {
			c.floats(1, &stain.Along.X, &stain.Along.Y, &stain.Along.Z, &stain.Radius, &stain.Splash)
		}
	}
	for i := range list(c, &s.pools, mostPools) {
		pool := &s.pools[i]
		whole(c, &pool.Group, int64(i))
		if passPuddle(c, &pool.Puddle) {
			for spoke := range pool.Radii {
				c.floats(longest, &pool.Radii[spoke])
			}
		}
	}
}

func (s *source) pass(c *codec) {
	for i := range s.outlets {
		c.place(&s.outlets[i])
	}
	c.floats(longest, &s.radius)
	c.floats(0.1, &s.wellRadius)
	c.floats(mostMLPerSecond, &s.mlPerSecond, &s.firstRate)
	c.vectors(&s.jet)
	c.volumes(&s.held)
	c.counts(&s.openedAt, &s.rivulets, &s.wells, &s.rivuletAt, &s.wellAt)
	c.seed(&s.seed)
}

func (r *rivulet) pass(c *codec) {
	c.place(&r.at)
	c.vectors(&r.heading, &r.world, &r.milestone, &r.painted, &r.hung)
	c.floats(longest, &r.length, &r.detour, &r.unchecked, &r.spill)
	c.volumes(&r.volume)
	c.counts(&r.movedAt, &r.spills, &r.sightedAt)
	c.seed(&r.seed)
	r.below.pass(c)
}

func (t *target) pass(c *codec) {
	c.counts(&t.age)
	if t.age > 0 {
		c.place(&t.at)
	}
}

// passPuddle reports whether the slot holds anything.
func passPuddle(c *codec, p *liquid.Puddle) bool {
	c.volumes(&p.Volume)
	if p.Volume == 0 {
		return false
	}
	c.vectors(&p.Center, &p.Normal)
	c.counts(&p.WetAt, &p.GoneAt)
	c.seed(&p.Seed)
	return true
}
