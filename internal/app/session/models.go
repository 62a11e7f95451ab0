package session

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flaybench/flaybench/internal/base/watch"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/script"
)

// modelKey is what a loaded model depends on. A slab's has no path.
type modelKey struct {
	path      string
	scale     float32
	clipsFrom string // paths, with a zero byte between them
	kindMasks string // patterns and paths in turn, each before a zero byte
}

func keyOf(target script.Target) modelKey {
	key := modelKey{path: target.Model, scale: cmp.Or(target.Scale, 1), clipsFrom: strings.Join(target.ClipsFrom, "\x00")}
	for _, pattern := range slices.Sorted(maps.Keys(target.KindMasks)) {
		key.kindMasks += pattern + "\x00" + target.KindMasks[pattern] + "\x00"
	}
	return key
}

func (k modelKey) maskPaths() map[string]string {
	paths := map[string]string{}
	for fields := strings.Split(k.kindMasks, "\x00"); len(fields) > 2; fields = fields[2:] {
		paths[fields[0]] = fields[1]
	}
	return paths
}

func (k modelKey) clipPaths() []string {
	if k.clipsFrom == "" {
		return nil
	}
	return strings.Split(k.clipsFrom, "\x00")
}

// loadedModel has its task while that runs, and then a model or an error. During a reload it keeps the old model.
type loadedModel struct {
	task   *Task
	model  *model.Model
	err    error
	stamps watch.Stamps // of its files, when it was read
}

// LoadModel reads a target's model afresh as a [Task], and calls done from
// [Session.Update]. If done points the script at the model, the panes use it
// without loading it again; after a failure nothing has changed.
func (s *Session) LoadModel(target script.Target, done func(*model.Model, error)) *Task {
	key := keyOf(target)
	return s.load(key, s.document.Preset().Character, nil, func(loaded loadedModel) {
		if loaded.err == nil {
			s.models[key] = &loaded
		}
		done(loaded.model, loaded.err)
	})
}

// load reads a model and lays out its atlas, which the mesh then keeps for the panes.
func (s *Session) load(key modelKey, character presets.Character, former watch.Stamps, done func(loadedModel)) *Task {
	const readingShare = 0.4
	var loaded *model.Model
	var stamps watch.Stamps
	work := func(ctx context.Context, progress func(float32)) (err error) {
		files := append(slices.Collect(maps.Keys(former)), key.clipPaths()...)
		files = slices.AppendSeq(files, maps.Values(key.maskPaths()))
		if !slices.Contains(model.Builtins(), key.path) {
			files = append(files, key.path)
		}
		stamps = watch.Stamp(files...)
		options := model.Options{Scale: key.scale, Progress: func(fraction float32) { progress(readingShare * fraction) }}
		loaded, err = model.Load(ctx, key.path, options)
		if err == nil {
			loaded, err = loaded.WithClipsFrom(ctx, key.scale, key.clipPaths()...)
		}
		if err == nil {
			loaded, err = loaded.WithKindMasks(ctx, key.maskPaths())
		}
		stamps = stampsAfter(key, loaded, stamps)
		if err == nil && character.AtlasSize > 0 {
			// If this size of atlas fails, the pane says so, and another may do.
			_, _ = loaded.Mesh.Atlas(character.AtlasSizeFor(loaded.Mesh), character.AtlasVersion)
		}
		return cmp.Or(err, ctx.Err())
	}
	return s.Start("Loading "+filepath.Base(key.path), work, func(err error) {
		if err != nil {
			loaded = nil
		}
		done(loadedModel{model: loaded, err: err, stamps: stamps})
	})
}

// loadModels starts on the models that the panes lack, and drops those that none shows.
func (s *Session) loadModels() {
	shown := map[modelKey]bool{}
	for i := range s.document.PaneCount() {
		pane := s.document.Pane(i)
		key := keyOf(pane.Script.Target)
		shown[key] = true
		if key.path == "" || s.models[key] != nil {
			continue
		}
		s.models[key] = &loadedModel{}
		s.refresh(key, s.models[key], pane.Preset.Character)
	}
	for key, entry := range s.models {
		if shown[key] {
			continue
		}
		delete(s.models, key)
		if entry.task != nil {
			entry.task.Cancel()
		}
	}
	s.watchModels()
}

// modelOf returns what is known of a script's model. For a slab that is nothing.
func (s *Session) modelOf(target script.Target) loadedModel {
	if entry := s.models[keyOf(target)]; entry != nil {
		return *entry
	}
	return loadedModel{}
}

func (s *Session) loading() bool {
	for _, entry := range s.models {
		if entry.task != nil {
			return true
		}
	}
	return false
}
