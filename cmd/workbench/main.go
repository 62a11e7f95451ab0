// Command workbench is where artists tune how bodies take damage. With no
// sub-command it opens the window; the sub-commands need no display.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/flaybench/flaybench/internal/base/savefile"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/script"
)

type commands struct {
	Window  windowCommand  `cmd:"" default:"withargs" help:"Open the window. This is the default, so the word may be left out."`
	Replay  replayCommand  `cmd:"" help:"Run a script under a preset, and report what happened."`
	Render  renderCommand  `cmd:"" help:"Draw a moment of a script as a PNG, or its replay as a GIF or an MP4."`
	Compare compareCommand `cmd:"" help:"Run one script under several presets, or on several models."`
	Sweep   sweepCommand   `cmd:"" help:"Try many values of one or two parameters."`
	Solve   solveCommand   `cmd:"" help:"Find the values of a parameter that give an outcome."`
	Inspect inspectCommand `cmd:"" help:"Say whether a character is fit to be wounded."`
	Budget  budgetCommand  `cmd:"" help:"Say what a preset and script cost a game, in memory, uploads and time."`
	Export  exportCommand  `cmd:"" help:"Write a moment of a script as textures and glTF files."`
	Check   checkCommand   `cmd:"" help:"Validate presets, scripts and models, and run the scripts' expectations."`
	Schema  schemaCommand  `cmd:"" help:"Print the JSON Schema of presets or scripts, for a text editor."`

	Version kong.VersionFlag `help:"Print the version."`
}

// Exit statuses. Kong has its own for a command line that it cannot parse.
const (
	exitFailure     = 1
	exitInterrupted = 130
)

func main() {
	parsed := kong.Parse(&commands{},
		kong.Name("workbench"),
		kong.Description("Tune how bodies take damage.\n\nBuilt-in presets: ${presets}.\n\nBuilt-in scripts: ${scripts}."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Vars{
			"version": "workbench " + versionText(),
			"presets": strings.Join(presets.Builtins(), ", "),
			"scripts": strings.Join(script.Builtins(), ", "),
		}, viewNames, tuneNames)
	grace := commandGrace
	if parsed.Selected().Name == "window" {
		grace = windowGrace
	}
	parsed.BindTo(interruptible(grace), (*context.Context)(nil))

	exit(parsed.Run(&console{out: os.Stdout, log: os.Stderr}))
}

// exit ends the process with the outcome of its command, once no save is under
// way. Of two callers, the second waits for ever.
func exit(err error) {
	savefile.Stop()
	switch {
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(os.Stderr, "interrupted")
		os.Exit(exitInterrupted)
	case err != nil:
		fmt.Fprintln(os.Stderr, err)
		os.Exit(exitFailure)
	}
	os.Exit(0)
}

func versionText() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
