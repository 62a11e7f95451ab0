package draw

import (
	"encoding/binary"
	"image"
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/internal/shade/layout"
	"github.com/flaybench/flaybench/sim/mesh"
)

// pageTexels is a page of each plane, with its border.
type pageTexels struct {
	depths  [layout.Framed][layout.Framed]uint16
	rims    [layout.Framed][layout.Framed]uint8
	blood   [layout.Framed][layout.Framed]paged.Film
	bruises [layout.Framed][layout.Framed]uint8
	baked   [layout.Framed][layout.Framed]paged.Baked
	traces  [layout.Framed][layout.Framed]paged.Trace
}

// marked reports whether anything shows on a page. Stains and rims fade out
// well before their last texel, so a page that only borders on one seldom counts.
func (t *pageTexels) marked(marks *paged.Marks, page int) bool {
	const faintBlood, faintMark = 7, 3
	nearRim := uint8(paged.OnRim / 3)
	return anyFrom(&t.blood, &marks.Blood, page, paged.NewFilm(faintBlood, 0)) || t.flowed(marks, page) ||
		anyFrom(&t.rims, &marks.Rims, page, nearRim) ||
		anyFrom(&t.bruises, &marks.Bruises, page, faintMark) ||
		anyFrom(&t.baked, &marks.Baked, page, faintMark)
}

// anyFrom reports whether a page, or the inner half of its border, has a value of at least some level.
func anyFrom[T paged.Value](room *[layout.Framed][layout.Framed]T, plane *paged.Plane[T], page int, level T) bool {
	if !readPage(room, plane, page) {
		return false
	}
	for y := 1; y < layout.Framed-1; y++ {
		if slices.Max(room[y][1:layout.Framed-1]) >= level {
			return true
		}
	}
	return false
}

// readPage copies a page with its border, and reports whether that may hold
// anything. Past the canvas's edge, the last texel repeats.
func readPage[T paged.Value](into *[layout.Framed][layout.Framed]T, plane *paged.Plane[T], page int) bool {
	if !plane.HasNear(page) {
		*into = [layout.Framed][layout.Framed]T{}
		return false
	}
	corner := plane.Rect(page).Min
	left := corner.X - paged.Border
	first, end := max(-left, 0), min(plane.Texels-left, layout.Framed)
	for y := range into {
		row := into[y][:]
		plane.Read(left+first, min(max(corner.Y-paged.Border+y, 0), plane.Texels-1), row[first:end])
		for x := range first {
			row[x] = row[first]
		}
		for x := end; x < layout.Framed; x++ {
			row[x] = row[end-1]
		}
	}
	return true
}

// pack writes a page as the pool holds it.
func (t *pageTexels) pack(pix []byte, l *List, page int) {
	marks, clock := l.view.Marks, &l.pages.clock
	readPage(&t.rims, &marks.Rims, page)
	nearWounds := t.nearWounds()
	readPage(&t.depths, &marks.Depths, page)
	readPage(&t.blood, &marks.Blood, page)
	t.addFlow(marks.Flow, page)
	readPage(&t.bruises, &marks.Bruises, page)
	readPage(&t.baked, &marks.Baked, page)

	corner := marks.Depths.Rect(page).Min
	tick, stamp := 0, clock.stamp(0)
	outfit := l.outfit.Scan()
	for y := range layout.Framed {
		row := pix[4*layout.SlotWidth*y:][:4*layout.SlotWidth]
		for x := range layout.Framed {
			depth, film := uint32(t.depths[y][x]), t.blood[y][x]
			if film != 0 && film.Tick() != tick {
				tick, stamp = film.Tick(), clock.stamp(film.Tick())
			}
			gore, bakedBruise := t.baked[y][x].Weights()
			texel := nearestTexel(corner.X-paged.Border+x, corner.Y-paged.Border+y, marks.Depths.Texels)
			stuff := outfit.Texel(texel)
			bruise, zone := t.bruises[y][x], uint8(layout.HoleZone)
			if stuff.Kind == mesh.Flesh {
				bruise = max(bruise, uint8(float32(bakedBruise)*layout.MaskBruise))
			}
			if !stuff.Hollow && (image.Pt(x, y).In(nearWounds) || stuff.Kind != mesh.Flesh) {
				zone = l.zoneAt(texel)
			}
			gore = gore&^layout.KindBits | uint8(stuff.Kind)
			wound := depth>>8 | depth&0xff<<8 | uint32(t.rims[y][x])<<16 | uint32(film.Thickness())<<24
			binary.LittleEndian.PutUint32(row[4*x:], wound)
			binary.LittleEndian.PutUint32(row[4*(layout.Framed+x):], uint32(stamp)|uint32(bruise)<<8|uint32(gore)<<16|uint32(zone)<<24)
		}
	}
}

// nearWounds bounds the texels of the page whose zone the shader may ask for.
func (t *pageTexels) nearWounds() image.Rectangle {
	const jitterTexels = 3
	r := image.Rectangle{Min: image.Pt(2*layout.Framed, 2*layout.Framed), Max: image.Pt(-layout.Framed, -layout.Framed)}
	for y := range t.rims {
		for x, rim := range &t.rims[y] {
			if rim > 0 {
				r = image.Rectangle{Min: image.Pt(min(r.Min.X, x), min(r.Min.Y, y)), Max: image.Pt(max(r.Max.X, x+1), y+1)}
			}
		}
	}
	if r.Empty() {
		return image.Rectangle{}
	}
	return r.Inset(-jitterTexels)
}

func nearestTexel(x, y, size int) int { return min(max(y, 0), size-1)*size + min(max(x, 0), size-1) }

func (l *List) zoneAt(texel int) uint8 {
	if l.body == nil {
		return l.zones.ofJoint[0]
	}
	atlas := l.body.atlas
	if triangle := atlas.Triangle(texel); triangle >= 0 && l.parts[l.body.partOf[triangle]] == asHoles {
		return layout.HoleZone
	}
	if shaft := l.view.Marks.Shafts.At(texel); shaft != 0 {
		return l.zones.ofStack[atlas.Joint(texel)][shaft.Zone()]
	}
	return l.zones.ofJoint[atlas.Joint(texel)]
}
