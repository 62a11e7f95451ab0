package widgets

import (
	"image"
	"slices"

	"gioui.org/io/event"
	"gioui.org/io/semantic"
	"gioui.org/layout"
	"gioui.org/op/clip"
	"gioui.org/op/paint"
	"gioui.org/unit"
	"gioui.org/widget"

	"github.com/flaybench/flaybench/ui/internal/theme"
)

const (
	tilesPerLine = 6

	thumbnailWidth, thumbnailHeight unit.Dp = 104, 78
)

// linesOf gives each item a line, but for tiles, which share one.
func linesOf(items []MenuItem) (lines [][]int) {
	for i, item := range items {
		last := len(lines) - 1
		if i > 0 && item.Thumbnail != nil && items[i-1].Thumbnail != nil && len(lines[last]) < tilesPerLine {
			lines[last] = append(lines[last], i)
		} else {
			lines = append(lines, []int{i})
		}
	}
	return lines
}

func (m *menu) lineOf(item int) int {
	return slices.IndexFunc(m.lines, func(line []int) bool { return slices.Contains(line, item) })
}

func (m *menu) boundsOf(gtx layout.Context, item int) image.Rectangle {
	if m.items[item].Thumbnail != nil {
		return image.Rect(0, 0, gtx.Dp(thumbnailWidth+2*theme.Small), gtx.Dp(thumbnailHeight+theme.Small+theme.Row))
	}
	return image.Rect(0, 0, m.width, gtx.Dp(theme.Row))
}

func (m *menu) layoutLine(gtx layout.Context, index int) layout.Dimensions {
	line := m.lines[index]
	if m.items[line[0]].Thumbnail == nil {
		return m.layoutItem(gtx, line[0])
	}
	tile := m.boundsOf(gtx, line[0])
	for column, item := range line {
		Within(gtx, tile.Add(image.Pt(column*tile.Dx(), 0)), func(gtx layout.Context) layout.Dimensions { return m.layoutTile(gtx, item) })
	}
	return layout.Dimensions{Size: image.Pt(m.width, tile.Dy())}
}

// tilePicture keeps a thumbnail's operation, so that Gio uploads it only once.
type tilePicture struct {
	pixels *image.RGBA
	op     paint.ImageOp
}

func (m *menu) layoutTile(gtx layout.Context, i int) layout.Dimensions {
	item, bounds, margin := m.items[i], m.boundsOf(gtx, i), gtx.Dp(theme.Small)
	defer clip.Rect(bounds).Push(gtx.Ops).Pop()
	event.Op(gtx.Ops, &m.items[i])
	semantic.DescriptionOp(item.Label).Add(gtx.Ops)

	label := m.kit.Label(item.Label)
	switch {
	case i == m.current:
		FillRounded(gtx, bounds, theme.Accent)
		label.Color = theme.Bright
		if item.Detail != "" {
			m.kit.Tip(item.Label + "\n" + item.Detail)
		}
	case item.Checked:
		Outline(gtx, bounds, theme.AccentText)
		label.Color = theme.AccentText
	}
	frame := image.Rect(0, 0, gtx.Dp(thumbnailWidth), gtx.Dp(thumbnailHeight)).Add(image.Pt(margin, margin))
	Fill(gtx, frame, theme.Panel)
	if pixels := item.Thumbnail(frame.Size()); pixels != nil {
		picture := m.pictures.Of(i)
		if picture.pixels != pixels {
			*picture = tilePicture{pixels, paint.NewImageOp(pixels)}
		}
		Within(gtx, frame, func(gtx layout.Context) layout.Dimensions {
			defer clip.Rect{Max: frame.Size()}.Push(gtx.Ops).Pop()
			semantic.DescriptionOp("Thumbnail of " + item.Label).Add(gtx.Ops)
			return widget.Image{Src: picture.op, Fit: widget.Fill}.Layout(gtx)
		})
	}
	Within(gtx, image.Rect(0, frame.Max.Y, bounds.Max.X, bounds.Max.Y), func(gtx layout.Context) layout.Dimensions {
		return onLine(gtx, theme.Small, label.Layout)
	})
	return layout.Dimensions{Size: bounds.Max}
}
