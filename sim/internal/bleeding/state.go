package bleeding

import (
	"github.com/flaybench/flaybench/sim/blood"
	"github.com/flaybench/flaybench/sim/internal/liquid"
	"github.com/flaybench/flaybench/sim/internal/rangecode"
	"github.com/flaybench/flaybench/sim/internal/spare"
	"github.com/flaybench/flaybench/sim/internal/wire"
)

// packer holds the odds, which are large, and a state while it is checked.
type packer struct {
	codec
	traces tracePasser
	loaded Flow
}

var packers spare.Stock[packer]

// Saves is for package sim. It is false until anything has bled.
func (f *Flow) Saves() bool { return f != nil && f.shed > 0 }

// Save is for package sim.
func (f *Flow) Save(data []byte) []byte {
	p := packers.Take()
	defer packers.Return(p)
	p.codec = codec{Coder: rangecode.NewWriter(data)}
	p.pass(f)
	return p.Finish()
}

// Restore is for package sim. Given nothing, the flow becomes as new. After an error it is as it was.
func (f *Flow) Restore(data []byte) error {
	if len(data) == 0 || f.off || f.diverted != nil {
		f.Recall(nil)
		return nil
	}
	p := packers.Take()
	defer packers.Return(p)
	p.codec = codec{Coder: rangecode.NewReader(data), triangles: f.host.Skin.Triangles()}
	for _, plane := range p.loaded.planes() {
		plane.Clear()
		plane.Grid = f.traces.Runs.Grid
	}
	p.pass(&p.loaded)
	if !p.Close() || p.damaged {
		return wire.ErrDamaged
	}
	f.CopyFrom(&p.loaded)
	return nil
}

// longest bounds the lengths that no brush is made from.
const longest = 1e9

func (p *packer) pass(f *Flow) {
	c := &p.codec
	c.volumes(&f.shed, &f.film, &f.grounded)
	c.floats(longest, &f.longestRun)
	c.seed(&f.thrown)
	c.counts(&f.turn, &f.castAt, &f.strayedAt, &f.busyUntil, &f.traces.Epoch)
	list(c, &f.sources, mostSources, (*source).pass)
	list(c, &f.rivulets, mostRivulets, (*rivulet).pass)
	list(c, &f.drops, blood.MaxDrops, (*drop).pass)
	list(c, &f.stains, blood.MaxStains, passStain)
	list(c, &f.pools, mostPools, passPool)
	for _, plane := range f.planes() {
		p.traces.pass(&c.Coder, plane)
	}
}

func (d *drop) pass(c *codec) {
	c.vectors(&d.point, &d.velocity)
	c.volumes(&d.volume)
	c.counts(&d.age)
	d.target.pass(c)
}

func passStain(stain *liquid.Stain, c *codec) {
	if passPuddle(c, &stain.Puddle) {
		c.floats(1, &stain.Along.X, &stain.Along.Y, &stain.Along.Z, &stain.Radius, &stain.Splash)
	}
}

func passPool(pool *liquid.Pool, c *codec) {
	whole(c, &pool.Group, mostPools-1)
	if !passPuddle(c, &pool.Puddle) {
		return
	}
	first := c.field
	for spoke := range pool.Radii {
		c.field = first
		c.floats(longest, &pool.Radii[spoke])
	}
}

func (s *source) pass(c *codec) {
	for i := range s.outlets {
		c.field = 0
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
	return true
}
