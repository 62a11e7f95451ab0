package bind

import (
	"slices"

	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/vec"
)

// DrawOptions say how an actor is drawn.
type DrawOptions struct {
	draw.Options
	// TileArray gives all tiles one size, to be the layers of a texture array.
	TileArray bool
}

// drawing is an actor's draw list, and what the engine has been told of it.
type drawing struct {
	DrawOptions
	list  *draw.List
	holes map[int]bool
	// live has the IDs of the engine's meshes, which are all stale after a change of list.
	live  []int
	stale bool

	bodies []*draw.Mesh
	hidden []draw.Span
	glides []*glide
	pieces pieceGlide
	tiles  *draw.Tiles
	// sentTiles, tick and jumps are as of the last update.
	sentTiles   Shared
	tick, jumps int
}

// drawn returns the actor's drawing, which the first call makes.
func (a *Actor) drawn() *drawing {
	if a.drawing == nil {
		a.showPerPixel()
		a.drawing = &drawing{DrawOptions: DrawOptions{Options: draw.Options{Tier: draw.TierCarved}}}
		a.drawing.follow(a.Actor)
	}
	return a.drawing
}

func (d *drawing) follow(actor *sim.Actor) {
	d.list, d.stale = draw.NewList(actor), true
	d.list.Options = d.Options
	for part, holes := range d.holes {
		d.list.SetHoles(part, holes)
	}
}

// SetDrawOptions may be called at any time. Without it the tier is [draw.TierCarved].
func (a *Actor) SetDrawOptions(options DrawOptions) {
	InRange("tier", int(options.Tier), int(draw.TierMasks), int(draw.TierCarved))
	InRange("gut_triangles", options.GutTriangles, 0, 1<<20)
	if options.GutTextureWidth != 0 {
		InRange("gut_texture_width", options.GutTextureWidth, 8, 2048)
	}
	d := a.drawn()
	d.DrawOptions, d.list.Options = options, options.Options
}

// SetHoles makes the wounds of a part into holes.
func (a *Actor) SetHoles(part int, holes bool) {
	InRange("part", part, 0, len(a.Character().Mesh.Parts())-1)
	d := a.drawn()
	if d.holes == nil {
		d.holes = map[int]bool{}
	}
	d.holes[part] = holes
	d.list.SetHoles(part, holes)
}

// Cost returns the memory that the actor took when it was last drawn.
func (a *Actor) Cost() draw.Cost { return a.drawn().list.Cost() }

// Ration is [draw.Ration] for the actors' lists.
func Ration(handles []Handle, limit int) {
	InRange("limit", limit, 0, 1<<30)
	withGroup(handles, func(g *group) {
		for _, a := range g.borrowed {
			g.lists = append(g.lists, a.drawn().list)
		}
		draw.Ration(g.lists, limit)
	})
}

// Update is what has changed of an actor, to be applied in the order of its fields. One serves
// any number of actors in turn. All that it holds lasts until it or the actor is next drawn.
type Update struct {
	// Removed lists the IDs of meshes to drop.
	Removed []int32
	// Meshes are new, or take the place of the one with their ID.
	Meshes []Mesh
	// Trims has new indices for meshes of the body.
	Trims []Trim
	// Hidden is all the model's triangles that the trims leave out, now or earlier.
	Hidden        []draw.Span
	HiddenChanged bool
	// Skin takes a skinned vertex to world space, for each of the model's binds and then each severed piece.
	Skin []vec.Affine
	// MorphWeights are those of the pose.
	MorphWeights []float32

	Data        [][4]float32
	DataChanged draw.Span
	// Tiles is empty unless it has changed.
	Tiles       Images
	Table, Pool draw.Writes

	list    draw.Update
	room    arena
	indices []uint32
}

// Trim is the triangles of a body's mesh that are left to draw.
type Trim struct {
	Mesh    int
	Indices []uint32
}

// Draw fills u with all that has changed since the last call. The first gives the actor the per-pixel look.
func (a *Actor) Draw(u *Update) {
	d := a.drawn()
	d.list.Update(&u.list)
	dropEmptyMeshes(&u.list)
	u.room = u.room[:0]
	u.Data, u.DataChanged, u.Table, u.Pool = u.list.Data, u.list.DataChanged, u.list.Table, u.list.Pool
	d.listRemoved(u)
	a.listMeshes(u)
	d.listTrims(u)
	d.listTiles(u)
	a.listPose(u)
}

// dropEmptyMeshes removes them instead, as some engines refuse a mesh without triangles.
func dropEmptyMeshes(u *draw.Update) {
	u.Meshes = slices.DeleteFunc(u.Meshes, func(m *draw.Mesh) bool {
		if len(m.Indices) == 0 {
			u.Removed = append(u.Removed, m.ID)
		}
		return len(m.Indices) == 0
	})
}

func (d *drawing) listRemoved(u *Update) {
	gone := func(id int) bool { return d.stale || slices.Contains(u.list.Removed, id) }
	u.Removed = u.Removed[:0]
	for _, id := range d.live {
		if gone(id) {
			u.Removed = append(u.Removed, int32(id))
		}
	}
	if d.stale {
		d.bodies, d.hidden = emptied(d.bodies), d.hidden[:0]
	}
	d.live = slices.DeleteFunc(d.live, gone)
	d.glides = slices.DeleteFunc(d.glides, func(g *glide) bool { return gone(g.latest.ID) })
	d.stale = false
}

func (a *Actor) listMeshes(u *Update) {
	d, earlierTick := a.drawing, a.drawing.tick
	if d.jumps != a.clock.jumps {
		earlierTick = a.Tick()
	}
	d.tick, d.jumps = a.Tick(), a.clock.jumps
	d.pieces.take(u.list.Pieces, earlierTick, a.Tick())
	u.Meshes = u.Meshes[:0]
	for _, changed := range u.list.Meshes {
		if !slices.Contains(d.live, changed.ID) {
			d.live = append(d.live, changed.ID)
		}
		if changed.Kind == draw.Body {
			d.bodies = append(d.bodies, changed)
		}
		m := u.addMesh()
		m.fill(changed, a.model, &u.room)
		if len(m.Joints) == 0 {
			d.glideOf(m.ID).take(m, earlierTick, a.Tick())
			u.Meshes = u.Meshes[:len(u.Meshes)-1]
		}
	}
	for _, g := range d.glides {
		if !g.settled {
			g.show(u.addMesh(), a.now(), &u.room)
		}
	}
}

// addMesh lists a mesh that keeps the memory of an earlier one.
func (u *Update) addMesh() *Mesh {
	u.Meshes = slices.Grow(u.Meshes, 1)[:len(u.Meshes)+1]
	return &u.Meshes[len(u.Meshes)-1]
}

func (d *drawing) glideOf(id int) *glide {
	at := slices.IndexFunc(d.glides, func(g *glide) bool { return g.latest.ID == id })
	if at < 0 {
		at, d.glides = len(d.glides), append(d.glides, new(glide))
	}
	return d.glides[at]
}

func (d *drawing) listTiles(u *Update) {
	if u.list.Tiles != nil {
		d.tiles = u.list.Tiles
	}
	u.Tiles = Images{}
	if tiles := tilesOf(d.tiles, d.TileArray); tiles.ID != d.sentTiles {
		u.Tiles, d.sentTiles = tiles, tiles.ID
	}
}

func (a *Actor) listPose(u *Update) {
	pose := a.shownPose()
	u.Skin, u.MorphWeights = u.Skin[:0], append(u.MorphWeights[:0], pose.MorphWeights...)
	if a.model == nil {
		return
	}
	for _, bind := range a.Mesh().Geometry().Binds {
		u.Skin = append(u.Skin, pose.Joints[bind.Joint].Mul(bind.InverseBind))
	}
	u.Skin = a.drawing.pieces.appendAt(u.Skin, a.now())
}
