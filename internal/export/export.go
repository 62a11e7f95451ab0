// Package export writes a moment of a replay as files that other tools open:
// textures, glTF scenes, and a manifest that explains them.
package export

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"sync"

	"github.com/flaybench/flaybench/internal/export/scene"
	"github.com/flaybench/flaybench/internal/kernel/parallel"
	"github.com/flaybench/flaybench/internal/overwrite"
	"github.com/flaybench/flaybench/sim/replay"
)

// Options says what to export.
type Options struct {
	// Tick is the playhead, from 0 to the script's length.
	Tick   int
	Engine Engine
	// BakeSpill adds a clip in which the guts move as they did up to the playhead.
	BakeSpill bool
	// Replace allows files of the same names to be overwritten, and those left
	// over from an earlier export to be removed. No other file is ever touched.
	Replace bool
	// Inputs are never replaced. Nor are the files that the scene itself knows of.
	Inputs overwrite.Inputs
	// Progress, if set, is given values that rise to 1, by one goroutine at a time.
	Progress func(fraction float32)
}

// Where each stage ends on the way from 0 to 1.
const (
	replayed      = 0.2
	spillRecorded = 0.3
	sceneMade     = 0.65
)

// output is a file that is still to be made.
type output struct {
	File
	encode func() ([]byte, error)
	data   []byte
}

// Write exports into a folder, which it creates if need be. After an error,
// such as [ErrExists] or that of the context, the folder is as it was.
func Write(ctx context.Context, s replay.Scene, folder string, options Options) (*Manifest, error) {
	if options.Tick < 0 || options.Tick > s.Script.Ticks {
		return nil, fmt.Errorf("tick %d is out of range: the script runs from 0 to %d", options.Tick, s.Script.Ticks)
	}
	if options.Progress == nil {
		options.Progress = func(float32) {}
	}
	target := destination{filepath.Clean(folder), options.Replace, append(overwrite.InputsOf(s, ""), options.Inputs...)}
	if _, err := target.inTheWay(fileNames(s, options.Engine)); err != nil {
		return nil, err
	}
	player, spill, err := play(ctx, s, options)
	if err != nil {
		return nil, err
	}
	// This alone uses the actor; the rest is made from copies, on all cores.
	moment, err := scene.Moment(ctx, player, spill)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", sceneName, err)
	}
	options.Progress(sceneMade)
	outputs := append(models(s, player.Actor().Atlas(), moment), textures(s, player.Actor(), options.Engine)...)
	if err := encodeAll(ctx, outputs, between(options.Progress, sceneMade, 1)); err != nil {
		return nil, err
	}
	manifest := describe(s, player.Actor(), spill, options, outputs)
	text, err := manifest.encode()
	if err != nil {
		return nil, err
	}
	outputs = append(outputs, output{File: File{Name: ManifestName}, data: text})
	if err := target.commit(ctx, outputs); err != nil {
		return nil, err
	}
	return manifest, nil
}

// play runs a scene to the playhead. An export always has a normal map, so a preset
// without one gets that of its craters alone, which is how the viewport lights them.
func play(ctx context.Context, s replay.Scene, options Options) (player *replay.Player, spill *scene.Spill, err error) {
	if !s.Preset.Flay.NormalMap {
		s.Preset = s.Preset.Clone()
		s.Preset.Flay.NormalMap, s.Preset.Flay.Relief = true, 0
	}
	if player, err = replay.NewPlayer(s); err != nil {
		return nil, nil, err
	}
	player.SetProgress(between(options.Progress, 0, replayed))
	err = player.Seek(ctx, options.Tick)
	if err == nil && options.BakeSpill {
		player.SetProgress(nil)
		spill, err = scene.RecordSpill(ctx, player, between(options.Progress, replayed, spillRecorded))
	}
	return player, spill, err
}

func encodeAll(ctx context.Context, outputs []output, progress func(float32)) (failure error) {
	var mutex sync.Mutex
	done := 0
	parallel.Runs(ctx, len(outputs), 1, func(i, _ int) {
		data, err := outputs[i].encode()
		mutex.Lock()
		defer mutex.Unlock()
		outputs[i].data = data
		if err != nil {
			failure = fmt.Errorf("%s: %w", outputs[i].Name, err)
		}
		done++
		progress(float32(done) / float32(len(outputs)))
	})
	return cmp.Or(ctx.Err(), failure)
}

// between fits the progress of one stage into that of the whole.
func between(progress func(float32), from, to float32) func(float32) {
	return func(fraction float32) { progress(from*(1-fraction) + to*fraction) }
}
