//go:build cgo || windows

package ui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"

	"gioui.org/app"
	"gioui.org/io/system"
	"gioui.org/op"
	"gioui.org/unit"

	"github.com/flaybench/flaybench/internal/app/settings"
	"github.com/flaybench/flaybench/ui/internal/shell"
)

// Sizes of the window, in device-independent pixels.
const (
	firstWidth, firstHeight = 1280, 720
	leastWidth, leastHeight = 960, 540
)

// Run opens the window on presets, scripts and models, given by path or by
// built-in name. It must be called on the main goroutine, which some systems
// never give back; so when the window has closed it calls exit, which must end
// the process. If ctx ends, the window closes with no question, and unsaved work
// is offered back the next time.
func Run(ctx context.Context, files []string, exit func(error)) {
	if needsDisplay() && os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") == "" {
		exit(errors.New("there is no display to open the window on: neither DISPLAY nor WAYLAND_DISPLAY is set.\n" + subCommands))
		return
	}
	app.ID = "flaybench"
	go func() { exit(runWindow(ctx, files)) }()
	app.Main()
}

func needsDisplay() bool { return runtime.GOOS != "windows" && runtime.GOOS != "darwin" }

func runWindow(ctx context.Context, files []string) (err error) {
	configDir, err := settings.Dir()
	if err != nil {
		return fmt.Errorf("there is no folder for settings and autosaves: %w", err)
	}
	w := new(window)
	w.shell, err = shell.New(shell.Options{Files: files, ConfigDir: configDir, Wake: w.Invalidate})
	if err != nil {
		return err
	}
	// After a panic too, closing writes out the latest autosave.
	defer func() { err = errors.Join(err, w.shell.Close()) }()
	defer context.AfterFunc(ctx, w.Invalidate)()
	return w.run(ctx)
}

type window struct {
	app.Window
	shell *shell.Shell
	ops   op.Ops
	title string
	mode  app.WindowMode
	drawn bool
}

func (w *window) run(ctx context.Context) error {
	size := w.shell.Settings.Window
	w.title = w.shell.Title()
	w.Option(app.Title(w.title), app.MinSize(leastWidth, leastHeight),
		app.Size(unit.Dp(max(cmp.Or(size.WidthDP, firstWidth), leastWidth)), unit.Dp(max(cmp.Or(size.HeightDP, firstHeight), leastHeight))))
	if size.Maximized {
		w.Option(app.Maximized.Option())
	}
	for ctx.Err() == nil {
		switch e := w.Event().(type) {
		case app.FrameEvent:
			w.frame(e)
		case app.ConfigEvent:
			w.mode = e.Config.Mode
		case *app.ClosingEvent:
			if !w.shell.Done() {
				w.shell.Quit()
			}
			if !w.shell.Done() {
				e.Abort()
				w.Invalidate()
			}
		case app.DestroyEvent:
			return w.explain(e.Err)
		}
	}
	return ctx.Err()
}

func (w *window) frame(e app.FrameEvent) {
	w.shell.Layout(app.NewContext(&w.ops, e))
	e.Frame(&w.ops)
	if !w.drawn {
		routeQuit()
	}
	w.drawn = true
	noteTyping(w.shell.Typing())

	size := &w.shell.Settings.Window
	size.Maximized = w.mode == app.Maximized
	if w.mode == app.Windowed {
		size.WidthDP, size.HeightDP = int(e.Metric.PxToDp(e.Size.X)+0.5), int(e.Metric.PxToDp(e.Size.Y)+0.5)
	}
	// Setting an option brings another frame, so an idle window must not.
	if title := w.shell.Title(); title != w.title {
		w.title = title
		w.Option(app.Title(title))
	}
	if w.shell.Done() {
		w.Perform(system.ActionClose)
	}
}

// explain rewords a failure to open, for which Gio blames Wayland even on X11.
func (w *window) explain(err error) error {
	if err == nil || w.drawn || !needsDisplay() {
		return err
	}
	return fmt.Errorf("the window could not be opened with DISPLAY=%q and WAYLAND_DISPLAY=%q (%w).\n%s",
		os.Getenv("DISPLAY"), os.Getenv("WAYLAND_DISPLAY"), err, subCommands)
}
