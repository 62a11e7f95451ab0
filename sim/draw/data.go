package draw

import (
	"math"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/flaybench/flaybench/internal/kernel/anatomy"
	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/internal/shade/layout"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/masks"
)

const rowBytes = 16

// data is the shader's uniforms, and which of them have changed.
type data struct {
	rows       [][4]float32
	first, end int
	buffer     *masks.Buffer
	handle     masks.Handle
}

func (d *data) set(row int, value [4]float32) {
	if row >= len(d.rows) {
		d.rows = append(d.rows, make([][4]float32, row+1-len(d.rows))...)
		d.first, d.end = 0, len(d.rows)
	}
	if d.rows[row] == value {
		return
	}
	d.rows[row] = value
	if d.first == d.end {
		d.first, d.end = row, row
	}
	d.first, d.end = min(d.first, row), max(d.end, row+1)
}

func (d *data) setStyle(preset *presets.Preset, tiles *Tiles, floorsRow int) {
	s := &preset.Flay
	color := func(row int, color [3]float32, last float32) {
		color = turnHue(color, s.HueDegrees)
		d.set(row, [4]float32{color[0], color[1], color[2], last})
	}
	bloodiness := s.Blood
	if bloodiness == 0 && preset.Blood.Flow {
		bloodiness = -1
	}
	d.set(layout.RowDials, [4]float32{bloodiness, s.Cavity, s.Relief, s.Flatness})
	color(layout.RowSkin, s.SkinColor, s.SkinRoughness)
	color(layout.RowFreshBlood, turnHue(s.BloodColor, preset.Blood.HueDegrees), s.SkinDetail)
	color(layout.RowDriedBlood, turnHue(s.DriedBloodColor, preset.Blood.HueDegrees), flag(hasImages(preset.Textures.Blood)))
	color(layout.RowBruise, s.BruiseColor, 0)
	color(layout.RowInk, s.InkColor, s.InkMM)
	for layer, tint := range s.Tints {
		color(layout.RowTints+layer, tint, 0)
	}
	organs := &preset.Anatomy
	for organ, tint := range [anatomy.OrganCount][3]float32{
		anatomy.Lung: organs.LungColor, anatomy.Liver: organs.LiverColor,
		anatomy.Bowel: preset.Viscera.Look.Color, anatomy.Brain: organs.BrainColor,
	} {
		color(layout.RowOrgans+organ, tint, float32(floorsRow))
	}
	if tiles == nil {
		return
	}
	for index, tile := range *tiles {
		d.set(layout.RowTiles+index, [4]float32{1 / tileWidthMM(preset, index), float32(tile.Size), flag(tile.colored)})
	}
}

func (d *data) setZones(z *zones) {
	for index, zone := range z.all {
		d.set(layout.RowZones+2*index, zone.ends())
		d.set(layout.RowZones+2*index+1, [4]float32{zone.fibre.X, zone.fibre.Y, zone.fibre.Z})
	}
}

func (d *data) setMasks(target *masks.Target) {
	if target == nil || len(target.Masks()) == 0 && d.rows[0][0] == 0 {
		return
	}
	// One slot of the greatest size always exists, and holds any target.
	if d.buffer == nil {
		d.buffer, _ = masks.NewBuffer(1, masks.MaxPerTarget)
		d.handle, _ = d.buffer.Acquire()
	}
	_ = d.buffer.Write(d.handle, target)
	floats := d.buffer.Floats()
	for row := range 1 + 2*len(target.Masks()) {
		d.set(row, [4]float32(floats[4*row:]))
	}
}

func (l *List) updateData(u *Update) {
	d := &l.data
	d.setMasks(l.actor.Masks())
	clock := l.pages.clock.now(l.actor.Tick())
	d.set(layout.RowFrame, [4]float32{clock, float32(l.pages.columns), flag(l.tier == TierCarved), flag(l.pages.columns > 0)})

	const offsetsMM = 997
	atlas := [4]float32{1, 1, 1, float32(l.preset.Flay.Seed % offsetsMM)}
	if canvas := l.actor.Canvas(); canvas != nil {
		atlas[0], atlas[1], atlas[2] = float32(canvas.Size()), canvas.MMPerTexel(), paged.RimRangeMM(canvas.MMPerTexel())
	}
	d.set(layout.RowAtlas, atlas)

	u.Data, u.DataChanged = d.rows, Span{d.first, d.end - d.first}
	d.first, d.end = 0, 0
}

// turnHue turns an sRGB colour round the colour wheel.
func turnHue(c [3]float32, degrees float32) [3]float32 {
	if degrees == 0 {
		return c
	}
	hue, saturation, value := colorful.Color{R: float64(c[0]), G: float64(c[1]), B: float64(c[2])}.Hsv()
	turned := colorful.Hsv(math.Mod(hue+float64(degrees)+360, 360), saturation, value)
	return [3]float32{float32(turned.R), float32(turned.G), float32(turned.B)}
}
