package widgets

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var (
	thickness  = Quantity{Unit: "mm", Max: 2000, SliderMax: 10}
	compliance = Quantity{Max: 1, SliderMin: 1e-8, SliderMax: 1e-2, Logarithmic: true}
)

func TestParseUnderstandsHowPeopleWriteNumbers(t *testing.T) {
	for text, want := range map[string]float64{
		"0,2": 0.2, ".2": 0.2, "2e-1": 0.2, "0.2 mm": 0.2, " 0,2MM ": 0.2, "+5.": 5, "0,125": 0.125, "1.000": 1, "1.5 cm": 15,
	} {
		if got, err := thickness.Parse(text); err != nil || got != want {
			t.Errorf("%q gave %v, %v; want %v", text, got, err, want)
		}
	}
}

func TestParseNamesWhatIsWrong(t *testing.T) {
	for text, want := range map[string]string{
		"1,000": "ambiguous", "1.000,5": "separators", "": "not a number", "NaN": "not a number",
		"3 kg": "not understood", "-1": "from 0 to 2000 mm", "1e999": "from 0 to 2000 mm",
	} {
		if _, err := thickness.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v; want a message with %q", text, err, want)
		}
	}
	if _, err := (Quantity{Max: 9, Integer: true}).Parse("1.5"); err == nil {
		t.Error("a fraction was taken for a whole number")
	}
}

func TestWhatAFieldShowsReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.Float32Range(0, 2000).Draw(t, "value")
		if got, err := thickness.Parse(thickness.withUnit(float64(value))); err != nil || float32(got) != value {
			t.Fatalf("%v read back as %v, %v", value, got, err)
		}
	})
}

func TestLogarithmicSlidersStayInRangeAndReachZero(t *testing.T) {
	s := compliance.slider(1e-6)
	if low, high := s.value(0, normal), s.value(1, normal); low != 0 || float32(high) != 1e-2 {
		t.Errorf("the ends are %v and %v", low, high)
	}
	if low := (Quantity{Min: 1, Max: 4096, SliderMin: 32, SliderMax: 1024, Logarithmic: true}).slider(128).value(0, normal); low != 32 {
		t.Errorf("where zero is illegal the left end is %v", low)
	}
	rapid.Check(t, func(t *rapid.T) {
		value := s.value(rapid.Float64Range(0, 1).Draw(t, "place"), precision(rapid.IntRange(int(snapped), int(fine)).Draw(t, "precision")))
		if value != 0 && (value < compliance.SliderMin || value > compliance.SliderMax) {
			t.Fatalf("%v is outside the slider", value)
		}
	})
}
