package widgets

import (
	"image"
	"image/color"
	"slices"
	"time"

	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/widget"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/flaybench/flaybench/ui/internal/theme"
)

const maxToasts = 4

// toast is a passing message in the window's corner. A click dismisses it.
type toast struct {
	text    string
	icon    []byte
	color   color.NRGBA
	life    time.Duration
	expires time.Time // zero until first drawn
	click   widget.Clickable
}

// Inform shows a brief message that something went well.
func (k *Kit) Inform(text string) {
	k.addToast(&toast{text: text, icon: icons.ActionCheckCircle, color: theme.Good, life: 3 * time.Second})
}

// Warn shows a message that something was refused or needs a look.
func (k *Kit) Warn(text string) {
	k.addToast(&toast{text: text, icon: icons.AlertWarning, color: theme.Warning, life: 8 * time.Second})
}

// Complain shows why something was refused, unless err is nil.
func (k *Kit) Complain(err error) {
	if err != nil {
		k.Warn(Title(err.Error()))
	}
}

func (k *Kit) addToast(t *toast) {
	k.toasts = append(slices.DeleteFunc(k.toasts, func(old *toast) bool { return old.text == t.text }), t)
	k.toasts = k.toasts[max(0, len(k.toasts)-maxToasts):]
}

func (k *Kit) layoutToasts(gtx layout.Context) {
	k.toasts = slices.DeleteFunc(k.toasts, func(t *toast) bool {
		if t.expires.IsZero() {
			t.expires = gtx.Now.Add(t.life)
		}
		return t.click.Clicked(gtx) || !gtx.Now.Before(t.expires)
	})
	corner := image.Pt(gtx.Constraints.Max.X-gtx.Dp(theme.Large), gtx.Constraints.Max.Y-gtx.Dp(theme.Bar))
	gtx.Constraints.Max.X = min(gtx.Constraints.Max.X, gtx.Dp(420))
	for _, t := range k.toasts {
		gtx.Execute(op.InvalidateCmd{At: t.expires})
		call, size := Measure(gtx, func(gtx layout.Context) layout.Dimensions {
			return t.click.Layout(gtx, func(gtx layout.Context) layout.Dimensions {
				return card(gtx, theme.Window, theme.Medium, func(gtx layout.Context) layout.Dimensions {
					return Row(gtx, layout.Rigid(k.Icon(t.icon, t.color)), Gap(), layout.Rigid(k.Paragraph(t.text).Layout))
				})
			})
		})
		DrawAt(gtx, corner.Sub(size), call)
		corner.Y -= size.Y + gtx.Dp(theme.Small)
	}
}
