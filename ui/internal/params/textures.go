package params

import (
	"image"
	"path/filepath"
	"slices"

	"gioui.org/layout"
	"gioui.org/op/paint"
	"gioui.org/widget"
	"golang.org/x/exp/shiny/materialdesign/icons"
	"golang.org/x/image/draw"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/internal/tables"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

var imageFiles = []string{".png", ".jpg", ".jpeg"}

// textures is the state of the group that edits one surface's images at a time.
type textures struct {
	surface int
	choose  widget.Clickable
	rows    widgets.States[string, imageRow]
}

// imageRow is the state of one image's controls.
type imageRow struct {
	browse, clear, mark widget.Clickable
	thumbnail           paint.ImageOp
	thumbnailOf         *image.NRGBA
}

func (p *Panel) textureRows(g group) []layout.Widget {
	var surfaces, labels []string
	for _, slot := range g.images {
		surfaces = slices.Compact(append(surfaces, slot.Owner))
	}
	for _, surface := range surfaces {
		labels = append(labels, widgets.Title(surface))
	}
	t := &p.textures
	picker := p.kit.Dropdown(&t.choose, labels[t.surface], func() []widgets.MenuItem {
		items := widgets.Choices(labels, t.surface, func(i int) { t.surface = i })
		for _, slot := range slices.Backward(g.images) {
			if slot.Image(p.doc.Preset()) != nil {
				items[slices.Index(surfaces, slot.Owner)].Detail = document.ImageName(slot, p.doc.Preset())
			}
		}
		return items
	}).Named("Surface to texture", "Your own tiling images replace its built-in look, and reload when you save them.")
	surface := surfaces[t.surface]
	return slices.Concat([]layout.Widget{besideMarks(picker.Layout)}, p.imageRows(g.images, surface), p.rowsOf(g.parameters, surface))
}

// imageRows is [Panel.rowsOf] for images.
func (p *Panel) imageRows(slots []tables.ImageSlot, owner string) []layout.Widget {
	var rows []layout.Widget
	for _, slot := range slots {
		label := slot.Label
		if owner == "" {
			label += " · " + slot.Owner
		} else if slot.Owner != owner {
			continue
		}
		rows = append(rows, func(gtx layout.Context) layout.Dimensions { return p.layoutImage(gtx, slot, label) })
	}
	return rows
}

func (p *Panel) layoutImage(gtx layout.Context, slot tables.ImageSlot, label string) layout.Dimensions {
	r := p.textures.rows.Of(slot.Key)
	if r.browse.Clicked(gtx) {
		p.browseForImage(slot)
	}
	if r.clear.Clicked(gtx) {
		p.kit.Complain(p.setImage(slot, nil))
	}
	chosen := slot.Image(p.doc.Preset())
	browse := p.kit.Button(&r.browse, "Choose…").Tipped(label + "  (" + slot.Key + ")\n" + slot.Help)
	browse.Name, browse.Color = slot.Key, p.ink(slot.Differs)
	control := browse.Layout
	if chosen != nil {
		browse.Text, browse.Tip = filepath.Base(chosen.Path), browse.Tip+"\n"+chosen.Path
		remove := p.kit.IconButton(&r.clear, icons.NavigationClose, "Use the built-in look")
		remove.Name = "Clear " + slot.Key
		control = func(gtx layout.Context) layout.Dimensions {
			return widgets.Row(gtx, layout.Rigid(r.thumbnailFor(chosen.Pixels)), layout.Flexed(1, browse.Layout), layout.Rigid(remove.Layout))
		}
	}
	return p.marked(gtx, p.kit.LabelledIn(browse.Color, label, control), &r.mark, setting{
		key: slot.Key, label: label, differs: slot.Differs,
		format: func(preset *presets.Preset) string { return document.ImageName(slot, preset) },
		take:   func(from *presets.Preset) { p.kit.Complain(p.setImage(slot, slot.Image(from))) },
	})
}

func (p *Panel) browseForImage(slot tables.ImageSlot) {
	p.Browse("Choose an image: "+slot.Label+" · "+slot.Owner, imageFiles, func(path string) error {
		loaded, err := presets.LoadImage(path)
		if err != nil {
			return err
		}
		return p.setImage(slot, loaded)
	})
}

func (p *Panel) setImage(slot tables.ImageSlot, to *presets.Image) error {
	return p.doc.EditPreset("Change the "+slot.Owner+"'s image", func(preset *presets.Preset) { slot.SetImage(preset, to) })
}

// thumbnailFor keeps a small copy, so that no large image goes to the GPU.
func (r *imageRow) thumbnailFor(pixels *image.NRGBA) layout.Widget {
	if r.thumbnailOf != pixels {
		small := image.NewRGBA(image.Rect(0, 0, 64, 64))
		draw.ApproxBiLinear.Scale(small, small.Rect, pixels, pixels.Rect, draw.Src, nil)
		r.thumbnail, r.thumbnailOf = paint.NewImageOp(small), pixels
	}
	return func(gtx layout.Context) layout.Dimensions {
		gtx.Constraints = layout.Exact(image.Pt(gtx.Dp(theme.Row), gtx.Dp(theme.Row)))
		return widget.Image{Src: r.thumbnail, Fit: widget.Fill}.Layout(gtx)
	}
}
