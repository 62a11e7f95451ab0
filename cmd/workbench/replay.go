package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"fmt"
	"strconv"
	"strings"

	"github.com/flaybench/flaybench/internal/base/savefile"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/tissue"
)

type replayCommand struct {
	sceneFlags
	JSON bool   `help:"Print the report as JSON."`
	CSV  string `placeholder:"FILE" help:"Also write the figures of every tick to this file."`
}

func (r *replayCommand) Run(ctx context.Context, c *console) error {
	scene, err := r.loadFor(ctx, c, r.CSV)
	if err != nil {
		return err
	}
	recording, err := c.record(ctx, scene)
	if err != nil {
		return err
	}
	if r.CSV != "" {
		if err := writeSeries(r.CSV, recording); err != nil {
			return err
		}
	}
	if r.JSON {
		return printJSON(c, recording)
	}
	if err := c.printHits(recording); err != nil {
		return err
	}
	c.printOutcome(recording)
	return nil
}

// record replays a scene under a progress bar.
func (c *console) record(ctx context.Context, scene replay.Scene) (*replay.Recording, error) {
	report, done := c.progress("Replaying")
	defer done()
	return replay.Run(ctx, scene, report)
}

func (c *console) printHits(r *replay.Recording) error {
	if len(r.Hits) == 0 {
		return nil
	}
	fmt.Fprintln(c.out, "Wounded area after each hit, in cm², by the layer that shows:")
	table := c.table()
	fmt.Fprintln(table, "hit\ttick\tskin\tfat\tmuscle\tcortex\tmarrow\tdepth mm\treached\t")
	for i, hit := range r.Hits {
		fmt.Fprintf(table, "%d\t%d\t", i+1, hit.Event.Tick)
		for _, areaMM2 := range hit.ExposedMM2 {
			fmt.Fprintf(table, "%.2f\t", areaMM2/100)
		}
		switch {
		case !hit.Landed:
			fmt.Fprintln(table, "-\tmissed\t")
		case hit.Severed:
			fmt.Fprintf(table, "%.2f\t%s\t  takes the part off\n", hit.DepthMM, hit.DeepestLayer)
		case hit.BoneReached:
			// Bone may lie shallower than the deepest point, as a rib does, or in the exit wound.
			hit.DeepestLayer = max(hit.DeepestLayer, tissue.Cortex)
			fmt.Fprintf(table, "%.2f\t%s\t  first bone in the %s\n", hit.DepthMM, hit.DeepestLayer, cmp.Or(hit.Zone, hit.Region.String()))
		default:
			fmt.Fprintf(table, "%.2f\t%s\t\n", hit.DepthMM, hit.DeepestLayer)
		}
	}
	fmt.Fprintln(table)
	return table.Flush()
}

func (c *console) printOutcome(r *replay.Recording) {
	end := r.At(r.Scene.Script.Ticks)
	line := func(label, text string) { fmt.Fprintf(c.out, "%-14s%s\n", label, text) }
	if tick, reached := r.FirstTick(sim.BoneExposed); reached {
		line("Bone", fmt.Sprintf("on hit %.0f, at tick %d", r.Measure(script.BoneHit, 0), tick))
	} else {
		line("Bone", "not reached")
	}
	line("Wounded", fmt.Sprintf("%.2f cm²", r.Measure(script.WoundedCM2, 0)))
	for _, piece := range r.Pieces {
		line("Cut off", fmt.Sprintf("%.2f kg at the %s, at tick %d", piece.MassKG, piece.Zone, piece.Tick))
	}
	for _, refusal := range r.Refusals {
		line("Not cut", fmt.Sprintf("at tick %d: %s", refusal.Tick, refusal.Cause))
	}
	guts := end.Guts
	tears := fmt.Sprintf("%d strands, %d of %d links torn, %d segments torn", guts.Strands, guts.LinksTorn, guts.Links, guts.SegmentsTorn)
	if tick, torn := r.FirstTick(sim.LinkTorn); torn {
		tears += fmt.Sprintf("; the first link at tick %d", tick)
	}
	line("Guts", tears)
	if b := end.Blood; b.ShedML > 0 {
		line("Blood", fmt.Sprintf("%.1f ml shed, %.1f ml on the ground, a pool %.0f mm wide", b.ShedML, b.OnGroundML, b.PoolWidthMM))
	}
	for _, expectation := range r.Scene.Script.Expectations {
		line("Expectation", verdict(r, expectation))
	}
	line("Wound digest", fmt.Sprintf("%016x", r.CanvasDigest))
	line("Guts digest", fmt.Sprintf("%016x", r.GutsDigest))
	line("Digest", fmt.Sprintf("%016x", end.Digest))
}

func verdict(r *replay.Recording, expectation script.Expectation) string {
	met, found := r.Judge(expectation)
	if met {
		return fmt.Sprintf("met: %s; found %s", expectation, found)
	}
	return fmt.Sprintf("MISSED: expected %s; found %s", expectation, found)
}

// writeSeries saves one row for each playhead.
func writeSeries(path string, r *replay.Recording) error {
	header := []string{"tick", "seconds"}
	for layer := range tissue.Layer(tissue.LayerCount) {
		header = append(header, layer.String()+"_mm2")
	}
	rows := [][]string{append(header, strings.Fields("wounded_mm2 depth_mm links_torn segments_torn greatest_strain digest")...)}
	flows := r.Scene.Preset.Blood.Flow
	if flows {
		rows[0] = append(rows[0], "blood_shed_ml", "blood_on_ground_ml", "pool_mm2")
	}
	decimal := func(x float32) string { return strconv.FormatFloat(float64(x), 'f', -1, 32) }
	for tick, sample := range r.Samples {
		row := []string{strconv.Itoa(tick), fmt.Sprintf("%.4f", float64(tick)/sim.TicksPerSecond)}
		for _, areaMM2 := range sample.ExposedMM2 {
			row = append(row, decimal(areaMM2))
		}
		// The prefix keeps a spreadsheet from reading a digest like 12e45… as a number.
		row = append(row, decimal(sample.WoundedMM2), decimal(sample.DepthMM), strconv.Itoa(sample.Guts.LinksTorn),
			strconv.Itoa(sample.Guts.SegmentsTorn), decimal(sample.Guts.GreatestStrain), fmt.Sprintf("0x%016x", sample.Digest))
		if b := &sample.Blood; flows {
			row = append(row, decimal(float32(b.ShedML)), decimal(float32(b.OnGroundML)), decimal(b.PoolMM2))
		}
		rows = append(rows, row)
	}
	var file bytes.Buffer
	if err := csv.NewWriter(&file).WriteAll(rows); err != nil {
		return err
	}
	return savefile.Write(path, file.Bytes())
}
