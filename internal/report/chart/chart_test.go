package chart_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/flaybench/flaybench/internal/report/chart"
	"github.com/flaybench/flaybench/sim/replay"
)

func TestGridLinesAreRound(t *testing.T) {
	for want, scale := range map[string]chart.Scale{
		"0|0.1|0.2|0.3":                       {Span: chart.Span{Max: 0.35}},
		"0|1|2":                               {Axis: chart.Axis{Integer: true}, Span: chart.Span{Max: 2}},
		"0 s|2 s|4 s|6 s|8 s|10 s":            {Axis: chart.Time, Span: chart.Span{Max: 600}},
		"tick 100|tick 102|tick 104|tick 106": {Axis: chart.Time, Span: chart.Span{Min: 99.5, Max: 107}},
		"1e-6|1e-5|0.0001|0.001":              {Axis: chart.Axis{Logarithmic: true}, Span: chart.Span{Min: 1e-6, Max: 2e-3}},
	} {
		var labels []string
		for _, line := range scale.Grid(5) {
			labels = append(labels, line.Label)
		}
		if got := strings.Join(labels, "|"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestThinningKeepsEverySpikeInFewPoints(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const columns = 10
		var points chart.List
		for i, y := range rapid.SliceOfN(rapid.Float64Range(-9, 9), 2, 400).Draw(t, "values") {
			points = append(points, chart.Point{X: float64(i), Y: y})
		}
		c := chart.Chart{Series: []chart.Series{{Points: points}}}
		drawing := c.Draw(c.Extent(), columns)
		line := drawing.Traces[0].Lines[0]
		if len(line) > 4*(columns+1) {
			t.Fatalf("%d points are left", len(line))
		}
		for _, p := range points {
			x, y := drawing.X.Place(p.X), drawing.Y.Place(p.Y)
			around := func(side float64) bool {
				return slices.ContainsFunc(line, func(q chart.Point) bool { return (q.Y-y)*side >= 0 })
			}
			if y < 0 || y > 1 || x < 0 || x > 1 || !around(1) || !around(-1) {
				t.Fatalf("%v lies outside the picture or the line", p)
			}
		}
	})
}

func awkwardChart() *chart.Chart {
	first, second := chart.Nth(0), chart.Nth(1)
	first.Group, first.Points = "=A <&> ü", chart.List{{X: 0, Y: 0.1}, {X: 1, Y: math.Inf(1)}, {X: 2, Y: -3}}
	second.Group, second.Points = "B", chart.List{{X: 1, Y: 4294967295}}
	return &chart.Chart{X: chart.Time, Y: chart.Axis{Label: "Depth", Unit: "mm"}, Series: []chart.Series{first, second}}
}

func saved(t *testing.T, c *chart.Chart, name string) []byte {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := c.Save(path, c.Extent()); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestCSVHasUnitsGapsAndNoFormulas(t *testing.T) {
	const want = "tick,seconds,'=A <&> ü (mm),B (mm)\n0,0,0.1,\n1,0.016666668,,4294967295\n2,0.033333335,-3,\n"
	if got := string(saved(t, awkwardChart(), "plot.CSV")); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestPicturesAreValidWhateverTheNames(t *testing.T) {
	for _, c := range []*chart.Chart{awkwardChart(), {}} {
		if _, err := png.Decode(bytes.NewReader(saved(t, c, "plot.png"))); err != nil {
			t.Error(err)
		}
	}
	var text string
	for decoder := xml.NewDecoder(bytes.NewReader(saved(t, awkwardChart(), "plot.svg"))); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		if data, ok := token.(xml.CharData); ok {
			text += string(data)
		}
	}
	if !strings.Contains(text, "=A <&> ü") || !strings.Contains(text, "Depth, mm") {
		t.Errorf("the SVG says %q", text)
	}
	if err := awkwardChart().Save(filepath.Join(t.TempDir(), "plot.jpg"), chart.Span{Max: 1}); err == nil {
		t.Error("an unknown extension was accepted")
	}
}

func TestRunsLeaveIntactSkinOutAndMarkBone(t *testing.T) {
	scene, err := replay.Load(t.Context(), "reference", "peel")
	if err != nil {
		t.Fatal(err)
	}
	recording, err := replay.Run(t.Context(), scene, nil)
	if err != nil {
		t.Fatal(err)
	}
	c := chart.OfRuns(chart.Area, []chart.Run{{"A", "A one", recording}, {"B", "B none", nil}, {"C", "C two", recording}})
	skin, _ := c.Series[0].At(0)
	if skin != 0 || len(c.Series) != 10 || c.Series[0].Dash == c.Series[5].Dash {
		t.Errorf("untouched skin counts %v, among %d series", skin, len(c.Series))
	}
	rules := c.Draw(c.Extent(), 100).Rules(c, func(string) chart.Point { return chart.Point{X: 0.1, Y: 0.1} })
	if len(rules) != 1 || rules[0].Label != "bone A, C" {
		t.Errorf("got %+v", rules)
	}
	shown := c.Without(map[chart.Key]bool{{Label: "fat"}: true, {Label: "A one", IsGroup: true}: true})
	if len(shown.Series) != 4 || len(shown.Marks) != 1 {
		t.Errorf("hiding left %d series and %d marks", len(shown.Series), len(shown.Marks))
	}
}
