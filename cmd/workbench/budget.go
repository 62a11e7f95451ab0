package main

import (
	"context"
	"fmt"

	"github.com/flaybench/flaybench/internal/report/budget"
	"github.com/flaybench/flaybench/sim/draw"
)

type budgetCommand struct {
	sceneFlags
	Tier string `placeholder:"NAME" enum:"masks,surface,carved" default:"carved" help:"How much is drawn: ${enum}."`
	JSON bool   `help:"Print the report as JSON."`
}

var tiers = map[string]draw.Tier{"masks": draw.TierMasks, "surface": draw.TierSurface, "carved": draw.TierCarved}

func (b *budgetCommand) Run(ctx context.Context, c *console) error {
	scene, err := b.load(ctx, c)
	if err != nil {
		return err
	}
	progress, done := c.progress("Measuring")
	report, err := budget.Measure(ctx, scene, tiers[b.Tier], progress)
	done()
	if err != nil {
		return err
	}
	if b.JSON {
		return printJSON(c, report)
	}
	for _, line := range report.Lines() {
		fmt.Fprintf(c.out, "%-14s%s\n", line[0], line[1])
	}
	return nil
}
