package widgets

import (
	"image"
	"image/color"

	"gioui.org/io/semantic"
	"gioui.org/layout"
	"gioui.org/widget"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/flaybench/flaybench/ui/internal/theme"
)

// SectionStyle draws a heading that folds away what is under it.
type SectionStyle struct {
	Title       string
	Detail      string // on the right of the heading
	DetailColor color.NRGBA
	Open        bool

	state *widget.Clickable
	kit   *Kit
}

// Section returns a heading. Its owner toggles it when state is clicked.
func (k *Kit) Section(state *widget.Clickable, title string, open bool) SectionStyle {
	return SectionStyle{Title: title, Open: open, DetailColor: theme.Dim, state: state, kit: k}
}

// Layout draws the heading and, if it is open, the rows under it.
func (s SectionStyle) Layout(gtx layout.Context, rows func() []layout.Widget) layout.Dimensions {
	gtx.Constraints.Min.X = gtx.Constraints.Max.X
	if !s.Open {
		return layout.Inset{Bottom: theme.Tiny}.Layout(gtx, s.Heading)
	}
	return Column(gtx, 0, s.Heading, func(gtx layout.Context) layout.Dimensions {
		inset := layout.Inset{Top: theme.Small, Bottom: theme.Medium, Left: theme.Small, Right: theme.Tiny}
		return inset.Layout(gtx, func(gtx layout.Context) layout.Dimensions {
			return Column(gtx, theme.Tiny, rows()...)
		})
	})
}

// Heading draws the heading alone, for an owner that lists the rows itself.
func (s SectionStyle) Heading(gtx layout.Context) layout.Dimensions {
	gtx.Constraints.Min.X = gtx.Constraints.Max.X
	return s.state.Layout(gtx, s.layoutHeading)
}

func (s SectionStyle) layoutHeading(gtx layout.Context) layout.Dimensions {
	semantic.DescriptionOp(s.Title + " section").Add(gtx.Ops)
	background, arrow := theme.Header, icons.NavigationChevronRight
	if s.state.Hovered() {
		background = theme.Hovered(background)
	}
	if s.Open {
		arrow = icons.NavigationExpandMore
	}
	bounds := image.Rect(0, 0, gtx.Constraints.Max.X, gtx.Dp(theme.Row))
	FillRounded(gtx, bounds, background)
	if gtx.Focused(s.state) {
		Outline(gtx, bounds, theme.AccentText)
	}
	return onLine(gtx, theme.Small, func(gtx layout.Context) layout.Dimensions {
		return Row(gtx,
			layout.Rigid(s.kit.Icon(arrow, theme.Dim)),
			layout.Flexed(1, s.kit.Label(s.Title).With(theme.Strong).Layout),
			layout.Rigid(s.kit.Caption(s.Detail).In(s.DetailColor).Layout), Gap())
	})
}

// Labelled returns a row with a label on the left, and a control on the right.
func (k *Kit) Labelled(label string, control layout.Widget) layout.Widget {
	return k.LabelledIn(theme.Text, label, control)
}

// LabelledIn is [Kit.Labelled] with a label of another colour.
func (k *Kit) LabelledIn(ink color.NRGBA, label string, control layout.Widget) layout.Widget {
	return func(gtx layout.Context) layout.Dimensions {
		return Row(gtx,
			layout.Flexed(0.45, func(gtx layout.Context) layout.Dimensions {
				return onLine(gtx, theme.Medium, k.Label(label).In(ink).Layout)
			}),
			layout.Flexed(0.55, control))
	}
}

// Note returns a dim paragraph that lines up with the labels of controls.
func (k *Kit) Note(text string) layout.Widget {
	return func(gtx layout.Context) layout.Dimensions {
		note := k.Caption(text)
		note.MaxLines = 0
		return layout.Inset{Top: theme.Small, Bottom: theme.Small, Left: theme.Medium, Right: theme.Small}.Layout(gtx, note.Layout)
	}
}

// Swatch returns a small square of a colour, for legends.
func Swatch(c color.NRGBA) layout.Widget {
	return func(gtx layout.Context) layout.Dimensions {
		size := image.Pt(gtx.Dp(10), gtx.Dp(10))
		FillRounded(gtx, image.Rectangle{Max: size}, c)
		return layout.Dimensions{Size: size}
	}
}

// States holds the state of controls that come and go, by a key.
type States[K comparable, S any] struct{ byKey map[K]*S }

// Of returns the state under a key, which starts as the zero value.
func (s *States[K, S]) Of(key K) *S {
	state, ok := s.byKey[key]
	if !ok {
		if s.byKey == nil {
			s.byKey = map[K]*S{}
		}
		state = new(S)
		s.byKey[key] = state
	}
	return state
}
