package theme

import (
	"sync"

	"eliasnaur.com/font/roboto/robotomedium"
	"eliasnaur.com/font/roboto/robotoregular"
	"gioui.org/font"
	"gioui.org/font/opentype"
	"gioui.org/text"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
)

// The fonts are built in, so that the window measures the same everywhere.
// Go supplies the arrows and shapes that Roboto lacks.
var (
	Regular = font.Font{Typeface: "Roboto, Go"}
	Strong  = font.Font{Typeface: "Roboto, Go", Weight: font.Medium}
	Mono    = font.Font{Typeface: "Go Mono"}
)

var faces = sync.OnceValue(func() []font.FontFace {
	return []font.FontFace{
		face(font.Font{Typeface: "Roboto"}, robotoregular.TTF),
		face(font.Font{Typeface: "Roboto", Weight: font.Medium}, robotomedium.TTF),
		face(font.Font{Typeface: "Go"}, goregular.TTF),
		face(Mono, gomono.TTF),
	}
})

func face(name font.Font, ttf []byte) font.FontFace {
	parsed, err := opentype.Parse(ttf)
	if err != nil {
		panic("theme: a built-in font is damaged: " + err.Error())
	}
	return font.FontFace{Font: name, Face: parsed}
}

// NewShaper returns a shaper for the theme's fonts. It falls back on the
// system's fonts for names in other scripts.
func NewShaper() *text.Shaper { return text.NewShaper(text.WithCollection(faces())) }
