package document

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// Recovery describes unsaved work left by a window that did not close properly.
type Recovery struct {
	SavedAt time.Time
	// Unsaved names the presets and scripts that had edits.
	Unsaved []File
}

// orphan is a recovery file whose window is gone, locked while it is on offer.
type orphan struct {
	slot     slot
	snapshot *snapshot
}

// Recovery returns the work on offer, if any. Ask the artist, then call
// [Document.Recover], [Document.DiscardRecovery] or [Document.PostponeRecovery].
func (d *Document) Recovery() (Recovery, bool) {
	if d.orphan == nil {
		return Recovery{}, false
	}
	found := Document{state: d.orphan.snapshot.state}
	return Recovery{SavedAt: d.orphan.snapshot.savedAt, Unsaved: found.Unsaved()}, true
}

// Recover replaces the document with the work on offer, as an undo step, and
// returns where its playhead was.
func (d *Document) Recover() (playhead int) {
	if d.orphan == nil {
		return d.playhead
	}
	next := d.orphan.snapshot.state
	for i := range next.count {
		d.lastPaneID++
		next.panes[i].id = d.lastPaneID
	}
	d.playhead = d.orphan.snapshot.playhead
	d.commit("Recover unsaved work", next)
	d.checkDisk()
	// The old file goes only once the work is safe in this window's own.
	if d.autosaver.flush() {
		d.removeOrphan()
	}
	d.PostponeRecovery()
	return d.playhead
}

// DiscardRecovery deletes the work on offer, and offers the next if there is more.
func (d *Document) DiscardRecovery() {
	if d.orphan == nil {
		return
	}
	dir, removed := filepath.Dir(d.orphan.slot.path), d.removeOrphan()
	d.PostponeRecovery()
	if removed {
		d.orphan = claimOrphan(dir, d.notices)
	}
}

// PostponeRecovery leaves the work on offer for the next window that opens.
func (d *Document) PostponeRecovery() {
	if d.orphan != nil {
		d.orphan.slot.release()
		d.orphan = nil
	}
}

func (d *Document) removeOrphan() bool {
	err := d.orphan.slot.remove()
	if err != nil {
		d.notices.problem("The old recovery file could not be removed: %v", err)
	}
	return err == nil
}

// claimOrphan locks the newest recovery file that no living window owns.
func claimOrphan(dir string, notices *notices) *orphan {
	for _, path := range newestFirst(dir) {
		s := slotAt(path)
		if locked, _ := s.lock.TryLock(); !locked {
			continue
		}
		found, err := readSnapshot(path)
		if err == nil {
			return &orphan{slot: s, snapshot: found}
		}
		// Another window may have dealt with it since the folder was listed.
		if !errors.Is(err, fs.ErrNotExist) {
			notices.problem("Unsaved work could not be recovered, and was left where it is: %v", err)
		}
		s.release()
	}
	return nil
}

func newestFirst(dir string) []string {
	entries, _ := os.ReadDir(dir) // No folder means nothing to recover.
	var paths []string
	modified := map[string]int64{}
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && filepath.Ext(entry.Name()) == recoveryExtension {
			path := filepath.Join(dir, entry.Name())
			paths, modified[path] = append(paths, path), info.ModTime().UnixNano()
		}
	}
	slices.SortFunc(paths, func(a, b string) int { return cmp.Compare(modified[b], modified[a]) })
	return paths
}
