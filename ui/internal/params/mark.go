package params

import (
	"image"

	"gioui.org/layout"
	"gioui.org/widget"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// setting is what a row shows: a parameter or an image.
type setting struct {
	key, label string
	differs    func(a, b *presets.Preset) bool
	format     func(*presets.Preset) string
	// take gives the active preset the value that another has.
	take func(from *presets.Preset)
}

// base returns what a value is reset to: the parent, or else the defaults.
func (p *Panel) base() *presets.Preset {
	if parent := p.doc.Preset().Parent(); parent != nil {
		return parent
	}
	return p.defaults
}

// inherited reports whether a value follows the preset's parent.
func (p *Panel) inherited(differs func(a, b *presets.Preset) bool) bool {
	now := p.doc.Preset()
	return now.Parent() != nil && !differs(now, now.Parent())
}

// marked puts a button beside a control, which shows that its value is unsaved,
// or else that it is not the parent's or the default. A click takes it back to that.
func (p *Panel) marked(gtx layout.Context, control layout.Widget, state *widget.Clickable, s setting) layout.Dimensions {
	now, target := p.doc.Preset(), p.base()
	button := p.kit.IconButton(state, icons.AVReplay, "")
	var mark layout.Widget
	switch {
	case s.differs(now, p.doc.SavedPreset()):
		target = p.doc.SavedPreset()
		button.Color, button.Name = theme.Warning, "Revert "+s.key
		mark = button.Tipped(s.label + " has changed\nClick to go back to the saved value, " + s.format(target) + ".").Layout
	case !s.differs(now, target):
		mark = layout.Spacer{Width: theme.Row}.Layout
	case now.Parent() != nil:
		button.Color, button.Name = theme.AccentText, "Inherit "+s.key
		mark = button.Tipped(s.label + " is this preset's own\nClick to inherit " + s.format(target) + " from " + nameOf(target) + ".").Layout
	default:
		button.Icon, button.Name = nil, "Reset "+s.key
		mark = withDot(button.Tipped(s.label + " is not at its default\nClick to reset it to " + s.format(target) + ".").Layout)
	}
	if state.Clicked(gtx) {
		s.take(target)
	}
	return layout.Flex{Alignment: layout.Middle}.Layout(gtx, layout.Flexed(1, control), layout.Rigid(mark))
}

func withDot(button layout.Widget) layout.Widget {
	return func(gtx layout.Context) layout.Dimensions {
		dims := button(gtx)
		widgets.Disc(gtx, image.Pt(dims.Size.X/2, dims.Size.Y/2), gtx.Dp(theme.Tiny), theme.Faint)
		return dims
	}
}
