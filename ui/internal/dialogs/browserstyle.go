package dialogs

import (
	"image"
	"os"
	"path/filepath"
	"strings"

	"gioui.org/io/semantic"
	"gioui.org/layout"
	"gioui.org/text"
	"github.com/dustin/go-humanize"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

func (b *browser) Layout(gtx layout.Context) {
	b.update(gtx)
	kit := b.stack.kit
	dialog := kit.Dialog(b.Title, func(gtx layout.Context) layout.Dimensions {
		gtx.Constraints.Max.Y = min(gtx.Constraints.Max.Y, gtx.Dp(420))
		gtx.Constraints.Min.Y = gtx.Constraints.Max.Y
		return layout.Flex{Gap: gtx.Dp(theme.Medium)}.Layout(gtx, widgets.Fixed(150, b.layoutPlaces), layout.Flexed(1, b.layoutFolder))
	}, kit.Button(&b.cancel, "Cancel"), kit.Button(&b.confirm, b.Purpose.verb()).Lit(true))
	dialog.Width = 760
	dialog.Layout(gtx)
}

func (b *browser) layoutPlaces(gtx layout.Context) layout.Dimensions {
	var rows []layout.Widget
	for i, place := range b.places {
		button := b.stack.kit.Button(&b.placeButtons[i], place.name).Flat().Tipped(place.path)
		button.Icon, button.AlignStart = icons.FileFolderOpen, true
		if place.path == b.Folder {
			button.Background = theme.Control
		}
		rows = append(rows, button.Layout)
	}
	return widgets.Column(gtx, theme.Tiny, rows...)
}

func (b *browser) layoutFolder(gtx layout.Context) layout.Dimensions {
	kit := b.stack.kit
	name := kit.TextField(&b.name, "File name or path")
	if b.Purpose == ChooseFolder {
		name.Hint = "Folder to go to; leave it empty to choose this one"
	}
	return layout.Flex{Axis: layout.Vertical, Gap: gtx.Dp(theme.Small)}.Layout(gtx,
		layout.Rigid(func(gtx layout.Context) layout.Dimensions {
			return widgets.Row(gtx,
				layout.Rigid(kit.IconButton(&b.up, icons.NavigationArrowUpward, "Parent folder  (Alt+↑)").Layout),
				layout.Flexed(1, kit.TextField(&b.path, "Folder").Layout),
				layout.Rigid(kit.IconButton(&b.create, icons.FileCreateNewFolder, "New folder").Enabled(b.Purpose != OpenFile).Layout))
		}),
		layout.Flexed(1, b.layoutEntries),
		layout.Rigid(name.Layout),
		layout.Rigid(func(gtx layout.Context) layout.Dimensions {
			if b.problem == nil {
				return layout.Dimensions{}
			}
			return kit.Paragraph(b.complaint()).In(theme.Error).Layout(gtx)
		}))
}

func (b *browser) layoutEntries(gtx layout.Context) layout.Dimensions {
	size := gtx.Constraints.Max
	widgets.FillRounded(gtx, image.Rectangle{Max: size}, theme.Well)
	if len(b.entries) == 0 {
		empty := "No folders here"
		if len(b.Extensions) > 0 {
			empty += ", and no " + strings.Join(b.Extensions, " or ") + " files"
		}
		layout.Center.Layout(gtx, b.stack.kit.Caption(empty).Layout)
	}
	// A click may leave the folder, so it waits until the list is drawn.
	var picked entry
	var clicks int
	widgets.Within(gtx, image.Rectangle{Max: size}.Inset(gtx.Dp(theme.Tiny)), func(gtx layout.Context) layout.Dimensions {
		return widgets.List(gtx, &b.list, len(b.entries), func(gtx layout.Context, i int) layout.Dimensions {
			if click, ok := b.entryButtons.Of(i).Update(gtx); ok {
				picked, clicks = b.entries[i], click.NumClicks
			}
			return b.entryButtons.Of(i).Layout(gtx, func(gtx layout.Context) layout.Dimensions { return b.layoutEntry(gtx, i) })
		})
	})
	if clicks > 0 {
		b.clicked(picked, clicks)
		widgets.Redraw(gtx)
	}
	return layout.Dimensions{Size: size}
}

func (b *browser) layoutEntry(gtx layout.Context, i int) layout.Dimensions {
	kit, e, button := b.stack.kit, &b.entries[i], b.entryButtons.Of(i)
	semantic.DescriptionOp(e.name).Add(gtx.Ops)
	bounds := image.Rect(0, 0, gtx.Constraints.Max.X, gtx.Dp(theme.Row))
	modified, size := kit.Caption(""), kit.Caption("")
	switch {
	case e.name == b.name.Text():
		widgets.FillRounded(gtx, bounds, theme.Accent)
		modified.Color, size.Color = theme.Text, theme.Text
	case button.Hovered() || gtx.Focused(button):
		widgets.FillRounded(gtx, bounds, theme.Header)
	}
	icon := kit.Icon(icons.FileFolder, theme.Warning)
	if !e.folder {
		icon = kit.Icon(icons.EditorInsertDriveFile, modified.Color)
		if e.info == nil {
			e.info, _ = os.Stat(filepath.Join(b.Folder, e.name)) // Opening it will say what is wrong.
		}
		if e.info != nil {
			modified.Text, size.Text = e.info.ModTime().Format("2 Jan 2006 15:04"), humanize.Bytes(uint64(e.info.Size()))
		}
	}
	size.Alignment = text.End
	widgets.Within(gtx, bounds.Inset(gtx.Dp(3)), func(gtx layout.Context) layout.Dimensions {
		return widgets.Row(gtx, layout.Rigid(icon), layout.Flexed(1, kit.Label(e.name).Layout),
			widgets.Fixed(104, modified.Layout), widgets.Fixed(52, size.Layout))
	})
	return layout.Dimensions{Size: bounds.Max}
}
