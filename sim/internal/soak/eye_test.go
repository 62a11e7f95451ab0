package soak

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/flaybench/flaybench/internal/shade"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/vec"
)

// eye is a renderer without a GPU.
type eye struct {
	list   *draw.List
	mirror shade.Mirror
	update draw.Update
	actor  *sim.Actor
}

// follow takes in what has changed in an actor. A nil eye does nothing.
func (e *eye) follow(actor *sim.Actor) {
	if e == nil {
		return
	}
	if actor != e.actor {
		*e = eye{list: draw.NewList(actor), actor: actor}
	}
	e.list.Update(&e.update)
	e.mirror.Apply(&e.update)
}

// sample is a point that is drawn.
type sample struct {
	kind        draw.Kind
	onPiece     bool
	piece       int
	face        bool
	uv          vec.Vec2
	rest, world vec.Vec3
	shade.Surface
}

// picture counts samples, so that the order and the grouping of triangles don't matter.
type picture map[sample]int

// look shades about so many points of the body, and some of each crater.
func (e *eye) look(actor *sim.Actor, samples int) picture {
	e.follow(actor)
	seen := picture{}
	if actor.Mesh() == nil {
		e.seeSlab(seen, int(math.Sqrt(float64(samples))))
	}
	for _, m := range e.mirror.Meshes {
		e.seeMesh(seen, m, samples)
	}
	return seen
}

func (e *eye) glance(actor *sim.Actor) { e.look(actor, 100) }

// see returns a picture of an actor. It panics at a number that is not finite.
func (e *eye) see(actor *sim.Actor) picture {
	seen := e.look(actor, 2000)
	for s := range seen {
		sum := vec.Vec3{X: s.Roughness + s.Metallic + s.Flesh, Y: s.Sunk + s.Hole, Z: s.uv.X + s.uv.Y}
		if !sum.Add(s.rest).Add(s.world).Add(s.Color).Add(s.Normal).Finite() {
			panic(fmt.Sprintf("this is drawn: %+v", s))
		}
	}
	return seen
}

func (e *eye) seeSlab(seen picture, across int) {
	for i := range across * across {
		uv := vec.Vec2{X: float32(i%across) + 0.3, Y: float32(i/across) + 0.3}.Scale(1 / float32(across))
		p := shade.Point{Normal: vec.Vec3{Z: 1}, RestNormal: vec.Vec3{Z: 1}, PixelMM: 0.5, BareSkin: true}
		place := func(uv vec.Vec2) shade.Place {
			point := vec.Vec3{X: uv.X, Y: -uv.Y}.Scale(0.2)
			return shade.Place{UV: uv, World: point, Rest: point}
		}
		p.Place, p.Steps = place(uv), [2]shade.Place{place(vec.Vec2{X: 1}), place(vec.Vec2{Y: 1})}
		s := sample{uv: uv, Surface: shade.Surface{Normal: p.Normal}}
		e.mirror.Shade(&p, &s.Surface)
		seen[s]++
	}
}

func (e *eye) seeMesh(seen picture, m *draw.Mesh, bodySamples int) {
	posed := e.mirror.Skin(nil, m, e.actor.Mesh(), e.actor.Pose())
	if m.Kind != draw.Body && m.Kind != draw.Crater {
		for i, position := range posed {
			seen[sample{kind: m.Kind, uv: m.UVs[i], world: position, Surface: shade.Surface{Normal: m.Normals[i]}}]++
		}
		return
	}
	triangles := len(m.Indices) / 3
	count := triangles
	if m.Kind == draw.Body {
		count = 1 + bodySamples*triangles/e.actor.Mesh().TriangleCount()
	}
	for i := range count {
		triangle, shares := i, [3]float32{0.3, 0.3, 0.4}
		if m.Kind == draw.Body {
			triangle, shares = i*triangles/count, scatteredShares(i)
		}
		if m.Kind == draw.Body && e.hides(int(m.Triangles[triangle])) {
			continue
		}
		p := shade.Point{PixelMM: 0.5}
		p.Locate(m, triangle, shares, posed)
		// Craters have many small triangles. The choice among them must not depend on their order.
		if m.Kind == draw.Crater && math.Float32bits(p.Rest.X+p.Rest.Y)%5 != 0 && p.World.Finite() {
			continue
		}
		p.Normal = p.RestNormal
		s := sample{kind: m.Kind, onPiece: m.OnPiece, piece: m.Piece, face: m.Face, uv: p.UV, rest: p.Rest.Add(p.Sink), world: p.World}
		s.Color, s.Normal = vec.Vec3{X: 1, Y: 1, Z: 1}, p.Normal
		e.mirror.Shade(&p, &s.Surface)
		seen[s]++
	}
}

func scatteredShares(i int) [3]float32 {
	u, v := float32(math.Mod(float64(i)*0.7549+0.3, 1)), float32(math.Mod(float64(i)*0.5698+0.3, 1))
	if u+v > 1 {
		u, v = 1-u, 1-v
	}
	return [3]float32{1 - u - v, u, v}
}

func (e *eye) hides(triangle int) bool {
	spans := e.mirror.Hidden
	next, found := slices.BinarySearchFunc(spans, triangle, func(span draw.Span, triangle int) int { return span.First - triangle })
	return found || next > 0 && triangle < spans[next-1].First+spans[next-1].Count
}

// compare describes one difference, if there is any.
func (p picture) compare(want picture) error {
	var extra, missing []sample
	for s, count := range p {
		if want[s] < count {
			extra = append(extra, s)
		}
	}
	for s, count := range want {
		if p[s] < count {
			missing = append(missing, s)
		}
	}
	if len(extra)+len(missing) == 0 {
		return nil
	}
	first := func(samples []sample) string {
		if len(samples) == 0 {
			return "none"
		}
		return fmt.Sprintf("%+v", slices.MinFunc(samples, func(a, b sample) int {
			return cmp.Or(cmp.Compare(a.world.X, b.world.X), cmp.Compare(a.uv.X, b.uv.X), cmp.Compare(a.uv.Y, b.uv.Y))
		}))
	}
	return fmt.Errorf("of %d points, %d are extra and %d missing:\n%s\n%s", len(want), len(extra), len(missing), first(extra), first(missing))
}
