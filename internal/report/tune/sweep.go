package tune

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"sync"

	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/internal/tables"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/replay"
)

// Limits on a sweep.
const (
	DefaultSteps = 6
	MaxCells     = 400
	// MaxPixels bounds all the pictures together.
	MaxPixels = 100_000_000
)

// Axis is a parameter and the values to try, in rising order.
type Axis struct {
	presets.Parameter
	Values []float64
}

// Sweep is a scene to replay for every combination of some values.
type Sweep struct {
	Scene replay.Scene
	// Tick is the playhead at which to look. 0 means the end.
	Tick int
	// Zone, if set, holds the outcomes of wounds to one zone.
	Zone string
	// Axes has one or two entries. The first runs across the sheet, and the second down.
	Axes []Axis

	// Size is that of each picture. Zero asks for none.
	Size    image.Point
	Camera  render.Camera
	Options render.Options
}

// Cell is the result for one combination of values.
type Cell struct {
	// Settings has an entry for each axis.
	Settings []Setting
	// Done is false while the rest is still to come.
	Done bool
	Outcome
	Picture *image.RGBA
}

// Title words the cell's settings.
func (c Cell) Title() string {
	words := make([]string, len(c.Settings))
	for i, setting := range c.Settings {
		words[i] = setting.String()
	}
	return strings.Join(words, ", ")
}

// Check refuses a sweep that cannot be run, or that is past the limits.
func (s Sweep) Check() error {
	if len(s.Axes) < 1 || len(s.Axes) > 2 {
		return fmt.Errorf("a sweep varies one or two parameters, not %d", len(s.Axes))
	}
	if len(s.Axes) == 2 && s.Axes[0].Key == s.Axes[1].Key {
		return fmt.Errorf("%s is varied twice", s.Axes[0].Key)
	}
	count := 1
	for _, axis := range s.Axes {
		count *= len(axis.Values)
	}
	if count < 1 || count > MaxCells {
		return fmt.Errorf("that makes %d replays: a sweep has from 1 to %d", count, MaxCells)
	}
	if pixels := count * s.Size.X * s.Size.Y; pixels > MaxPixels {
		return fmt.Errorf("%d pictures of %dx%d make %d megapixels, and the limit is %d",
			count, s.Size.X, s.Size.Y, pixels/1e6, MaxPixels/1_000_000)
	}
	_, err := upTo(s.Scene, s.Tick)
	faults := []error{err, s.Scene.CheckZone(s.Zone)}
	for _, axis := range s.Axes {
		for _, value := range axis.Values {
			_, err := Apply(s.Scene.Preset, Setting{axis.Parameter, value})
			faults = append(faults, err)
		}
	}
	return errors.Join(faults...)
}

// Warnings says which parameters change nothing in any cell, and why.
func (s Sweep) Warnings() (warnings []string) {
	// A model is given the benefit of the doubt, as only fitting tells whether it has anatomy.
	target := s.Scene.Script.Target
	mayBeFitted := target.Model != "" || target.Zone != ""
	for _, axis := range s.Axes {
		var reason string
		tells := func(cell Cell) bool {
			preset, err := Apply(s.Scene.Preset, cell.Settings...)
			if err == nil {
				reason = tables.NoEffect(axis.Parameter, preset, mayBeFitted && preset.Anatomy.Fitted)
			}
			return err != nil || reason == ""
		}
		if !slices.ContainsFunc(s.Blank().Cells, tells) {
			warnings = append(warnings, axis.Key+" has no effect here. "+reason)
		}
	}
	return warnings
}

// Blank returns the sweep's sheet with no cell done.
func (s Sweep) Blank() Sheet {
	cells := []Cell{{}}
	for _, axis := range s.Axes {
		var grown []Cell
		for _, value := range axis.Values {
			for _, cell := range cells {
				grown = append(grown, Cell{Settings: append(slices.Clip(cell.Settings), Setting{axis.Parameter, value})})
			}
		}
		cells = grown
	}
	return Sheet{s.Axes, cells}
}

// Run replays every cell. As each is done it calls deliver, from one goroutine
// at a time, with the sheet so far; the callee may keep that.
func (s Sweep) Run(ctx context.Context, deliver func(Sheet)) (Sheet, error) {
	if err := s.Check(); err != nil {
		return Sheet{}, err
	}
	scene, _ := upTo(s.Scene, s.Tick) // it was checked
	var mu sync.Mutex
	blank := s.Blank()
	sheet := blank
	last := blank.Cells[len(blank.Cells)-1]
	err := newRunners(scene, s.Size, last.Settings...).each(ctx, len(blank.Cells), func(ctx context.Context, r *runner, index int) error {
		cell := blank.Cells[index]
		if err := s.fill(ctx, r, scene, &cell); err != nil {
			return fmt.Errorf("with %s: %w", cell.Title(), err)
		}
		mu.Lock()
		defer mu.Unlock()
		sheet = sheet.with(index, cell)
		deliver(sheet)
		return nil
	})
	return sheet, err
}

func (s Sweep) fill(ctx context.Context, r *runner, scene replay.Scene, cell *Cell) (err error) {
	scene.Preset, err = Apply(scene.Preset, cell.Settings...)
	if err != nil {
		return err
	}
	recording, err := r.run(ctx, scene)
	if err != nil {
		return err
	}
	cell.Done, cell.Outcome = true, OutcomeAt(recording.InZone(s.Zone), scene.Script.Ticks)
	if s.Size == (image.Point{}) {
		return nil
	}
	if err := r.player.Seek(ctx, scene.Script.Ticks); err != nil {
		return err
	}
	picture, err := r.renderer.Draw(ctx, render.SubjectOf(r.player), s.Camera, s.Size, s.Options)
	if err == nil {
		cell.Picture = picture.Image
	}
	return err
}
