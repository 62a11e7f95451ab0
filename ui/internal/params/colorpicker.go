package params

import (
	"image"
	"image/color"
	"math"
	"strings"

	"gioui.org/f32"
	"gioui.org/io/event"
	"gioui.org/io/pointer"
	"gioui.org/io/semantic"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/op/clip"
	"gioui.org/op/paint"
	"gioui.org/unit"
	"github.com/lucasb-eyer/go-colorful"

	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

var channelNames = [3]string{"Red", "Green", "Blue"}

// colorPicker edits an sRGB colour by hue, saturation and value, by channel or in hexadecimal.
type colorPicker struct {
	kit *widgets.Kit

	value, defaultValue [3]float32
	known               bool // whether value has been set
	// Greys and black lose their hue, which must not make the markers jump.
	hue, saturation, brightness float64

	shades, hues pad
	shadesHue    float64 // that the picture of shades was made for
	channels     [3]widgets.Number
	hex          widgets.TextField
}

func colorOf(c [3]float32) colorful.Color {
	return colorful.Color{R: float64(c[0]), G: float64(c[1]), B: float64(c[2])}.Clamped()
}

// channelsOf rounds to three decimals, which keeps files readable and every 8-bit colour apart.
func channelsOf(c colorful.Color) [3]float32 {
	round := func(v float64) float32 { return float32(math.Round(v*1000) / 1000) }
	return [3]float32{round(c.R), round(c.G), round(c.B)}
}

func hexOf(c [3]float32) string { return colorOf(c).Hex() }

// inkOn returns a colour for text that reads on a background.
func inkOn(background [3]float32) color.NRGBA {
	if lightness, _, _ := colorOf(background).Lab(); lightness > 0.55 {
		return theme.Window
	}
	return theme.Bright
}

func (c *colorPicker) quantity(channel int) widgets.Quantity {
	return widgets.Quantity{Max: 1, Default: float64(c.defaultValue[channel]), HasDefault: true}
}

func (c *colorPicker) update(gtx layout.Context, value, defaultValue [3]float32) ([3]float32, widgets.Edit) {
	c.defaultValue = defaultValue
	if value != c.value || !c.known {
		c.adopt(value)
	}
	shade, shadeEdit := c.shades.update(gtx)
	if shadeEdit != widgets.Unchanged {
		c.saturation, c.brightness = float64(shade.X), float64(1-shade.Y)
	}
	hue, hueEdit := c.hues.update(gtx)
	if hueEdit != widgets.Unchanged {
		c.hue = 359.9 * float64(hue.X)
	}
	if edit := max(shadeEdit, hueEdit); edit != widgets.Unchanged {
		c.value = channelsOf(colorful.Hsv(c.hue, c.saturation, c.brightness))
		c.hex.SetText(hexOf(c.value))
		return c.value, edit
	}
	for i := range c.channels {
		if channel, edit := c.channels[i].Update(gtx, c.quantity(i), float64(value[i])); edit != widgets.Unchanged {
			value[i] = float32(channel)
			c.adopt(value)
			return value, edit
		}
	}
	return c.updateHex(gtx)
}

func (c *colorPicker) updateHex(gtx layout.Context) ([3]float32, widgets.Edit) {
	event := c.hex.Update(gtx)
	if event == widgets.Escaped {
		c.hex.SetText(hexOf(c.value))
		widgets.Blur(gtx)
	}
	if event != widgets.Submitted {
		return c.value, widgets.Unchanged
	}
	typed, err := colorful.Hex("#" + strings.TrimPrefix(strings.TrimSpace(c.hex.Text()), "#"))
	if err != nil {
		c.kit.Warn("“" + c.hex.Text() + "” is not a colour: type six hexadecimal digits, such as " + hexOf(c.value))
		return c.value, widgets.Unchanged
	}
	widgets.Blur(gtx)
	c.adopt(channelsOf(typed))
	return c.value, widgets.Done
}

func (c *colorPicker) adopt(value [3]float32) {
	c.value, c.known = value, true
	c.hex.SetText(hexOf(value))
	hue, saturation, brightness := colorOf(value).Hsv()
	c.brightness = brightness
	if brightness > 0 {
		c.saturation = saturation
	}
	if saturation > 0 {
		c.hue = hue
	}
}

func (c *colorPicker) layout(gtx layout.Context) layout.Dimensions {
	if c.hues.picture.Size() == (image.Point{}) {
		c.hues.paint(func(x, _ float64) colorful.Color { return colorful.Hsv(359.9*x, 1, 1) })
		c.shadesHue = -1
	}
	if c.shadesHue != c.hue {
		c.shadesHue = c.hue
		c.shades.paint(func(x, y float64) colorful.Color { return colorful.Hsv(c.hue, x, 1-y) })
	}
	rows := []layout.Widget{
		c.shades.widget("Saturation and value", 140, f32.Pt(float32(c.saturation), float32(1-c.brightness))),
		c.hues.widget("Hue", theme.Large, f32.Pt(float32(c.hue/360), 0.5)),
	}
	for i, name := range channelNames {
		rows = append(rows, c.kit.Number(&c.channels[i], name, c.quantity(i), float64(c.value[i])).Layout)
	}
	rows = append(rows, c.kit.Labelled("Hex", c.kit.TextField(&c.hex, "Hex colour").Layout))
	return widgets.Wide(220, func(gtx layout.Context) layout.Dimensions { return widgets.Column(gtx, theme.Small, rows...) })(gtx)
}

// pad is a gradient on which a point is dragged. Places run from 0 to 1 on both axes.
type pad struct {
	picture  paint.ImageOp
	size     f32.Point
	dragging bool
}

func (p *pad) paint(colorAt func(x, y float64) colorful.Color) {
	const side = 64
	pixels := image.NewRGBA(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			pixels.Set(x, y, colorAt(float64(x)/(side-1), float64(y)/(side-1)).Clamped())
		}
	}
	p.picture = paint.NewImageOp(pixels)
}

func (p *pad) update(gtx layout.Context) (place f32.Point, edit widgets.Edit) {
	for e := range widgets.PointerEvents(gtx, pointer.Filter{Target: p, Kinds: pointer.Press | pointer.Drag | pointer.Release}) {
		p.dragging = p.dragging || e.Kind == pointer.Press
		if !p.dragging {
			continue
		}
		place = f32.Pt(min(max(e.Position.X/p.size.X, 0), 1), min(max(e.Position.Y/p.size.Y, 0), 1))
		edit = widgets.Changing
		switch e.Kind {
		case pointer.Release:
			edit, p.dragging = widgets.Done, false
		case pointer.Cancel:
			edit, p.dragging = widgets.Cancelled, false
		}
	}
	if p.dragging && widgets.Pressed(gtx, widgets.Escape) {
		edit, p.dragging = widgets.Cancelled, false
	}
	return place, edit
}

func (p *pad) widget(name string, height unit.Dp, place f32.Point) layout.Widget {
	return func(gtx layout.Context) layout.Dimensions {
		bounds := image.Rect(0, 0, max(gtx.Constraints.Max.X, 1), gtx.Dp(height))
		p.size = layout.FPt(bounds.Max)
		area := clip.UniformRRect(bounds, gtx.Dp(theme.Radius)).Push(gtx.Ops)
		event.Op(gtx.Ops, p)
		semantic.DescriptionOp(name).Add(gtx.Ops)
		texels := layout.FPt(p.picture.Size())
		stretch := op.Affine(f32.AffineId().Scale(f32.Point{}, f32.Pt(p.size.X/texels.X, p.size.Y/texels.Y))).Push(gtx.Ops)
		p.picture.Add(gtx.Ops)
		paint.PaintOp{}.Add(gtx.Ops)
		stretch.Pop()
		area.Pop()

		marker := f32.Pt(place.X*p.size.X, place.Y*p.size.Y).Round()
		widgets.Disc(gtx, marker, gtx.Dp(5), theme.Window)
		widgets.Disc(gtx, marker, gtx.Dp(4), theme.Bright)
		return layout.Dimensions{Size: bounds.Max}
	}
}
