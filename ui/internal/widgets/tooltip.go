package widgets

import (
	"image"
	"strings"
	"time"

	"gioui.org/layout"
	"gioui.org/op"

	"github.com/flaybench/flaybench/ui/internal/theme"
)

const tooltipDelay = 550 * time.Millisecond

type tooltip struct {
	wanted    string // by a hovered widget, in this frame
	text      string
	due       time.Time
	anchor    image.Rectangle
	dismissed bool // by a click, until the pointer moves on to something else
}

// Tip is called by a widget, in every frame in which it is hovered. The text
// appears after a moment; lines after the first are dimmer.
func (k *Kit) Tip(text string) { k.tip.wanted = strings.TrimSpace(text) }

func (k *Kit) layoutTooltip(gtx layout.Context) {
	t := &k.tip
	if t.wanted != t.text {
		*t = tooltip{text: t.wanted, due: gtx.Now.Add(tooltipDelay), dismissed: !k.pointer.moved}
	}
	t.wanted = ""
	if t.text == "" || t.dismissed {
		return
	}
	if gtx.Now.Before(t.due) {
		t.anchor = k.AtPointer().Inset(-gtx.Dp(theme.Large)).Add(image.Pt(gtx.Dp(theme.Large), 0))
		gtx.Execute(op.InvalidateCmd{At: t.due})
		return
	}
	title, rest, _ := strings.Cut(t.text, "\n")
	lines := []layout.Widget{k.Paragraph(title).Layout}
	if rest != "" {
		lines = append(lines, k.Paragraph(rest).In(theme.Dim).Layout)
	}
	call, size := Measure(gtx, func(gtx layout.Context) layout.Dimensions {
		gtx.Constraints.Max.X = min(gtx.Constraints.Max.X, gtx.Dp(340))
		return card(gtx, theme.Window, theme.Medium, func(gtx layout.Context) layout.Dimensions {
			return Column(gtx, theme.Small, lines...)
		})
	})
	DrawAt(gtx, beside(gtx, t.anchor, size), call)
}
