package main

// #include "bridge.h"
import "C"

import (
	"slices"
	"sync"

	"github.com/flaybench/flaybench/internal/bind"
	"github.com/flaybench/flaybench/sim/draw"
)

// update lends a [bind.Update] to C. Vertices and pixels are pinned where they
// lie; only the small structs that list them are made here.
type update struct {
	bind.Update
	inUse sync.Mutex
	loan  loan

	trims      []C.flay_trim
	spans      []C.flay_span
	blocks     []C.flay_block
	images     []C.flay_image
	levels     []*C.uint8_t
	attributes []C.flay_attribute
	morphs     []C.flay_morph
}

func borrowUpdate(handle C.flay_update) *update {
	u := bind.Find[update](bind.Handle(handle), "update")
	if !u.inUse.TryLock() {
		bind.Fail(bind.Busy, "the update %d is in use by another thread", handle)
	}
	return u
}

func (u *update) Close() error {
	u.inUse.Lock()
	defer u.inUse.Unlock()
	return u.loan.Close()
}

func (u *update) takeBack() {
	u.loan.Unpin()
	u.trims, u.spans, u.blocks, u.images = u.trims[:0], u.spans[:0], u.blocks[:0], u.images[:0]
	u.levels, u.attributes, u.morphs = u.levels[:0], u.attributes[:0], u.morphs[:0]
}

// lendEach converts items into the end of room, and lends those.
func lendEach[From, To any](l *loan, room *[]To, items []From, convert func(From) To) (*To, C.size_t) {
	start := len(*room)
	*room = slices.Grow(*room, len(items))
	for _, item := range items {
		*room = append(*room, convert(item))
	}
	return lend(l, (*room)[start:])
}

func spanFor(span draw.Span) C.flay_span {
	return C.flay_span{first: C.int32_t(span.First), count: C.int32_t(span.Count)}
}

func (u *update) changes() C.flay_changes {
	l := &u.loan
	c := C.flay_changes{
		removed: lendAs[C.int32_t](l, u.Removed), removed_count: C.size_t(len(u.Removed)),
		mesh_count: C.size_t(len(u.Meshes)), hidden_changed: C.bool(u.HiddenChanged),
		skin: lendAs[C.flay_transform](l, u.Skin), skin_count: C.size_t(len(u.Skin)),
		morph_weights: lendAs[C.float](l, u.MorphWeights), morph_count: C.size_t(len(u.MorphWeights)),
		data: lendAs[C.float](l, u.Data), row_count: C.size_t(len(u.Data)), changed_rows: spanFor(u.DataChanged),
		tiles: u.lendImages(u.Tiles), table: u.lendWrites(u.Table), pool: u.lendWrites(u.Pool),
	}
	c.trims, c.trim_count = lendEach(l, &u.trims, u.Trims, func(t bind.Trim) C.flay_trim {
		return C.flay_trim{mesh: C.int32_t(t.Mesh), indices: lendAs[C.uint32_t](l, t.Indices), index_count: C.size_t(len(t.Indices))}
	})
	if u.HiddenChanged {
		c.hidden, c.hidden_count = lendEach(l, &u.spans, u.Hidden, spanFor)
	}
	return c
}

func (u *update) lendWrites(writes draw.Writes) C.flay_writes {
	c := C.flay_writes{width: C.int32_t(writes.Size.X), height: C.int32_t(writes.Size.Y)}
	c.blocks, c.block_count = lendEach(&u.loan, &u.blocks, writes.Blocks, func(b draw.Block) C.flay_block {
		return C.flay_block{rect: rectFor(b.Rect), pixels: lendAs[C.uint8_t](&u.loan, b.Pix)}
	})
	return c
}

func (u *update) lendImages(images bind.Images) C.flay_images {
	c := C.flay_images{id: C.uint32_t(images.ID)}
	c.images, c.count = lendEach(&u.loan, &u.images, images.All, func(image bind.Image) C.flay_image {
		levels, count := lendEach(&u.loan, &u.levels, image.Levels, func(pix []byte) *C.uint8_t { return lendAs[C.uint8_t](&u.loan, pix) })
		return C.flay_image{width: C.int32_t(image.Width), height: C.int32_t(image.Height), levels: levels, level_count: count}
	})
	return c
}

func (u *update) mesh(m *bind.Mesh) C.flay_draw_mesh {
	l := &u.loan
	c := C.flay_draw_mesh{
		id: C.int32_t(m.ID), kind: C.int32_t(m.Kind), part: C.int32_t(m.Part), shared: C.uint32_t(m.Shared), moved: C.bool(m.Moved),
		piece: C.int32_t(m.Piece), vertex_count: C.size_t(m.Vertices),
		indices: lendAs[C.uint32_t](l, m.Indices), index_count: C.size_t(len(m.Indices)),
		joints: lendAs[C.uint16_t](l, m.Joints), sources: lendAs[C.flay_source](l, m.Sources), textures: u.lendImages(m.Textures),
	}
	c.attributes, c.attribute_count = lendEach(l, &u.attributes, m.Attributes, func(a bind.Attribute) C.flay_attribute {
		return C.flay_attribute{name: lasting(a.Name), components: C.int32_t(a.Components), values: lendAs[C.float](l, a.Values)}
	})
	c.morphs, c.morph_count = lendEach(l, &u.morphs, m.Morphs, func(morph bind.Morph) C.flay_morph {
		return C.flay_morph{positions: lendAs[C.flay_vec3](l, morph.Positions), normals: lendAs[C.flay_vec3](l, morph.Normals)}
	})
	return c
}
