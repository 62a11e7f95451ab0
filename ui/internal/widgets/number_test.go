package widgets_test

import (
	"image"
	"testing"

	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/layout"

	"github.com/flaybench/flaybench/ui/internal/uitest"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// form is two number fields, 200 pixels wide, that slide from 0 to 10.
type form struct {
	*uitest.Driver
	values [2]float64
	last   widgets.Edit
}

func newForm(t *testing.T) *form {
	t.Helper()
	f, kit := &form{values: [2]float64{2, 4}}, widgets.NewKit()
	quantity := widgets.Quantity{Unit: "mm", Max: 100, SliderMax: 10, Default: 7, HasDefault: true}
	var fields [2]widgets.Number
	field := func(i int, label string) layout.Widget {
		return widgets.Wide(200, func(gtx layout.Context) layout.Dimensions {
			if value, edit := fields[i].Update(gtx, quantity, f.values[i]); edit != widgets.Unchanged {
				f.values[i], f.last = value, edit
			}
			return kit.Number(&fields[i], label, quantity, f.values[i]).Layout(gtx)
		})
	}
	f.Driver = uitest.New(t, image.Pt(800, 400), func(gtx layout.Context) layout.Dimensions {
		return kit.Layout(gtx, func(gtx layout.Context) layout.Dimensions {
			return widgets.Column(gtx, 0, field(0, "Skin"), field(1, "Fat"))
		})
	})
	return f
}

func (f *form) slide(pixels int) {
	f.Drag(pointer.ButtonPrimary, f.Center("Skin"), f.Center("Skin").Add(image.Pt(pixels, 0)))
}

func TestNumberGestures(t *testing.T) {
	for name, c := range map[string]struct {
		gesture func(*form)
		want    [2]float64
	}{
		"drag":                 {func(f *form) { f.slide(44) }, [2]float64{4.2, 4}},
		"drag stops at an end": {func(f *form) { f.slide(500) }, [2]float64{10, 4}},
		"Shift is fine":        {func(f *form) { f.Held = key.ModShift; f.slide(44) }, [2]float64{2.22, 4}},
		"Ctrl snaps":           {func(f *form) { f.Held = key.ModShortcut; f.slide(44) }, [2]float64{4, 4}},
		"type past the slider": {func(f *form) { f.Enter("Skin", "42,5 mm") }, [2]float64{42.5, 4}},
		"arrows":               {func(f *form) { f.Click("Skin"); f.Key(key.NameUpArrow, 0); f.Key(key.NameUpArrow, 0) }, [2]float64{2.2, 4}},
		"Escape while typing":  {func(f *form) { f.Click("Skin"); f.Type("9"); f.Key(key.NameEscape, 0) }, [2]float64{2, 4}},
		"click elsewhere":      {func(f *form) { f.Click("Skin"); f.Type("9"); f.ClickAt(image.Pt(500, 300)) }, [2]float64{9, 4}},
		"Backspace resets":     {func(f *form) { f.Move(f.Center("Fat")); f.Key(key.NameDeleteBackward, 0) }, [2]float64{2, 7}},
		"menu resets": {func(f *form) {
			f.Move(f.Center("Skin"))
			f.Press(pointer.ButtonSecondary)
			f.Release()
			f.Click("Reset to 7 mm")
		}, [2]float64{7, 4}},
		"Tab goes from field to field": {func(f *form) {
			f.Key(key.NameTab, 0)
			f.Type("1")
			f.Key(key.NameTab, 0)
			f.Type("3")
			f.Key(key.NameReturn, 0)
		}, [2]float64{1, 3}},
	} {
		t.Run(name, func(t *testing.T) {
			f := newForm(t)
			c.gesture(f)
			if f.values != c.want {
				t.Errorf("the values are %v; want %v", f.values, c.want)
			}
		})
	}
}

func TestEscapeCancelsADrag(t *testing.T) {
	f := newForm(t)
	f.Move(f.Center("Skin"))
	f.Press(pointer.ButtonPrimary)
	f.Move(image.Pt(180, 10))
	if f.last != widgets.Changing || f.values[0] == 2 {
		t.Fatalf("in mid-drag the value is %v, after edit %v", f.values[0], f.last)
	}
	f.Key(key.NameEscape, 0)
	f.Move(image.Pt(190, 10))
	f.Release()
	if f.last != widgets.Cancelled || f.values[0] != 2 {
		t.Errorf("the value is %v, after edit %v", f.values[0], f.last)
	}
}

func TestAnAmbiguousNumberGetsAMessage(t *testing.T) {
	f := newForm(t)
	f.Enter("Skin", "1,000")
	if f.values[0] != 2 || !f.Shows("type 1000 or 1.000") {
		t.Errorf("the value is %v, and the window says:\n%s", f.values[0], f.Text())
	}
}
