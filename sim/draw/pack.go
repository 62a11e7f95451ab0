package draw

import (
	"encoding/binary"
	"image"
	"math/bits"
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/internal/shade/layout"
	"github.com/flaybench/flaybench/sim/mesh"
)

// pageTexels is a page of each plane, with its border.
type pageTexels struct {
	depths  paged.Frame[uint16]
	rims    paged.Frame[uint8]
	blood   paged.Frame[paged.Film]
	bruises paged.Frame[uint8]
	baked   paged.Frame[paged.Baked]
	traces  paged.Frame[paged.Trace]
	// kinds and zones are as the pool holds them.
	kinds, zones paged.Frame[uint8]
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
func anyFrom[T paged.Value](room *paged.Frame[T], plane *paged.Plane[T], page int, level T) bool {
	if !plane.ReadFrame(room, page) {
		return false
	}
	for y := 1; y < layout.Framed-1; y++ {
		for _, value := range room[y][1 : layout.Framed-1] {
			if value >= level {
				return true
			}
		}
	}
	return false
}

// pack writes a page as the pool holds it.
func (t *pageTexels) pack(pix []byte, l *List, page int) {
	marks := l.view.Marks
	var nearWounds image.Rectangle
	if marks.Rims.ReadFrame(&t.rims, page) {
		nearWounds = t.nearWounds()
	}
	marks.Depths.ReadFrame(&t.depths, page)
	marks.Blood.ReadFrame(&t.blood, page)
	t.addFlow(marks.Flow, page)
	marks.Bruises.ReadFrame(&t.bruises, page)
	marks.Baked.ReadFrame(&t.baked, page)
	t.findStuff(l, page, nearWounds)

	clock := &l.pages.clock
	tick, stamp := 0, clock.stamp(0)
	for y := range layout.Framed {
		row := (*[4 * layout.SlotWidth]byte)(pix[4*layout.SlotWidth*y:])
		for x, film := range &t.blood[y] {
			if film.Tick() != tick && film != 0 {
				tick, stamp = film.Tick(), clock.stamp(film.Tick())
			}
			gore, bakedBruise := t.baked[y][x].Weights()
			bruise, kind := t.bruises[y][x], t.kinds[y][x]
			if bakedBruise > 0 && mesh.Kind(kind) == mesh.Flesh {
				bruise = max(bruise, uint8(float32(bakedBruise)*layout.MaskBruise))
			}
			wound := uint32(bits.ReverseBytes16(t.depths[y][x])) | uint32(t.rims[y][x])<<16 | uint32(film.Thickness())<<24
			others := uint32(stamp) | uint32(bruise)<<8 | uint32(gore&^layout.KindBits|kind)<<16 | uint32(t.zones[y][x])<<24
			binary.LittleEndian.PutUint32(row[4*x:], wound)
			binary.LittleEndian.PutUint32(row[4*(layout.Framed+x):], others)
		}
	}
}

// findStuff fills in the kinds and the zones.
func (t *pageTexels) findStuff(l *List, page int, nearWounds image.Rectangle) {
	grid, outfit := &l.view.Marks.Depths.Grid, l.outfit.Scan()
	corner := grid.Rect(page).Min
	var rows, columns [layout.Framed]int
	for i := range layout.Framed {
		rows[i] = min(max(corner.Y-paged.Border+i, 0), grid.Texels-1) * grid.Texels
		columns[i] = min(max(corner.X-paged.Border+i, 0), grid.Texels-1)
	}
	anyHoles := slices.Contains(l.parts, asHoles)
	for y, row := range &rows {
		for x, column := range &columns {
			texel, zone := row+column, uint8(layout.HoleZone)
			material := outfit.Texel(texel)
			asked := !material.Hollow && (material.Kind != mesh.Flesh || image.Pt(x, y).In(nearWounds))
			switch {
			case !asked, anyHoles && l.drawnAsHoles(texel):
			case l.body == nil:
				zone = l.zones.ofJoint[0]
			case t.depths[y][x] > 0:
				zone = l.zoneOfWound(texel)
			default:
				zone = l.zones.ofJoint[l.body.atlas.Joint(texel)]
			}
			t.kinds[y][x], t.zones[y][x] = uint8(material.Kind), zone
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

func (l *List) drawnAsHoles(texel int) bool {
	triangle := l.body.atlas.Triangle(texel)
	return triangle >= 0 && l.parts[l.body.partOf[triangle]] == asHoles
}

func (l *List) zoneOfWound(texel int) uint8 {
	joint := l.body.atlas.Joint(texel)
	if shaft := l.view.Marks.Shafts.At(texel); shaft != 0 {
		return l.zones.ofStack[joint][shaft.Zone()]
	}
	return l.zones.ofJoint[joint]
}
