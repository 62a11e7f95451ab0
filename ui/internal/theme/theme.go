// Package theme holds the window's colours, measures and fonts.
package theme

import (
	"image/color"

	"gioui.org/unit"
)

// Neutral surfaces, from the deepest to the most raised.
var (
	Window  = gray(0x17) // bars, and the gaps between panels
	Well    = gray(0x1e) // sunken areas: text fields, plots, tracks
	Panel   = gray(0x2b)
	Header  = gray(0x34) // a group's heading
	Control = gray(0x43) // buttons and number fields
	Line    = gray(0x3e) // borders, separators and grid lines
)

// Text colours.
var (
	Bright = gray(0xff)
	Text   = gray(0xdc)
	Quiet  = gray(0xb8) // as dim as text on a slider can be
	Dim    = gray(0x9c)
	Faint  = gray(0x6c)
)

// The accent is cool, so that it never reads as a tissue.
var (
	Accent      = color.NRGBA{R: 0x46, G: 0x74, B: 0xb6, A: 0xff} // fills
	MutedAccent = color.NRGBA{R: 0x46, G: 0x4f, B: 0x5c, A: 0xff} // fills of inherited values
	AccentText  = color.NRGBA{R: 0x7f, G: 0xb2, B: 0xf8, A: 0xff} // text, marks and thin lines
)

// Colours that carry a verdict.
var (
	Good    = color.NRGBA{R: 0x74, G: 0xc2, B: 0x7c, A: 0xff}
	Warning = color.NRGBA{R: 0xe8, G: 0xb3, B: 0x4f, A: 0xff}
	Error   = color.NRGBA{R: 0xf0, G: 0x6e, B: 0x64, A: 0xff}
)

// Shade lies behind text that is drawn over a picture, and behind dialogs.
var Shade = color.NRGBA{R: 0x0c, G: 0x0c, B: 0x0c, A: 0xd0}

// The spacing scale.
const (
	Tiny   unit.Dp = 2
	Small  unit.Dp = 4
	Medium unit.Dp = 8
	Large  unit.Dp = 16
)

// Sizes of controls.
const (
	Row      unit.Dp = 22 // the height of every control
	Bar      unit.Dp = Row + 2*Small
	IconSize unit.Dp = 16
	Radius   unit.Dp = 3
)

// Sizes of text.
const (
	SmallSize unit.Sp = 11
	TextSize  unit.Sp = 12
	TitleSize unit.Sp = 14
)

func gray(level uint8) color.NRGBA { return color.NRGBA{R: level, G: level, B: level, A: 0xff} }

// Alpha returns c with the given opacity.
func Alpha(c color.NRGBA, alpha uint8) color.NRGBA {
	c.A = alpha
	return c
}

// Hovered returns the colour that a surface takes under the pointer.
func Hovered(c color.NRGBA) color.NRGBA {
	if c.A == 0 {
		return Control
	}
	lift := func(v uint8) uint8 { return v + (0xff-v)/11 }
	return color.NRGBA{R: lift(c.R), G: lift(c.G), B: lift(c.B), A: c.A}
}
