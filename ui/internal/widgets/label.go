package widgets

import (
	"image/color"
	"strings"
	"unicode"
	"unicode/utf8"

	"gioui.org/font"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/op/paint"
	"gioui.org/text"
	"gioui.org/unit"
	"gioui.org/widget"

	"github.com/flaybench/flaybench/ui/internal/theme"
)

// LabelStyle draws text.
type LabelStyle struct {
	Text      string
	Color     color.NRGBA
	Font      font.Font
	Size      unit.Sp
	Alignment text.Alignment
	MaxLines  int // 0 for no limit

	kit *Kit
}

// Label returns one line of text, which ends in an ellipsis if it doesn't fit.
func (k *Kit) Label(s string) LabelStyle {
	return LabelStyle{Text: s, Color: theme.Text, Font: theme.Regular, Size: theme.TextSize, MaxLines: 1, kit: k}
}

// Caption returns a small, dim label.
func (k *Kit) Caption(s string) LabelStyle {
	l := k.Label(s).In(theme.Dim)
	l.Size = theme.SmallSize
	return l
}

// Paragraph returns text that wraps.
func (k *Kit) Paragraph(s string) LabelStyle {
	l := k.Label(s)
	l.MaxLines = 0
	return l
}

// In returns the label in another colour.
func (l LabelStyle) In(c color.NRGBA) LabelStyle {
	l.Color = c
	return l
}

// With returns the label in another font.
func (l LabelStyle) With(f font.Font) LabelStyle {
	l.Font = f
	return l
}

// Layout draws the text.
func (l LabelStyle) Layout(gtx layout.Context) layout.Dimensions {
	label := widget.Label{Alignment: l.Alignment, MaxLines: l.MaxLines}
	if l.MaxLines == 1 {
		label.WrapPolicy = text.WrapGraphemes
	}
	gtx.Constraints.Min.Y = 0
	return label.Layout(gtx, l.kit.Shaper, l.Font, l.Size, l.Text, ink(gtx, l.Color))
}

// Title gives text a capital, unless it begins with a path or a key.
func Title(s string) string {
	word, _, _ := strings.Cut(s, " ")
	if word == "" || strings.ContainsAny(word, `./\:_`) {
		return s
	}
	first, size := utf8.DecodeRuneInString(s)
	return string(unicode.ToUpper(first)) + s[size:]
}

func ink(gtx layout.Context, c color.NRGBA) op.CallOp {
	macro := op.Record(gtx.Ops)
	paint.ColorOp{Color: c}.Add(gtx.Ops)
	return macro.Stop()
}
