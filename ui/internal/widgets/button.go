package widgets

import (
	"cmp"
	"image"
	"image/color"
	"strings"

	"gioui.org/font"
	"gioui.org/io/semantic"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/widget"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/flaybench/flaybench/ui/internal/theme"
)

// ButtonStyle draws a button with an icon, text or both.
type ButtonStyle struct {
	Text       string
	Icon       []byte // IconVG
	Tip        string
	Name       string // for screen readers; by default the text, or else the tip's first line
	Font       font.Font
	Color      color.NRGBA
	Background color.NRGBA
	Selected   bool // drawn in the accent
	Disabled   bool
	AlignStart bool // when the button is wider than its content

	trailing []byte
	state    *widget.Clickable
	kit      *Kit
}

// Button returns a raised button with text.
func (k *Kit) Button(state *widget.Clickable, text string) ButtonStyle {
	return ButtonStyle{Text: text, Font: theme.Regular, Color: theme.Text, Background: theme.Control, state: state, kit: k}
}

// IconButton returns a flat, square button.
func (k *Kit) IconButton(state *widget.Clickable, icon []byte, tip string) ButtonStyle {
	return ButtonStyle{Icon: icon, Tip: tip, Font: theme.Regular, Color: theme.Text, state: state, kit: k}
}

// Checkbox returns a flat button with a box that is ticked or not.
func (k *Kit) Checkbox(state *widget.Clickable, text string, checked bool) ButtonStyle {
	b := k.Button(state, text).Flat()
	b.AlignStart, b.Icon = true, icons.ToggleCheckBoxOutlineBlank
	if checked {
		b.Icon = icons.ToggleCheckBox
	}
	return b
}

// Flat returns the button without a background, until it is hovered.
func (b ButtonStyle) Flat() ButtonStyle {
	b.Background = color.NRGBA{}
	return b
}

// Tipped returns the button with a tooltip.
func (b ButtonStyle) Tipped(tip string) ButtonStyle {
	b.Tip = tip
	return b
}

// Lit returns the button in the accent, if on.
func (b ButtonStyle) Lit(on bool) ButtonStyle {
	b.Selected = on
	return b
}

// Enabled returns the button greyed out, unless on.
func (b ButtonStyle) Enabled(on bool) ButtonStyle {
	b.Disabled = !on
	return b
}

// Layout draws the button.
func (b ButtonStyle) Layout(gtx layout.Context) layout.Dimensions {
	if b.Disabled {
		gtx = gtx.Disabled()
		*b.state = widget.Clickable{} // it would not hear of the pointer leaving
	}
	return b.state.Layout(gtx, func(gtx layout.Context) layout.Dimensions {
		background := b.Background
		if b.Selected {
			background, b.Color = theme.Accent, theme.Bright
		}
		if b.Disabled {
			background, b.Color = b.Background, theme.Faint
		} else if b.state.Hovered() && gtx.Enabled() {
			background = theme.Hovered(background)
			b.kit.Tip(b.Tip)
		}
		title, _, _ := strings.Cut(b.Tip, "\n")
		semantic.Button.Add(gtx.Ops)
		semantic.DescriptionOp(cmp.Or(b.Name, b.Text, title)).Add(gtx.Ops)
		semantic.SelectedOp(b.Selected).Add(gtx.Ops)

		macro := op.Record(gtx.Ops)
		dims := b.layoutContent(gtx)
		content := macro.Stop()
		bounds := image.Rectangle{Max: dims.Size}
		FillRounded(gtx, bounds, background)
		content.Add(gtx.Ops)
		if gtx.Focused(b.state) {
			Outline(gtx, bounds, theme.AccentText)
		}
		return dims
	})
}

func (b ButtonStyle) layoutContent(gtx layout.Context) layout.Dimensions {
	height, icon, gap := gtx.Dp(theme.Row), gtx.Dp(theme.IconSize), gtx.Dp(theme.Small)
	iconMargin := (height - icon) / 2
	before, after := gtx.Dp(theme.Medium), gtx.Dp(theme.Medium)
	switch {
	case b.Text == "" && b.trailing == nil:
		before, after = iconMargin+icon, height-icon-iconMargin
	case b.Icon != nil:
		before = iconMargin + icon + gap
	}
	if b.trailing != nil {
		after = icon + gap
	}
	room := gtx
	room.Constraints.Max.X = max(0, gtx.Constraints.Max.X-before-after)
	text, textSize := Measure(room, b.kit.Label(b.Text).With(b.Font).In(b.Color).Layout)

	natural := before + textSize.X + after
	size := image.Pt(max(natural, gtx.Constraints.Min.X), height)
	left := (size.X - natural) / 2
	if b.AlignStart {
		left = 0
	}
	if b.Icon != nil {
		call, _ := Measure(gtx, b.kit.Icon(b.Icon, b.Color))
		DrawAt(gtx, image.Pt(left+iconMargin, iconMargin), call)
	}
	DrawAt(gtx, image.Pt(left+before, (height-textSize.Y)/2), text)
	if b.trailing != nil {
		call, _ := Measure(gtx, b.kit.Icon(b.trailing, theme.Dim))
		DrawAt(gtx, image.Pt(size.X-icon-gap/2, iconMargin), call)
	}
	return layout.Dimensions{Size: size}
}
