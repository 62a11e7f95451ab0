package session

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/internal/base/watch"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/model"
)

// exportTime lets an exporter finish all of a model's files before they are read.
const exportTime = 400 * time.Millisecond

// stampsAfter returns the stamps by which to tell that a model needs loading again.
// Those from before it was read count, so that an export in the meantime is not missed.
func stampsAfter(key modelKey, loaded *model.Model, before watch.Stamps) watch.Stamps {
	if len(before) == 0 {
		return nil
	}
	if loaded == nil {
		// The file that it lacks is not known, but its arrival changes the folder.
		stamps := watch.Stamp(filepath.Dir(key.path))
		maps.Copy(stamps, before)
		return stamps
	}
	stamps := watch.Stamp(loaded.Files...)
	for path := range stamps {
		if stamp, known := before[path]; known {
			stamps[path] = stamp
		}
	}
	return stamps
}

// watchModels follows the files of the models on show.
func (s *Session) watchModels() {
	var paths []string
	for _, entry := range s.models {
		paths = slices.AppendSeq(paths, maps.Keys(entry.stamps))
	}
	s.watcher.Follow(paths)
}

// reloadModels starts on the models whose files have changed.
func (s *Session) reloadModels() {
	for key, entry := range s.models {
		if entry.task == nil && entry.stamps.Stale() {
			s.refresh(key, entry, s.document.Preset().Character)
		}
	}
}

// refresh loads a model into its entry. What was there stays on show meanwhile, and after a failure.
func (s *Session) refresh(key modelKey, entry *loadedModel, character presets.Character) {
	name := filepath.Base(key.path)
	entry.task = s.load(key, character, entry.stamps, func(next loadedModel) {
		cancelled := errors.Is(next.err, context.Canceled)
		switch {
		case entry.model == nil && cancelled:
			next.err = errors.New("loading " + name + " was cancelled: choose the model again to retry")
		case entry.model == nil:
		case next.err == nil:
			s.notices = append(s.notices, document.Notice{Text: name + " changed on disk and was reloaded."})
		default:
			if !cancelled {
				text := name + " changed on disk and cannot be read, so the open version stays: " + next.err.Error()
				s.notices = append(s.notices, document.Notice{Text: text, Problem: true})
			}
			next.model, next.err = entry.model, nil
		}
		*entry = next
		s.diskChanged.Store(true) // it may have, while this was loading
	})
}
