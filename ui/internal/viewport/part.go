package viewport

import (
	"gioui.org/f32"

	"github.com/flaybench/flaybench/internal/render"
)

// HighlightPart lights up one of the character's parts. It lasts while it is called in every frame.
func (v *Viewport) HighlightPart(part int) { v.nextHighlight = part + 1 }

// followHighlight ends a frame.
func (v *Viewport) followHighlight() {
	if !v.kit.PopupOpen() {
		v.menuPart = 0
	}
	v.options.HighlightedPart, v.nextHighlight = max(v.nextHighlight, v.menuPart), 0
}

// partClick is a stroke of the part tool, which opens the part's menu as the button comes up.
type partClick struct {
	v    *Viewport
	part int
}

func (*partClick) move(paneView, f32.Point) {}
func (*partClick) cancel()                  {}

func (c *partClick) finish() {
	if items := c.v.host.PartMenu(c.part); len(items) > 0 {
		c.v.kit.OpenMenu(c.v.kit.AtPointer(), items)
		c.v.menuPart = c.part + 1
	}
}

func (v *Viewport) picksPart(probe render.Probe) bool {
	return v.tool == partTool && probe.Thing == render.OnCharacter
}
