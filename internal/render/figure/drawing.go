package figure

import (
	"slices"

	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/internal/shade"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/vec"
)

// Drawing is an actor's draw list, which is all that the figures know of its wounds.
type Drawing struct {
	shade.Mirror
	// Revision changes whenever a mesh does.
	Revision uint64
	actor    *sim.Actor
	list     *draw.List
	update   draw.Update
}

// Follow takes up an actor as it is now.
func (d *Drawing) Follow(actor *sim.Actor, options draw.Options) {
	if actor != d.actor {
		d.actor, d.list, d.Mirror = actor, draw.NewList(actor), shade.Mirror{}
		d.Revision++
	}
	d.list.Options = options
	d.list.Update(&d.update)
	moved := !slices.Equal(d.Pieces, d.update.Pieces)
	d.Apply(&d.update)
	if len(d.update.Meshes)+len(d.update.Removed) > 0 || d.update.HiddenChanged || moved {
		d.Revision++
	}
}

// shade lays the wounds over a material, and reports whether flesh shows through a garment.
func (d *Drawing) shade(p *shade.Point, m *studio.Material) (bared bool) {
	s := shade.Surface{
		Color:     vec.Vec3{X: m.Albedo.R, Y: m.Albedo.G, Z: m.Albedo.B},
		Roughness: m.Roughness, Metallic: m.Metal, Normal: m.Normal,
	}
	d.Shade(p, &s)
	takeSurface(m, &s)
	return s.Bared
}

func takeSurface(m *studio.Material, s *shade.Surface) {
	m.Albedo = studio.RGB{R: s.Color.X, G: s.Color.Y, B: s.Color.Z}
	m.Roughness, m.Metal, m.Normal, m.Sunk = s.Roughness, s.Metallic, s.Normal, s.Sunk
	left := 1 - s.Flesh
	m.Scatter, m.Glow, m.Occluded = 1-(1-m.Scatter)*left, m.Glow.Scale(left), m.Occluded*left
	if s.Wounded {
		m.Label = woundLabels[s.Layer]
	}
}
