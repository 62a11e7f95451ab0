package presets

import (
	"fmt"
	"math"
	"strconv"

	"github.com/flaybench/flaybench/internal/base/enum"
	"github.com/flaybench/flaybench/internal/base/jsonfile"
	"github.com/flaybench/flaybench/internal/base/subject"
	"github.com/flaybench/flaybench/sim/blood"
)

// Parameter describes one dial of a [Preset], and reads and writes it.
// Files, sliders, sweeps and the schema are all made from these.
type Parameter struct {
	// Key is the path in a preset file, such as "layers.limb.fat_mm".
	Key string
	// Group is the heading under which the workbench lists it.
	Group             string
	Label, Unit, Help string
	Kind              Kind
	Affects           Effect
	// Min and Max are the hard range, outside which a value is refused.
	Min, Max float64
	// SliderMin and SliderMax are the useful range. On a logarithmic slider
	// SliderMin is above zero, even where Min is not.
	SliderMin, SliderMax float64
	Logarithmic          bool
	// Choices names the values 0, 1, … of a [Choice].
	Choices []string
	// Since is the file format that introduced the parameter.
	Since int
	// Owner names the region, weapon, surface or zone that it belongs to, if any.
	Owner string

	traits subject.Traits
	// Values from laterFrom up came with laterFormat, if that is set.
	laterFrom   float64
	laterFormat int

	get func(*Preset) value
	set func(*Preset, value)
	// noEffect may be nil.
	noEffect func(p *Preset, fitted bool) string
}

// value is a colour, or any other kind of value in its first place.
type value [3]float64

// Kind is the type of a parameter's value.
type Kind uint8

// The kinds. All but Color are read and written as a number; a Toggle is 0 or 1.
const (
	Real Kind = iota
	Integer
	Seed
	Toggle
	Choice
	Color
)

// Effect says what a change of a parameter alters.
type Effect uint8

// The effects.
const (
	// Look alters textures and meshes, but no digest. A living actor shows it at once.
	Look Effect = iota
	// Wounds alters what hits do to the canvas. It applies to new actors only.
	Wounds
	// Blows alters weapons and the masks they leave, from an actor's next hit on.
	Blows
	// Guts alters strands, from an actor's next step or spill on.
	Guts
	// Bleeding alters flowing blood, and no digest, from an actor's next step or hit on.
	Bleeding
)

// Number returns the parameter's value in p.
func (r Parameter) Number(p *Preset) float64 { return r.get(p)[0] }

// SetNumber changes the value in p, or refuses one outside the hard range.
func (r Parameter) SetNumber(p *Preset, number float64) error {
	if r.Kind == Color {
		return fmt.Errorf("%s is a colour, not a number", r.Key)
	}
	return r.store(p, value{number})
}

// Color returns the sRGB value of a [Color] parameter in p.
func (r Parameter) Color(p *Preset) [3]float32 { return r.get(p).color() }

// SetColor changes a [Color] parameter in p, or refuses a value outside the hard range.
func (r Parameter) SetColor(p *Preset, color [3]float32) error {
	if r.Kind != Color {
		return fmt.Errorf("%s is not a colour", r.Key)
	}
	return r.store(p, colorValue(color))
}

// Copy gives the parameter in to the value that it has in from.
// Copy from [Default] to reset it.
func (r Parameter) Copy(to, from *Preset) { r.set(to, r.get(from)) }

// Differs reports whether the parameter has different values in a and b.
func (r Parameter) Differs(a, b *Preset) bool {
	return r.get(a) != r.get(b) && (!r.Inherited(a) || !r.Inherited(b))
}

// Format returns the value in p as a person would write it, without the unit.
func (r Parameter) Format(p *Preset) string {
	if r.Kind == Choice {
		return r.choiceName(r.get(p))
	}
	return string(r.encode(p))
}

// unset reports a zero that the range forbids in a parameter newer than format 1, or a block of nothing but zeros.
// An older program that fills in a Preset by hand leaves these, and is still valid.
func (r Parameter) unset(p *Preset) bool {
	if r.traits.Topic == subject.OfBleeding && p.Blood == (blood.Settings{}) {
		return true
	}
	return r.Since > 1 && r.Min > 0 && r.get(p) == value{} || r.traits.Topic == subject.OfAnatomy && p.Anatomy == Anatomy{}
}

// formatOf returns the oldest format that can hold the value in p.
func (r Parameter) formatOf(p *Preset) int {
	if r.Number(p) >= r.laterFrom {
		return max(r.Since, r.laterFormat)
	}
	return r.Since
}

func (r Parameter) store(p *Preset, v value) error {
	err := r.check(v)
	if err == nil {
		r.set(p, v)
	}
	return err
}

func (r Parameter) check(v value) error {
	numbers := v[:1]
	if r.Kind == Color {
		numbers = v[:]
	}
	for _, number := range numbers {
		switch {
		case r.Kind == Real || r.Kind == Color:
			if x := float32(number); !(x >= float32(r.Min) && x <= float32(r.Max)) {
				return outOfRange(jsonfile.Float(x), jsonfile.Float(float32(r.Min)), jsonfile.Float(float32(r.Max)))
			}
		case number != math.Trunc(number):
			return fmt.Errorf("%g is not a whole number", number)
		case number < r.Min || number > r.Max:
			return outOfRange(jsonfile.JSON(strconv.FormatFloat(number, 'f', -1, 64)), jsonfile.Int(int64(r.Min)), jsonfile.Int(int64(r.Max)))
		}
	}
	return nil
}

func outOfRange(found, low, high jsonfile.JSON) error {
	return fmt.Errorf("%s is out of range: it must be from %s to %s", found, low, high)
}

func (r Parameter) choiceName(v value) string { return enum.Name(int(v[0]), r.Choices...) }

func (v value) color() [3]float32 { return [3]float32{float32(v[0]), float32(v[1]), float32(v[2])} }

func colorValue(c [3]float32) value { return value{float64(c[0]), float64(c[1]), float64(c[2])} }
