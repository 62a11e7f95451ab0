package chart

import (
	"slices"

	"github.com/flaybench/flaybench/internal/base/enum"
	"github.com/flaybench/flaybench/internal/base/palette"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/tissue"
)

// Quantity is something about a replay that changes over time.
type Quantity uint8

// The quantities.
const (
	Area Quantity = iota
	Depth
	Wounded
	LinksTorn
	Strain
	BloodShed
	PoolArea
)

// QuantityNames holds the name of each [Quantity], for flags and files.
var QuantityNames = []string{"area", "depth", "wounded", "links", "strain", "blood", "pool"}

func (q Quantity) String() string { return enum.Name(q, QuantityNames...) }

// Axis returns what the quantity is called and measured in.
func (q Quantity) Axis() Axis {
	return [...]Axis{
		Area:      {Label: "Exposed area", Unit: "cm²", Hundredths: true},
		Depth:     {Label: "Greatest depth", Unit: "mm", Hundredths: true},
		Wounded:   {Label: "Wounded area", Unit: "cm²", Hundredths: true},
		LinksTorn: {Label: "Links torn", Integer: true},
		Strain:    {Label: "Greatest strain"},
		BloodShed: {Label: "Blood shed", Unit: "ml", Hundredths: true},
		PoolArea:  {Label: "Pool area", Unit: "cm²", Hundredths: true},
	}[q]
}

// OfGuts reports whether the quantity is of guts, as opposed to wounds.
func (q Quantity) OfGuts() bool { return q == LinksTorn || q == Strain }

// OfBlood reports whether the quantity is of flowing blood.
func (q Quantity) OfBlood() bool { return q == BloodShed || q == PoolArea }

// Run is one replay among those that are compared.
type Run struct {
	// Letter is "A", "B" and so on, and Title the letter with a name.
	Letter, Title string
	// Recording may be nil. The run then has no lines, and the others keep their styles.
	Recording *replay.Recording
}

// Suited returns the quantity that says most about some runs.
func Suited(runs []Run) Quantity {
	some := func(test func(*replay.Recording) bool) bool {
		return slices.ContainsFunc(runs, func(run Run) bool { return run.Recording != nil && test(run.Recording) })
	}
	if !some(func(r *replay.Recording) bool { return len(r.Hits) > 0 }) && some(HasGuts) {
		return LinksTorn
	}
	// A line for each layer of each run would be too many to read.
	if len(runs) > 2 {
		return Wounded
	}
	return Area
}

// HasGuts reports whether anything is ever spilled in a recording.
func HasGuts(r *replay.Recording) bool {
	return slices.ContainsFunc(r.Samples, func(s replay.Sample) bool { return s.Guts.Strands > 0 })
}

// HasBlood reports whether any blood flows in a recording.
func HasBlood(r *replay.Recording) bool { return r.At(len(r.Samples)).Blood.ShedML > 0 }

// OfRuns charts a quantity against time, with the runs overlaid. Areas count
// only wounded surface, so intact skin does not flatten the other lines.
func OfRuns(quantity Quantity, runs []Run) *Chart {
	c := &Chart{X: Time, Y: quantity.Axis()}
	for i, run := range runs {
		if run.Recording == nil {
			continue
		}
		line, suffix := Nth(i), ""
		if len(runs) > 1 {
			line.Group, suffix = run.Title, " "+run.Letter
		}
		c.Series = append(c.Series, quantity.series(line, run.Recording)...)

		mark := func(at float64, label string) Mark {
			return Mark{At: at, Label: label + suffix, Group: line.Group, Dash: line.Dash}
		}
		kind, label := sim.BoneExposed, "bone"
		if quantity.OfGuts() {
			kind, label = sim.LinkTorn, "first tear"
		}
		first := slices.IndexFunc(run.Recording.Marks, func(m replay.Mark) bool { return m.Kind == kind })
		if first >= 0 && !quantity.OfBlood() {
			c.Marks = append(c.Marks, mark(float64(run.Recording.Marks[first].Tick), label))
		}
		if tick, found := run.Recording.FirstTick(sim.Severed); found && !quantity.OfGuts() {
			c.Marks = append(c.Marks, mark(float64(tick), "off"))
		}
		if quantity == Strain {
			c.Levels = append(c.Levels, mark(float64(run.Recording.Scene.Preset.Viscera.TearStrain), "tear strain"))
		}
	}
	return c
}

// series returns a recording's lines, in the style of one that is given.
func (q Quantity) series(line Series, r *replay.Recording) []Series {
	const mm2PerCM2 = 100
	line.Stepped = q != Strain && !q.OfBlood()
	switch q {
	case Depth:
		line.Points = samples{r, func(s *replay.Sample) float32 { return s.DepthMM }}
	case Wounded:
		line.Points = samples{r, func(s *replay.Sample) float32 { return s.WoundedMM2 / mm2PerCM2 }}
	case LinksTorn:
		line.Points = samples{r, func(s *replay.Sample) float32 { return float32(s.Guts.LinksTorn) }}
	case BloodShed:
		grounded := line
		line.Name, line.Color = "shed", palette.Layer(tissue.Muscle)
		line.Points = samples{r, func(s *replay.Sample) float32 { return float32(s.Blood.ShedML) }}
		grounded.Name, grounded.Color = "on the ground", palette.Layer(tissue.Skin)
		grounded.Points = samples{r, func(s *replay.Sample) float32 { return float32(s.Blood.OnGroundML) }}
		return []Series{line, grounded}
	case PoolArea:
		line.Points = samples{r, func(s *replay.Sample) float32 { return s.Blood.PoolMM2 / mm2PerCM2 }}
	case Strain:
		line.Points = samples{r, func(s *replay.Sample) float32 { return s.Guts.GreatestStrain }}
	default:
		var layers []Series
		for layer := range tissue.Layer(tissue.LayerCount) {
			line.Name, line.Color, line.Marker = layer.String(), palette.Layer(layer), Marker(layer+1)
			line.Points = samples{r, func(s *replay.Sample) float32 { return s.ExposedMM2[layer] / mm2PerCM2 }}
			layers = append(layers, line)
		}
		return layers
	}
	return []Series{line}
}

// samples are the [Points] of one figure of a recording.
type samples struct {
	*replay.Recording
	figure func(*replay.Sample) float32
}

func (s samples) Len() int { return len(s.Samples) }

func (s samples) XY(tick int) (x, y float64) {
	return float64(tick), float64(s.figure(&s.Samples[tick]))
}
