package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/replay"
)

// console is where a command talks: results go to out, and all else to log.
type console struct {
	out io.Writer
	log *os.File
}

// printJSON writes one indented document.
func printJSON[T any](c *console, document T) error {
	encoder := json.NewEncoder(c.out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}

// table aligns tab-ended cells to the right. Flush it when done.
func (c *console) table() *tabwriter.Writer {
	return tabwriter.NewWriter(c.out, 0, 0, 2, ' ', tabwriter.AlignRight)
}

// warnOf passes on the faults that were forgiven in a model, which may be nil.
func (c *console) warnOf(m *model.Model) {
	if m == nil {
		return
	}
	for _, warning := range m.Warnings {
		fmt.Fprintf(c.log, "warning: %s: %s\n", m.Name, warning)
	}
}

// warnOfScene passes on what is likely to surprise in a scene.
func (c *console) warnOfScene(scene replay.Scene, scriptPath string) {
	for warning := range strings.Lines(scene.Warning()) {
		fmt.Fprintf(c.log, "warning: %s: %s\n", scriptPath, strings.TrimSpace(warning))
	}
}

// progress shows a bar, if a terminal is there to see it. Report may be called
// from any goroutine; done takes the bar away.
func (c *console) progress(label string) (report func(fraction float32), done func()) {
	const steps = 1000
	bar := progressbar.NewOptions(steps,
		progressbar.OptionSetWriter(c.log),
		progressbar.OptionSetDescription(label),
		progressbar.OptionSetVisibility(term.IsTerminal(int(c.log.Fd()))),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish())
	// A bar that cannot be drawn is no reason to stop the work.
	return func(fraction float32) { _ = bar.Set(int(fraction * steps)) }, func() { _ = bar.Finish() }
}
