package plot_test

import (
	"image"
	"os"
	"path/filepath"
	"testing"

	"gioui.org/io/pointer"
	"gioui.org/layout"

	"github.com/flaybench/flaybench/internal/report/chart"
	"github.com/flaybench/flaybench/ui/internal/plot"
	"github.com/flaybench/flaybench/ui/internal/uitest"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// bench shows "rising", which is x, and "flat", which is 500, for x from 0 to 100.
type bench struct {
	*uitest.Driver
	graph  *plot.Graph
	picked float64
	folder string
}

func newBench(t *testing.T) *bench {
	t.Helper()
	var rising, flat chart.List
	for x := range 101 {
		rising, flat = append(rising, chart.Point{X: float64(x), Y: float64(x)}), append(flat, chart.Point{X: float64(x), Y: 500})
	}
	c := &chart.Chart{
		X: chart.Axis{Label: "Place"}, Y: chart.Axis{Label: "Depth", Unit: "mm"},
		Series: []chart.Series{{Name: "rising", Points: rising}, {Name: "flat", Points: flat, Dash: 1}},
	}
	b, kit := &bench{folder: t.TempDir()}, widgets.NewKit()
	b.graph = plot.NewGraph(kit, func(_, name string, write func(string) error) {
		if err := write(filepath.Join(b.folder, name)); err != nil {
			t.Error(err)
		}
	})
	b.Driver = uitest.New(t, image.Pt(800, 240), func(gtx layout.Context) layout.Dimensions {
		return kit.Layout(gtx, func(gtx layout.Context) layout.Dimensions {
			return b.graph.Layout(gtx, plot.Content{Chart: c, FileName: "depth", Pick: func(x float64) { b.picked = x }})
		})
	})
	return b
}

// at returns the point that lies a share of the way across the plot.
func (b *bench) at(percent int) image.Point {
	area := b.Find("Plot area").Inset(4)
	return image.Pt(area.Min.X+area.Dx()*percent/100, area.Min.Y+area.Dy()/2)
}

func TestHoverShowsValuesAndClicksAndDragsPick(t *testing.T) {
	b := newBench(t)
	b.Move(b.at(37))
	if !b.Shows("37 mm") || !b.Shows("500 mm") || b.picked != 0 {
		t.Errorf("picked %v, and shows:\n%s", b.picked, b.Text())
	}
	b.ClickAt(b.at(25))
	if b.picked != 25 {
		t.Errorf("a click picked %v", b.picked)
	}
	b.Drag(pointer.ButtonPrimary, b.at(25), b.at(102))
	if b.picked != 100 {
		t.Errorf("a drag past the end picked %v", b.picked)
	}
	b.Move(image.Pt(1, 1))
	if b.Shows("500 mm") {
		t.Error("the values stay after the pointer has left")
	}
}

func TestZoomKeepsWhatIsUnderThePointerAndPans(t *testing.T) {
	b := newBench(t)
	b.Move(b.at(40))
	for range 10 {
		b.Scroll(-120) // four times in all: 30 to 55
	}
	for _, c := range []struct{ percent, want int }{{40, 40}, {0, 30}, {80, 50}} {
		b.ClickAt(b.at(c.percent))
		if b.picked != float64(c.want) {
			t.Errorf("at %d%% lies %v, want %d", c.percent, b.picked, c.want)
		}
	}
	b.Drag(pointer.ButtonTertiary, b.at(80), b.at(40))
	b.ClickAt(b.at(40))
	if b.picked != 50 {
		t.Errorf("after panning, picked %v", b.picked)
	}
	b.Click("Show the whole plot")
	if b.graph.View.Zoomed() {
		t.Error("still zoomed")
	}
}

func TestAHiddenLineLeavesTheScaleAndTheSavedFile(t *testing.T) {
	b := newBench(t)
	b.Find("500")
	b.Click("Hide flat")
	if _, found := b.Lookup("500"); found {
		t.Error("the scale still reaches the hidden line")
	}
	b.Click("Save plot")
	b.Click("CSV…")
	const want = "Place,rising (mm)\n0,0\n1,1\n"
	if data, err := os.ReadFile(filepath.Join(b.folder, "depth.csv")); err != nil || string(data[:len(want)]) != want {
		t.Errorf("got %.60s, %v", data, err)
	}
	b.Click("Show flat")
	b.Find("500")
}
