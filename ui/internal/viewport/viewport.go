// Package viewport shows the panes' pictures, and turns what the artist does on
// them into camera moves and script events. It only ever draws finished
// pictures: the session makes them in the background.
package viewport

import (
	"image"

	"gioui.org/layout"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/internal/app/session"
	"github.com/flaybench/flaybench/internal/base/subject"
	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// Host is what the viewport leaves to the window round it.
type Host interface {
	// PaneMenu lists what can be done with a pane.
	PaneMenu(pane int) []widgets.MenuItem
	// ClosePane closes a pane, after asking about unsaved work in it.
	ClosePane(pane int)
	// TuneWeapon shows the sliders of the chosen weapon.
	TuneWeapon()
	// TuneRegion turns the sliders to the region that was just wounded.
	TuneRegion(tissue.Region)
	// TuneZone does the same for a zone, if there is one of that name.
	TuneZone(name string)
	// TuneSubjects brings the sliders of a tool or a selection to the top.
	TuneSubjects(subject.Set)
	// Prompt asks for a line of text.
	Prompt(title, hint string, accept func(text string))
	// PictureItems lists the ways to save what the viewport shows.
	PictureItems() []widgets.MenuItem
	// PartMenu lists what can be done with a part of the character.
	PartMenu(part int) []widgets.MenuItem
}

// Viewport is the state of the panes and their toolbar.
type Viewport struct {
	kit     *widgets.Kit
	session *session.Session
	doc     *document.Document
	host    Host

	weapon  *string
	tool    tool
	options render.Options
	cameras cameras
	compare comparison
	pauseAt int // the tick on which guts will have settled, or 0

	// These count parts from 1: the one to light up in this frame, and the one whose menu is open.
	nextHighlight, menuPart int

	views      []paneView // as last laid out
	images     [document.MaxPanes]imageCache
	size       image.Point // of each picture
	pointer    pointerState
	toolbar    toolbar
	sectionBar sectionBar
	headers    [document.MaxPanes]header
	closing    *int // a pane to close once all have been drawn
}

// New returns a viewport whose clicks wound with the weapon that weapon names.
func New(kit *widgets.Kit, s *session.Session, host Host, weapon *string) *Viewport {
	v := &Viewport{kit: kit, session: s, doc: s.Document(), host: host, weapon: weapon}
	v.compare.pair, v.compare.wipe = [2]int{0, 1}, 0.5
	v.options.Inside = render.Inside{Axis: 2, Share: 0.5}
	v.FrameScript()
	v.cameras.turning = true
	return v
}

// View returns what the session should draw, as of the last layout.
func (v *Viewport) View() session.View {
	view := session.View{Camera: *v.camera(), Options: v.options, Size: v.size}
	if v.tool == partTool {
		view.Options.Overlays |= render.Parts
	}
	if v.tool == cutTool {
		view.Options.Overlays |= render.Strain // or links could not be seen to be cut
	}
	if v.mode() == difference {
		view.Difference = v.compare.pair
	}
	return view
}

// Layout draws the toolbar and the panes to fill its constraints.
func (v *Viewport) Layout(gtx layout.Context) layout.Dimensions {
	v.options.Scale = gtx.Metric.PxPerDp
	v.compare.keepPairAmong(v.doc.PaneCount())
	v.followTarget()
	v.pauseWhenSettled()
	v.turn(gtx)
	defer v.followHighlight()
	return layout.Flex{Axis: layout.Vertical}.Layout(gtx,
		layout.Rigid(v.layoutToolbar), layout.Rigid(v.layoutCompareBar), layout.Rigid(v.layoutSectionBar), layout.Flexed(1, v.layoutPanes))
}

func (v *Viewport) layoutPanes(gtx layout.Context) layout.Dimensions {
	v.arrange(gtx)
	v.updatePointer(gtx)
	clear(v.images[len(v.views):])
	for i, s := range v.views {
		s.draw(gtx, &v.images[i])
	}
	v.listen(gtx)
	for _, s := range v.views {
		v.drawLandmarks(gtx, s)
		v.drawAids(gtx, s)
		widgets.Within(gtx, s.visible, func(gtx layout.Context) layout.Dimensions { return v.layoutLabels(gtx, s) })
	}
	if v.mode() == wipe {
		v.compare.layoutWipe(gtx)
	}
	if v.closing != nil {
		v.host.ClosePane(*v.closing)
		v.closing = nil
	}
	return layout.Dimensions{Size: gtx.Constraints.Max}
}

func (v *Viewport) onCharacter() bool { return v.doc.Script().Target.Model != "" }
