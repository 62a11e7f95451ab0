package export

import (
	"errors"
	"image/color"
	"slices"
	"strings"

	"github.com/flaybench/flaybench/internal/base/enum"
	"github.com/flaybench/flaybench/internal/base/suggest"
)

// Engine chooses how channels are packed, and which way a normal's green points.
type Engine uint8

// The engines.
const (
	GLTF Engine = iota
	Godot
	Unity
	Unreal
)

// packing is how an engine's standard material wants its roughness.
type packing struct {
	name     string
	channels Channels
	pack     func(roughness uint8) color.NRGBA
}

// Flesh is no metal, and the darkening of hollows is already in its colour.
const (
	noOcclusion = "ambient occlusion: always 1"
	noMetal     = "metalness: always 0"
)

var (
	orm = packing{
		"orm", Channels{Red: noOcclusion, Green: "roughness", Blue: noMetal},
		func(roughness uint8) color.NRGBA { return color.NRGBA{R: 255, G: roughness, A: 255} },
	}
	maskMap = packing{
		"maskmap", Channels{Red: noMetal, Green: noOcclusion, Blue: "detail mask: always 0", Alpha: "smoothness"},
		func(roughness uint8) color.NRGBA { return color.NRGBA{G: 255, A: 255 - roughness} },
	}
)

var engines = [...]struct {
	label     string
	packing   packing
	greenDown bool
}{
	GLTF:   {"glTF", orm, false},
	Godot:  {"Godot", orm, false},
	Unity:  {"Unity", maskMap, false},
	Unreal: {"Unreal", orm, true},
}

// normal converts a texel of a normal map whose green points up.
func (e Engine) normal(texel color.NRGBA) color.NRGBA {
	if engines[e].greenDown {
		texel.G = 255 - texel.G
	}
	return texel
}

// Engines lists every engine.
func Engines() []Engine { return []Engine{GLTF, Godot, Unity, Unreal} }

// Label returns the engine's name for people.
func (e Engine) Label() string {
	if int(e) >= len(engines) {
		return enum.Name(e)
	}
	return engines[e].label
}

// String returns the engine's name as flags and files spell it.
func (e Engine) String() string { return strings.ToLower(e.Label()) }

// MarshalText implements [encoding.TextMarshaler].
func (e Engine) MarshalText() ([]byte, error) { return []byte(e.String()), nil }

// UnmarshalText takes a name in any case.
func (e *Engine) UnmarshalText(text []byte) error {
	var names []string
	for _, engine := range Engines() {
		names = append(names, engine.String())
	}
	index := slices.Index(names, strings.ToLower(string(text)))
	if index < 0 {
		return errors.New(suggest.Unknown("engine", string(text), names))
	}
	*e = Engine(index)
	return nil
}
