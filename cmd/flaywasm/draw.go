package main

import (
	"github.com/flaybench/flaybench/internal/bind"
	"github.com/flaybench/flaybench/sim/draw"
)

// These mirror [bind.Update], and are read by protocol.ts.
type (
	changes struct {
		Removed      []int32    `json:"removed,omitempty"`
		Meshes       []drawMesh `json:"meshes,omitempty"`
		Trims        []trim     `json:"trims,omitempty"`
		Skin         span       `json:"skin"`
		MorphWeights span       `json:"morphWeights"`
		Data         span       `json:"data,omitzero"`
		Tiles        images     `json:"tiles,omitzero"`
		Table        writes     `json:"table"`
		Pool         writes     `json:"pool"`
	}
	drawMesh struct {
		ID         int         `json:"id"`
		Film       bool        `json:"film"`
		Part       int         `json:"part"`
		Shared     bind.Shared `json:"shared"`
		Moved      bool        `json:"moved"`
		Indices    span        `json:"indices"`
		Attributes []attribute `json:"attributes"`
		Joints     span        `json:"joints,omitzero"`
		Morphs     []morph     `json:"morphs"`
		Textures   images      `json:"textures,omitzero"`
	}
	attribute struct {
		Name       string `json:"name"`
		Components int    `json:"components"`
		Values     span   `json:"values"`
	}
	morph struct {
		Positions span `json:"positions"`
		Normals   span `json:"normals"`
	}
	trim struct {
		Mesh    int  `json:"mesh"`
		Indices span `json:"indices"`
	}
	images struct {
		ID  bind.Shared `json:"id"`
		All []block     `json:"all"`
	}
	writes struct {
		Width  int     `json:"width"`
		Height int     `json:"height"`
		Blocks []block `json:"blocks,omitempty"`
	}
	block struct {
		X      int  `json:"x"`
		Y      int  `json:"y"`
		Width  int  `json:"width"`
		Height int  `json:"height"`
		Pixels span `json:"pixels"`
	}
)

var update bind.Update

func drawActor(a *bind.Actor, _ struct{}) any {
	u := &update
	a.Draw(u)
	c := changes{
		Removed: u.Removed, Skin: spanOf(u.Skin), MorphWeights: spanOf(u.MorphWeights),
		Tiles: imagesOf(u.Tiles), Table: writesOf(u.Table), Pool: writesOf(u.Pool),
	}
	if u.DataChanged.Count > 0 {
		c.Data = spanOf(u.Data)
	}
	for i := range u.Meshes {
		c.Meshes = append(c.Meshes, meshOf(&u.Meshes[i]))
	}
	for _, t := range u.Trims {
		c.Trims = append(c.Trims, trim{t.Mesh, spanOf(t.Indices)})
	}
	return c
}

func meshOf(m *bind.Mesh) drawMesh {
	out := drawMesh{
		ID: m.ID, Film: m.Kind == draw.Film, Part: m.Part, Shared: m.Shared, Moved: m.Moved,
		Indices: spanOf(m.Indices), Textures: imagesOf(m.Textures),
	}
	if len(m.Joints) > 0 {
		out.Joints = spanOf(m.Joints)
	}
	for _, a := range m.Attributes {
		out.Attributes = append(out.Attributes, attribute{a.Name, a.Components, spanOf(a.Values)})
	}
	for _, offsets := range m.Morphs {
		out.Morphs = append(out.Morphs, morph{spanOf(offsets.Positions), spanOf(offsets.Normals)})
	}
	return out
}

// imagesOf leaves out the mipmaps, which WebGL makes in the same way.
func imagesOf(from bind.Images) images {
	out := images{ID: from.ID}
	for _, image := range from.All {
		out.All = append(out.All, block{Width: image.Width, Height: image.Height, Pixels: spanOf(image.Levels[0])})
	}
	return out
}

func writesOf(from draw.Writes) writes {
	out := writes{Width: from.Size.X, Height: from.Size.Y}
	for _, b := range from.Blocks {
		out.Blocks = append(out.Blocks, block{b.Rect.Min.X, b.Rect.Min.Y, b.Rect.Dx(), b.Rect.Dy(), spanOf(b.Pix)})
	}
	return out
}

func setDrawing(a *bind.Actor, options draw.Options) any {
	a.SetDrawOptions(bind.DrawOptions{Options: options, TileArray: true})
	return nil
}

func ration(r struct {
	Actors []bind.Handle
	Limit  int
}) any {
	bind.Ration(r.Actors, r.Limit)
	return nil
}
