package shell

import (
	"fmt"

	"github.com/dustin/go-humanize"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/ui/internal/dialogs"
)

// Quit closes the window, once unsaved work is saved or given up.
func (s *Shell) Quit() {
	// Whatever was being asked comes up again, or no longer matters.
	s.dialogs.CloseAll()
	s.doc.EndGesture()
	s.askToSave(s.doc.Unsaved(), "The window is about to close.", func() {
		s.doc.Abandon()
		s.done = true
	})
}

// askWhatIsPending puts the document's questions, one at a time.
func (s *Shell) askWhatIsPending() {
	if recovery, found := s.doc.Recovery(); found {
		s.offerRecovery(recovery)
	} else if file, found := s.doc.Conflict(); found {
		s.askAboutConflict(file)
	}
}

func (s *Shell) offerRecovery(recovery document.Recovery) {
	text := fmt.Sprintf("A window closed with unsaved changes, autosaved %s, to:\n%s",
		humanize.Time(recovery.SavedAt), listOf(recovery.Unsaved))
	s.dialogs.Ask("Recover unsaved work?", text,
		dialogs.Answer{Label: "Not now", Do: s.doc.PostponeRecovery},
		dialogs.Answer{Label: "Discard", Do: s.doc.DiscardRecovery},
		dialogs.Answer{Label: "Recover", Do: func() {
			playhead := s.doc.Recover()
			s.viewport.FrameScript()
			s.session.SyncClock()
			s.session.Clock.Pause()
			s.session.Clock.Seek(playhead)
		}})
}

func (s *Shell) askAboutConflict(file document.File) {
	text := fmt.Sprintf("Something else has changed %s, and you have unsaved changes to it here.\n"+
		"If you reload it, Undo brings your changes back.", file.Path)
	s.dialogs.Ask("“"+file.Name+"” changed on disk", text,
		dialogs.Answer{Label: "Keep my changes", Do: func() { s.doc.KeepEdits(file) }},
		dialogs.Answer{Label: "Reload", Do: func() { s.doc.Reload(file) }})
}
