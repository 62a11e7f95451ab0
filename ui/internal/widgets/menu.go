package widgets

import (
	"image"
	"slices"

	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/io/semantic"
	"gioui.org/layout"
	"gioui.org/op/clip"
	"gioui.org/widget"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/flaybench/flaybench/ui/internal/theme"
)

// MenuItem is one line of a menu. Without Do it is a heading, and the zero value is a separator.
type MenuItem struct {
	Label    string
	Detail   string // dim, on the right: a shortcut, say
	Checked  bool
	Disabled bool
	Do       func()
	// Thumbnail makes the item a tile, beside its neighbours that have one. It returns nil until the picture is ready.
	Thumbnail func(size image.Point) *image.RGBA
}

func (m MenuItem) usable() bool { return m.Do != nil && !m.Disabled }

// Choices returns a menu item for each label, with a tick beside the chosen one.
func Choices(labels []string, chosen int, choose func(index int)) []MenuItem {
	items := make([]MenuItem, len(labels))
	for i, label := range labels {
		items[i] = MenuItem{Label: label, Checked: i == chosen, Do: func() { choose(i) }}
	}
	return items
}

// OpenMenu shows a menu beside an anchor.
func (k *Kit) OpenMenu(anchor image.Rectangle, items []MenuItem) {
	m := &menu{kit: k, items: items, lines: linesOf(items), minWidth: anchor.Dx(), current: -1}
	// This shows only in a menu that is longer than the window.
	const itemsAboveChecked = 4
	m.list.ScrollTo(max(0, m.lineOf(slices.IndexFunc(items, func(item MenuItem) bool { return item.Checked }))-itemsAboveChecked))
	k.OpenPopup(anchor, m.layout)
}

type menu struct {
	kit      *Kit
	items    []MenuItem
	lines    [][]int // of indices of items
	pictures States[int, tilePicture]
	minWidth int
	width    int
	current  int // under the pointer or the arrow keys; -1 for none
	list     widget.List
}

func (m *menu) update(gtx layout.Context) {
	for e := range KeyPresses(gtx, key.Filter{Name: key.NameUpArrow}, key.Filter{Name: key.NameDownArrow},
		key.Filter{Name: key.NameReturn}, key.Filter{Name: key.NameEnter}) {
		switch e.Name {
		case key.NameUpArrow:
			m.move(-1)
		case key.NameDownArrow:
			m.move(1)
		default:
			m.choose()
		}
	}
	for i := range m.items {
		for e := range PointerEvents(gtx, pointer.Filter{Target: &m.items[i], Kinds: pointer.Move | pointer.Press | pointer.Release}) {
			if e.Kind != pointer.Cancel {
				m.current = i
			}
			if e.Kind == pointer.Release && e.Position.Round().In(m.boundsOf(gtx, i)) {
				m.choose()
			}
		}
	}
}

func (m *menu) move(step int) {
	for i := m.current + step; 0 <= i && i < len(m.items); i += step {
		if m.items[i].usable() {
			m.current = i
			line, shown := m.lineOf(i), m.list.Position
			if line <= shown.First || line >= shown.First+shown.Count-1 {
				m.list.ScrollTo(line)
			}
			return
		}
	}
}

func (m *menu) choose() {
	if m.current >= 0 && m.items[m.current].usable() {
		m.kit.ClosePopup()
		m.items[m.current].Do()
	}
}

func (m *menu) layout(gtx layout.Context) layout.Dimensions {
	m.update(gtx)
	if m.width == 0 {
		gtx.Execute(key.FocusCmd{})
		m.width = m.measure(gtx)
	}
	height := 0
	for _, line := range m.lines {
		height += m.boundsOf(gtx, line[0]).Dy()
	}
	if height > gtx.Constraints.Max.Y {
		return List(gtx, &m.list, len(m.lines), m.layoutLine)
	}
	m.list.Axis = layout.Vertical
	return m.list.Layout(gtx, len(m.lines), m.layoutLine)
}

func (m *menu) measure(gtx layout.Context) int {
	width := m.minWidth - 2*gtx.Dp(theme.Small)
	for _, item := range m.items {
		_, label := Measure(gtx, m.kit.Label(item.Label).Layout)
		_, detail := Measure(gtx, m.kit.Caption(item.Detail).Layout)
		width = max(width, label.X+detail.X+gtx.Dp(theme.IconSize+3*theme.Large))
	}
	width = min(width, gtx.Dp(520))
	for _, line := range m.lines {
		if m.items[line[0]].Thumbnail != nil {
			width = max(width, len(line)*m.boundsOf(gtx, line[0]).Dx())
		}
	}
	return min(width, gtx.Constraints.Max.X)
}

func (m *menu) layoutItem(gtx layout.Context, i int) layout.Dimensions {
	item := m.items[i]
	if item.Label == "" {
		gap := gtx.Dp(theme.Small)
		Fill(gtx, image.Rect(0, gap, m.width, gap+gtx.Dp(1)), theme.Line)
		return layout.Dimensions{Size: image.Pt(m.width, 2*gap+gtx.Dp(1))}
	}
	bounds := m.boundsOf(gtx, i)
	defer clip.Rect(bounds).Push(gtx.Ops).Pop()
	event.Op(gtx.Ops, &m.items[i])
	semantic.DescriptionOp(item.Label).Add(gtx.Ops)

	label, detail := m.kit.Label(item.Label), m.kit.Caption(item.Detail)
	switch {
	case item.Do == nil:
		label = m.kit.Caption(item.Label)
	case item.Disabled:
		label.Color, detail.Color = theme.Faint, theme.Faint
	case i == m.current:
		FillRounded(gtx, bounds, theme.Accent)
		label.Color, detail.Color = theme.Bright, theme.Text
	}
	tick := layout.Spacer{Width: theme.IconSize}.Layout
	if item.Checked {
		tick = m.kit.Icon(icons.NavigationCheck, label.Color)
	}
	gtx.Constraints = layout.Exact(bounds.Max)
	return onLine(gtx, theme.Small, func(gtx layout.Context) layout.Dimensions {
		return Row(gtx, layout.Rigid(tick), layout.Rigid(label.Layout), Spring(), layout.Rigid(detail.Layout))
	})
}

// DropdownStyle draws a button that opens a menu.
type DropdownStyle struct {
	ButtonStyle
	items func() []MenuItem
}

// Dropdown returns a button that opens a menu. Items is called as it opens.
func (k *Kit) Dropdown(state *widget.Clickable, text string, items func() []MenuItem) DropdownStyle {
	button := k.Button(state, text)
	button.trailing, button.AlignStart = icons.NavigationArrowDropDown, true
	return DropdownStyle{ButtonStyle: button, items: items}
}

// Named returns the drop-down with a name, which also heads its tooltip.
func (d DropdownStyle) Named(name, help string) DropdownStyle {
	d.Name, d.Tip = name, name+"\n"+help
	return d
}

// Layout draws the button, and opens the menu when it is clicked.
func (d DropdownStyle) Layout(gtx layout.Context) layout.Dimensions {
	clicked := !d.Disabled && d.state.Clicked(gtx)
	dims := d.ButtonStyle.Layout(gtx)
	if clicked {
		d.kit.OpenMenu(d.kit.AtButton(gtx, d.state, dims.Size), d.items())
		Redraw(gtx)
	}
	return dims
}
