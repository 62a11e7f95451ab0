package widgets

import (
	"gioui.org/layout"
	"gioui.org/widget"

	"github.com/flaybench/flaybench/ui/internal/theme"
)

// Tab is one choice among [Tabs].
type Tab struct {
	Text string
	Icon []byte
	Tip  string
}

// Tabs is the state of a row of joined buttons, of which one is chosen.
type Tabs struct{ buttons []*widget.Clickable }

// Update returns the tab that was clicked, if any.
func (t *Tabs) Update(gtx layout.Context) (index int, clicked bool) {
	for i, button := range t.buttons {
		if button.Clicked(gtx) {
			index, clicked = i, true
		}
	}
	return index, clicked
}

// TabsStyle draws [Tabs].
type TabsStyle struct {
	Tabs    []Tab
	Chosen  int
	Stretch bool // share the whole width equally

	state *Tabs
	kit   *Kit
}

// Tabs returns a row of joined buttons.
func (k *Kit) Tabs(state *Tabs, chosen int, tabs ...Tab) TabsStyle {
	return TabsStyle{Tabs: tabs, Chosen: chosen, state: state, kit: k}
}

// Layout draws the tabs.
func (t TabsStyle) Layout(gtx layout.Context) layout.Dimensions {
	for len(t.state.buttons) < len(t.Tabs) {
		t.state.buttons = append(t.state.buttons, new(widget.Clickable))
	}
	children := make([]layout.FlexChild, len(t.Tabs))
	for i, tab := range t.Tabs {
		button := t.kit.Button(t.state.buttons[i], tab.Text).Flat().Tipped(tab.Tip).Lit(i == t.Chosen)
		button.Icon = tab.Icon
		children[i] = layout.Rigid(button.Layout)
		if t.Stretch {
			children[i] = layout.Flexed(1, button.Layout)
		}
	}
	gtx.Constraints.Min.Y = 0
	return Box(gtx, theme.Header, layout.Inset{}, func(gtx layout.Context) layout.Dimensions {
		return layout.Flex{}.Layout(gtx, children...)
	})
}
