// Command bench runs the benchmarks that have a target, and prints each beside
// its baseline from the same run. The raw results go to standard error.
package main

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"strings"
	"time"

	"golang.org/x/tools/benchmark/parse"
)

// A ratio compares two benchmarks.
type ratio struct{ work, baseline, measured, aim string }

const (
	yardstick = "Strands/6/plain"
	// A shared machine is slow for seconds on end, so repeats are spread over the whole run.
	rounds = 6
)

var speedups = []ratio{
	{"6 strands, 600 ticks", yardstick, "Strands/6/fast", "5"},
	{"The same as a whole `replay --json`", yardstick, "Report/6", "5"},
	{"The same without assembly", yardstick, "Strands/6/portable", "2.5"},
	{"256 strands, 600 ticks", "Strands/256/plain", "Strands/256/fast", "12"},
	{"The same as a whole `replay --json`", "Strands/256/plain", "Report/256", "12"},
	{"The same without assembly", "Strands/256/plain", "Strands/256/portable", "2.5"},
	{"A hit at 1024², with shading and areas", "Hit/plain", "Hit/fast", "50"},
	{"A watertight ray, smooth mesh", "Pick/smooth/watertight/plain", "Pick/smooth/watertight/fast", "100"},
	{"A watertight ray, lumpy mesh", "Pick/lumpy/watertight/plain", "Pick/lumpy/watertight/fast", "100"},
	{"A UV ray, smooth mesh", "Pick/smooth/uv/plain", "Pick/smooth/uv/fast", "100"},
	{"A UV ray, lumpy mesh", "Pick/lumpy/uv/plain", "Pick/lumpy/uv/fast", "100"},
}

var sliders = []ratio{
	{"A thickness, `reference`", yardstick, "Slider/reference/wound", "0.5"},
	{"A look, `reference`", yardstick, "Slider/reference/look", "0.5"},
	{"A compliance, `reference`", yardstick, "Slider/reference/guts", "0.5"},
	{"A thickness, `human`", yardstick, "Slider/human/wound", "3"},
	{"A look, `human`", yardstick, "Slider/human/look", "3"},
	{"A compliance, `human`", yardstick, "Slider/human/guts", "3"},
	{"A thickness, `realistic` on the guard", yardstick, "Slider/realistic/wound", "1.2"},
	{"A look, `realistic` on the guard", yardstick, "Slider/realistic/look", "0.5"},
	{"A compliance, `realistic` on the guard", yardstick, "Slider/realistic/guts", "1.5"},
}

// times holds the best of each benchmark's runs, in nanoseconds.
type times map[string]float64

func main() {
	best := times{}
	for range rounds {
		best.measure("1", "^Benchmark(Strands|Report|Hit|Pick)$", "./sim/viscera", "./sim/replay", "./sim/flay", "./sim/mesh")
		best.measure("2", "^BenchmarkSlider$", "./internal/app/session")
	}

	fmt.Println("| Work, on one core | Plain | Fast | Times as fast | At least |\n|---|--:|--:|--:|--:|")
	best.print(speedups, func(baseline, measured float64) float64 { return baseline / measured })
	fmt.Println("\n| Slider to picture, on two cores | Yardstick | Time | Yardsticks | At most |\n|---|--:|--:|--:|--:|")
	best.print(sliders, func(baseline, measured float64) float64 { return measured / baseline })
}

func (t times) measure(cores, pattern string, packages ...string) {
	var output bytes.Buffer
	arguments := []string{"test", "-p=1", "-run=^$", "-benchtime=300ms", "-cpu=" + cores, "-bench=" + pattern}
	command := exec.Command("go", append(arguments, packages...)...)
	command.Stdout, command.Stderr = io.MultiWriter(&output, os.Stderr), os.Stderr
	if err := command.Run(); err != nil {
		log.Fatal(err)
	}
	set, err := parse.ParseSet(&output)
	if err != nil {
		log.Fatal(err)
	}
	for name, runs := range set {
		name = strings.TrimSuffix(strings.TrimPrefix(name, "Benchmark"), "-"+cores)
		if took := runs[0].NsPerOp; t[name] == 0 || took < t[name] {
			t[name] = took
		}
	}
}

func (t times) print(ratios []ratio, compare func(baseline, measured float64) float64) {
	for _, r := range ratios {
		baseline, measured := t[r.baseline], t[r.measured]
		if baseline == 0 || measured == 0 {
			log.Fatalf("%s or %s did not run", r.baseline, r.measured)
		}
		fmt.Printf("| %s | %s | %s | %.3g | %s |\n", r.work, rounded(baseline), rounded(measured), compare(baseline, measured), r.aim)
	}
}

// rounded keeps three digits.
func rounded(nanoseconds float64) time.Duration {
	step := time.Duration(1)
	for float64(step) < nanoseconds/1000 {
		step *= 10
	}
	return time.Duration(nanoseconds).Round(step)
}
