// Package film writes pictures and films of replays, for the commands and the window alike.
package film

import (
	"context"
	"fmt"
	"image"
	"math"
	"path/filepath"
	"strings"

	"github.com/flaybench/flaybench/internal/base/savefile"
	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/internal/render/sheet"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/replay"
)

// Format is a kind of file.
type Format uint8

// The formats.
const (
	PNG Format = iota
	GIF
	MP4
)

// MaxGIFSide bounds the memory of a GIF, whose frames are all held until it is written.
const MaxGIFSide = 1920

// turntableTicks is how long a turntable takes to go round.
const turntableTicks = 4 * sim.TicksPerSecond

// FormatOf tells the format from a path, and refuses one that cannot be written.
func FormatOf(path string) (Format, error) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".png":
		return PNG, nil
	case ".gif":
		return GIF, nil
	case ".mp4":
		if !sheet.HasFFmpeg() {
			return MP4, sheet.ErrNoFFmpeg
		}
		return MP4, nil
	}
	return PNG, fmt.Errorf("%s must end in .png or .gif, or in .mp4", path)
}

// Pane is one replay in the picture.
type Pane struct {
	Scene replay.Scene
	// Title, if set, goes under the pane, with Detail if that is set too.
	Title  string
	Detail func(tick int) string
}

// Take is some panes, seen from one camera.
type Take struct {
	Panes   []Pane
	Camera  render.Camera
	Size    image.Point // of each pane
	Options render.Options
	// A film runs from the playhead First to Last. A picture shows Last.
	First, Last int
	// Turntable makes a film hold the moment Last, and go once round it.
	Turntable bool
	// Difference draws how the first two panes differ, in place of all side by side.
	Difference bool
	// Wipe, if above 0, shows the first pane up to that share of the width, and the second beyond.
	Wipe float32
	// Footer, if set, draws what goes under a picture of some width.
	Footer func(width int) image.Image
}

// Save writes the take in the format that the path asks for.
func (t Take) Save(ctx context.Context, path string, progress func(fraction float32)) error {
	format, err := FormatOf(path)
	if err != nil {
		return err
	}
	r, err := t.load()
	if err != nil {
		return err
	}
	encode := [...]func(context.Context, func(float32)) ([]byte, error){PNG: r.png, GIF: r.gif, MP4: r.mp4}[format]
	file, err := encode(ctx, progress)
	if err != nil {
		return err
	}
	return savefile.Write(path, file)
}

// Picture returns the moment Last, without the footer.
func (t Take) Picture(ctx context.Context) (*image.RGBA, error) {
	r, err := t.load()
	if err != nil {
		return nil, err
	}
	return r.frame(ctx, moment{tick: t.Last})
}

// loadedTake is a take with a player and a renderer for each pane.
type loadedTake struct {
	Take
	players   []*replay.Player
	renderers []render.Renderer
}

func (t Take) load() (*loadedTake, error) {
	r := &loadedTake{Take: t, renderers: make([]render.Renderer, len(t.Panes))}
	for _, pane := range t.Panes {
		player, err := replay.NewPlayer(pane.Scene)
		if err != nil {
			return nil, err
		}
		player.SetMemoryCap(0) // it never seeks back
		r.players = append(r.players, player)
	}
	return r, nil
}

// moment is what one frame shows.
type moment struct {
	tick       int
	yawRadians float32
}

// moments lists the frames of a film with one every so many ticks.
func (t Take) moments(step int) (moments []moment) {
	if t.Turntable {
		for elapsed := 0; elapsed < turntableTicks; elapsed += step {
			moments = append(moments, moment{t.Last, 2 * math.Pi * float32(elapsed) / turntableTicks})
		}
		return moments
	}
	for tick := t.First; tick < t.Last; tick += step {
		moments = append(moments, moment{tick: tick})
	}
	return append(moments, moment{tick: t.Last})
}

func (r *loadedTake) frame(ctx context.Context, at moment) (*image.RGBA, error) {
	camera := r.Camera.Turn(at.yawRadians, 0)
	for i, pane := range r.Panes {
		if err := r.players[i].Seek(ctx, min(at.tick, pane.Scene.Script.Ticks)); err != nil {
			return nil, err
		}
	}
	if r.Difference {
		return r.difference(ctx, camera)
	}
	cells := make([]sheet.Cell, len(r.Panes))
	for i, pane := range r.Panes {
		picture, err := r.renderers[i].Draw(ctx, render.SubjectOf(r.players[i]), camera, r.Size, r.Options)
		if err != nil {
			return nil, err
		}
		if len(cells) == 1 && pane.Title == "" {
			return picture.Image, nil
		}
		cells[i] = sheet.Cell{Image: picture.Image, Title: pane.Title}
		if pane.Detail != nil {
			cells[i].Detail = pane.Detail(at.tick)
		}
	}
	if r.Wipe > 0 {
		return r.wipe(cells[0].Image, cells[1].Image), nil
	}
	columns := len(cells)
	if columns > 3 {
		columns = int(math.Ceil(math.Sqrt(float64(columns))))
	}
	return sheet.Grid(cells, columns), nil
}
