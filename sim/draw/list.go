package draw

import (
	"slices"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/kernel/anatomy"
	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/internal/kernel/parallel"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/internal/garment"
	"github.com/flaybench/flaybench/sim/mesh"
)

// Tier is how much of an actor's wounds is drawn.
type Tier uint8

const (
	// TierMasks draws the live sphere masks, and needs no pages.
	TierMasks Tier = iota
	// TierSurface shades the wounds on the intact mesh.
	TierSurface
	// TierCarved also sinks their craters.
	TierCarved
)

// Options say how much to spend on a [List]. A game may change them at any time.
type Options struct {
	Tier Tier
	// GutTriangles is about how many the guts have in all, and GutTextureWidth the
	// width of their textures. With 0 they are 3000 and 256.
	GutTriangles, GutTextureWidth int
	// NoBlood leaves out the meshes of drops, stains and pools.
	NoBlood bool
}

// List follows an actor for one renderer. It changes nothing of the actor, but
// reads it: use the two from one goroutine at a time.
type List struct {
	Options
	actor *sim.Actor
	// preset, tier and parts are what was last drawn.
	preset  *presets.Preset
	tier    Tier
	parts   []partStyle
	kinds   []mesh.Kind
	holes   []bool
	outfit  *garment.Outfit  // nil unless garments are layered
	anatomy *anatomy.Anatomy // nil unless it is fitted

	view    paged.View
	body    *body // nil for a slab
	zones   zones
	data    data
	tiles   *Tiles
	pages   pages
	craters craters
	severed severed
	guts    guts
	blood   shedBlood

	// waited counts the frames for which [Ration] has held changes back.
	waited int
	held   bool
}

// partStyle is how one part of the model is drawn.
type partStyle uint8

const (
	asFlesh partStyle = iota
	asHoles
	notDrawn
)

// The IDs of meshes: the guts, then blood, then a body's parts, then its craters.
const (
	tubesID = iota
	sheetsID
	firstBloodID
	firstPartID = firstBloodID + bloodMeshes
)

// NewList returns a list at the tier [TierCarved]. The first for a model, and the
// first for a look, work out what later ones share. That takes a while and is safe
// on any goroutine, so make one at load time.
func NewList(actor *sim.Actor) *List {
	l := &List{Options: Options{Tier: TierCarved}, actor: actor, anatomy: actor.Internal(bridge.Key{}).Anatomy()}
	if actor.Mesh() != nil {
		l.body = bodyOf(actor.Mesh(), actor.Atlas())
		l.holes = make([]bool, len(actor.Mesh().Parts()))
	}
	if actor.Atlas() != nil {
		l.outfit = actor.Canvas().Internal(bridge.Key{}).Outfit()
		l.body.hullFor(actor.Preset())
	}
	l.zones = newZones(actor, l.anatomy)
	if actor.Preset().Flay.PerPixel {
		tilesFor(actor.Preset())
	}
	return l
}

// SetHoles makes the wounds of one part's flesh into holes, as in a wing or
// an ear. A part that doesn't exist is ignored.
func (l *List) SetHoles(part int, holes bool) {
	if part >= 0 && part < len(l.holes) {
		l.holes[part] = holes
	}
}

// Update fills u with all that has changed since the last call.
func (l *List) Update(u *Update) {
	u.reset()
	first, held := l.preset == nil, l.held
	l.held = false
	if canvas := l.actor.Canvas(); canvas != nil {
		canvas.Internal(bridge.Key{}).Show(&l.view)
	}
	if first && l.body != nil {
		u.Meshes = append(u.Meshes, l.body.meshes...)
	}
	if l.restyleParts() || l.Tier != l.tier {
		l.tier = l.Tier
		l.pages.forget(l.tier == TierMasks)
		l.craters.forget(u)
		l.severed.edition++
	}
	pieces := l.actor.Internal(bridge.Key{}).Severed().Pieces()
	if l.severed.follow(u, l, pieces) {
		held = false
	}
	if preset := l.actor.Preset(); preset != l.preset {
		l.preset = preset
		l.restyle(u)
	}
	u.settings = &l.preset.Flay
	if !l.preset.Flay.PerPixel && l.tier > TierMasks {
		u.canvas = l.actor.Canvas()
	}
	if !held {
		l.waited = 0
		l.updateWounds(u, first)
	}
	l.severed.update(u, l, pieces)
	l.setFaceRows(pieces)
	l.pages.describe(u)
	l.listHidden(u)
	l.guts.update(u, l.actor.Guts(), l.Options, l.preset.Flay.HueDegrees)
	l.blood.update(u, l)
	l.updateData(u)
}

// restyleParts reports whether any part is drawn otherwise than before.
func (l *List) restyleParts() (changed bool) {
	if l.parts == nil {
		l.parts, l.kinds, changed = make([]partStyle, len(l.holes)), make([]mesh.Kind, len(l.holes)), true
	}
	for part, old := range l.parts {
		switch {
		case l.actor.PartKind(part) == mesh.Hidden:
			l.parts[part] = notDrawn
		case l.holes[part]:
			l.parts[part] = asHoles
		default:
			l.parts[part] = asFlesh
		}
		changed = changed || l.parts[part] != old || l.kinds[part] != l.actor.PartKind(part)
		l.kinds[part] = l.actor.PartKind(part)
	}
	return changed
}

func (l *List) restyle(u *Update) {
	if l.preset.Flay.PerPixel {
		if tiles := tilesFor(l.preset); tiles != l.tiles {
			l.tiles, u.Tiles = tiles, tiles
		}
	}
	floorsRow := 0
	if l.anatomy != nil {
		floorsRow = l.view.Changes.Columns
	}
	l.data.setStyle(l.preset, l.tiles, floorsRow)
	l.data.setZones(&l.zones)
}

func (l *List) updateWounds(u *Update, first bool) {
	if l.view.Marks == nil || l.tier == TierMasks {
		return
	}
	paints, carves := l.preset.Flay.PerPixel, l.tier == TierCarved && l.body != nil
	if first && paints && carves && l.view.Changes.Latest > 0 {
		// All is new, as after a load. The two fill in different parts of the update.
		parallel.Together(func() { l.pages.update(u, l, true) }, func() { l.craters.update(u, l) })
		return
	}
	if paints {
		l.pages.update(u, l, false)
	}
	if carves {
		l.craters.update(u, l)
	}
}

// listHidden lists the triangles of hidden parts, and those that craters replace.
func (l *List) listHidden(u *Update) {
	if !l.craters.changed || l.body == nil {
		return
	}
	l.craters.changed, u.HiddenChanged = false, true
	for index, part := range l.body.model.Parts() {
		if l.parts[index] == notDrawn {
			u.Hidden = append(u.Hidden, Span{part.FirstTriangle, part.Triangles})
		}
	}
	for _, c := range l.craters.all {
		u.Hidden = append(u.Hidden, c.triangles...)
	}
	slices.SortFunc(u.Hidden, func(a, b Span) int { return a.First - b.First })
	u.Hidden = l.severed.hide(u.Hidden)
}
