package tune

import (
	"image"
	"strings"

	"gioui.org/io/pointer"
	"gioui.org/io/semantic"
	"gioui.org/layout"
	"gioui.org/op/paint"
	"gioui.org/unit"
	"gioui.org/widget"

	"github.com/flaybench/flaybench/internal/report/tune"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

const (
	// Pictures are rendered at the first size, and shrink to fit as far as the second.
	pictureWidth, pictureHeight unit.Dp = 384, 240
	leastWidth, leastHeight     unit.Dp = 140, 72
	lineHeight                  unit.Dp = 16
	// scrollbarWidth is kept free beside the cells.
	scrollbarWidth unit.Dp = 10
)

// pictureSize returns what to render cells at. Many are shown small, and cost less memory so.
func pictureSize(gtx layout.Context, cells int) image.Point {
	const many = 24
	size := image.Pt(gtx.Dp(pictureWidth), gtx.Dp(pictureHeight))
	if cells > many {
		return size.Div(2)
	}
	return size
}

// contactSheet shows a sweep's pictures, each with its outcome.
type contactSheet struct {
	list  widget.List
	cells widgets.States[int, cellState]
}

type cellState struct {
	button  widget.Clickable
	picture paint.ImageOp
}

func (c *contactSheet) layout(gtx layout.Context, h host, sheet *tune.Sheet) layout.Dimensions {
	lines := 0
	for _, cell := range sheet.Cells {
		lines = max(lines, len(cell.Lines()))
	}
	caption := max(lines, 1) * gtx.Dp(lineHeight)
	columns, size := arrange(gtx, sheet, caption)
	// Each value of the second axis starts a row.
	across := len(sheet.Axes[0].Values)
	rowsEach := wholeRows(across, columns)
	widgets.List(gtx, &c.list, len(sheet.Cells)/across*rowsEach, func(gtx layout.Context, row int) layout.Dimensions {
		skipped := row % rowsEach * columns
		for column := range min(columns, across-skipped) {
			index, bounds := row/rowsEach*across+skipped+column, image.Rectangle{Max: size}.Add(image.Pt(column*size.X, 0))
			widgets.Within(gtx, bounds.Inset(gtx.Dp(theme.Tiny)), func(gtx layout.Context) layout.Dimensions {
				return c.cells.Of(index).layout(gtx, h, sheet.Cells[index], caption)
			})
		}
		return layout.Dimensions{Size: image.Pt(gtx.Constraints.Max.X, size.Y)}
	})
	return layout.Dimensions{Size: gtx.Constraints.Max}
}

func wholeRows(cells, columns int) int { return (cells + columns - 1) / columns }

// arrange returns the columns that give the largest pictures, and the size of a
// cell. A grid keeps a column for each value where there is room.
func arrange(gtx layout.Context, sheet *tune.Sheet, caption int) (columns int, cell image.Point) {
	room, across := gtx.Constraints.Max.Sub(image.Pt(gtx.Dp(scrollbarWidth), 0)), len(sheet.Axes[0].Values)
	heightWith := func(columns int) int {
		rows := len(sheet.Cells) / across * wholeRows(across, columns)
		return min(room.X/columns*3/4, room.Y/rows-caption, gtx.Dp(pictureHeight))
	}
	most := max(room.X/gtx.Dp(leastWidth), 1)
	columns = wholeRows(across, wholeRows(across, most))
	if len(sheet.Axes) == 1 {
		for fewer := columns - 1; fewer > 0; fewer-- {
			if heightWith(fewer) > heightWith(columns) {
				columns = fewer
			}
		}
	}
	height := max(heightWith(columns), gtx.Dp(leastHeight))
	return columns, image.Pt(min(room.X/columns, max(height*7/4, gtx.Dp(leastWidth))), height+caption)
}

func (s *cellState) layout(gtx layout.Context, h host, cell tune.Cell, caption int) layout.Dimensions {
	if s.button.Clicked(gtx) {
		h.adopt(cell.Settings...)
	}
	if s.button.Hovered() {
		h.kit.Tip(strings.Join(append(append([]string{cell.Title()}, cell.Lines()...), "Click to adopt."), "\n"))
	}
	if cell.Picture != nil && s.picture.Size() == (image.Point{}) {
		s.picture = paint.NewImageOp(cell.Picture)
	}
	return s.button.Layout(gtx, func(gtx layout.Context) layout.Dimensions {
		semantic.DescriptionOp(cell.Title()).Add(gtx.Ops)
		pointer.CursorPointer.Add(gtx.Ops)
		bounds := image.Rectangle{Max: gtx.Constraints.Max}
		picture, adopted := image.Rect(0, 0, bounds.Max.X, bounds.Max.Y-caption), h.has(cell.Settings...)
		widgets.FillRounded(gtx, bounds, theme.Header)
		widgets.Fill(gtx, picture, theme.Window)
		if cell.Picture != nil {
			widgets.Within(gtx, picture, widget.Image{Src: s.picture, Fit: widget.Cover, Position: layout.Center}.Layout)
		}
		for i, line := range cell.Lines() {
			call, _ := widgets.Measure(gtx, h.kit.Caption(line).In(theme.Text).Layout)
			widgets.DrawAt(gtx, image.Pt(gtx.Dp(theme.Small), picture.Max.Y+gtx.Dp(1)+i*gtx.Dp(lineHeight)), call)
		}
		drawValues(gtx, h.kit, cell, adopted)
		switch {
		case s.button.Hovered() || gtx.Focused(&s.button):
			widgets.Outline(gtx, bounds, theme.Text)
		case adopted:
			widgets.Outline(gtx, bounds, theme.AccentText)
		}
		return layout.Dimensions{Size: bounds.Max}
	})
}

// drawValues writes a cell's values on a plate in its corner.
func drawValues(gtx layout.Context, kit *widgets.Kit, cell tune.Cell, adopted bool) {
	var values []string
	for _, setting := range cell.Settings {
		values = append(values, tune.Format(setting.Parameter, setting.Value))
	}
	plate := theme.Shade
	if adopted {
		plate = theme.Accent
	}
	gtx.Constraints.Min = image.Point{}
	widgets.Box(gtx, plate, layout.Inset{Left: theme.Small, Right: theme.Small, Top: 1, Bottom: 1},
		kit.Label(strings.Join(values, " · ")).In(theme.Bright).Layout)
}
