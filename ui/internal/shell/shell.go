// Package shell is the workbench's window without the platform's part: it puts
// the panels together, and deals with files, questions and shortcuts. Tests
// drive it through an input router.
package shell

import (
	"gioui.org/layout"
	"gioui.org/op"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/internal/app/session"
	"github.com/flaybench/flaybench/internal/app/settings"
	"github.com/flaybench/flaybench/ui/internal/dialogs"
	"github.com/flaybench/flaybench/ui/internal/params"
	"github.com/flaybench/flaybench/ui/internal/sidebar"
	"github.com/flaybench/flaybench/ui/internal/viewport"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// Options configure a [Shell].
type Options struct {
	// Files are presets, scripts and models to open, by path or built-in name.
	Files []string
	// ConfigDir holds the settings and the recovery files.
	ConfigDir string
	// Wake is called, from any goroutine, when a new frame would look different.
	Wake func()
}

// Shell is the state of one window.
type Shell struct {
	// Settings are saved by [Shell.Close]. The platform's window keeps its size in them.
	Settings  settings.Settings
	configDir string

	kit     *widgets.Kit
	doc     *document.Document
	session *session.Session
	dialogs *dialogs.Stack

	weapon    string // that clicks use and the sliders tune
	params    *params.Panel
	viewport  *viewport.Viewport
	sidebar   *sidebar.Panel
	dock      dock
	splits    splits
	topBar    topBar
	status    statusLine
	exporting exportDialog

	folder        string               // where the file browser opens
	linkedFolder  string               // the same, for a preset's parent and images
	pictureFolder string               // the same, for pictures and films
	later         func(layout.Context) // a command that needs a frame
	done          bool
}

// New returns a window that plays its script. A file that cannot be opened
// brings a message in the window. Call [Shell.Close] when done.
func New(options Options) (*Shell, error) {
	s := &Shell{configDir: options.ConfigDir, kit: widgets.NewKit()}
	s.dialogs = dialogs.NewStack(s.kit)
	var err error
	s.Settings, err = settings.Load(s.configDir)
	if err != nil {
		s.kit.Warn("The remembered layout could not be read: " + err.Error())
	}
	start := s.sortOut(options.Files)
	s.doc, err = document.New(document.Options{
		Preset: start.preset, Script: start.script, RecoveryDir: settings.RecoveryDir(s.configDir), Wake: options.Wake,
	})
	if err != nil {
		return nil, err
	}
	s.session = session.New(s.doc, options.Wake)
	s.weapon = s.doc.Preset().WeaponNames()[0]
	s.viewport = viewport.New(s.kit, s.session, s, &s.weapon)
	s.params = params.New(s.kit, s.doc, s.Settings.Layout.Open, &s.weapon)
	s.params.Touched, s.params.Browse = s.follow, s.browseToUse
	s.params.Rigged = s.rigged
	s.params.OpenPreset = func(pathOrName string) { s.open(document.Preset, pathOrName) }
	s.sidebar = sidebar.New(s.kit, s.session, s, s.Settings.Layout.Open)
	s.dock = s.newDock()
	s.splits = newSplits(s.Settings.Layout.SizesDP)
	s.session.Clock.Play()
	s.openTheRest(start)
	return s, nil
}

// Close stops all background work and remembers the layout. Work that is
// neither saved nor given up stays in its recovery file.
func (s *Shell) Close() error {
	// Last, since a job may be slow to end, and the process may not wait for it.
	defer s.session.Close()
	s.doc.Close()
	s.rememberLast()
	s.splits.remember(s.Settings.Layout.SizesDP)
	return s.Settings.Save(s.configDir)
}

// Done reports whether the window should now close.
func (s *Shell) Done() bool { return s.done }

// Typing reports whether a text field has the keyboard.
func (s *Shell) Typing() bool { return s.kit.Typing() }

// Title returns the text for the window's title bar.
func (s *Shell) Title() string {
	return s.doc.File(document.Preset).Label() + " · " + s.doc.File(document.Script).Label() + " – Flaybench"
}

// Layout draws a frame. It asks for another only while something moves.
func (s *Shell) Layout(gtx layout.Context) layout.Dimensions {
	for _, notice := range s.session.Update(gtx.Now) {
		if notice.Problem {
			s.kit.Warn(notice.Text)
		} else {
			s.kit.Inform(notice.Text)
		}
	}
	revision := s.doc.Revision()
	dims := s.kit.Layout(gtx, s.layoutContent)
	if !s.kit.PointerDown() {
		// A control that vanished in mid-drag never gets to end its undo step.
		s.doc.EndGesture()
	}
	if !s.kit.PopupOpen() {
		s.session.StopThumbnails()
	}
	if s.doc.Revision() != revision {
		widgets.Redraw(gtx) // for the panels that were drawn before the change
	}
	if next, playing := s.session.Show(s.viewport.View()); playing {
		gtx.Execute(op.InvalidateCmd{At: next})
	}
	return dims
}

func (s *Shell) layoutContent(gtx layout.Context) layout.Dimensions {
	if !s.dialogs.Busy() && !s.doc.InGesture() {
		s.askWhatIsPending()
	}
	panels := gtx
	if s.dialogs.Busy() {
		panels = gtx.Disabled()
	}
	s.obeyKeys(panels)
	if !s.dialogs.Covering() {
		panels = gtx
	}
	dims := layout.Flex{Axis: layout.Vertical}.Layout(panels,
		layout.Rigid(s.layoutTopBar), layout.Flexed(1, s.layoutPanels), layout.Rigid(s.layoutStatus))
	s.dialogs.Layout(gtx)
	return dims
}
