// Package sidebar is the panel beside the viewport: what the script wounds, how
// the panes' presets differ, and what the script expects.
package sidebar

import (
	"gioui.org/layout"
	"gioui.org/widget"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/internal/app/session"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/ui/internal/edits"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// Host is what the sidebar leaves to the window round it.
type Host interface {
	BrowseForModel()
	BrowseForClips()
	BrowseForKindMask(pattern string)
	BrowseToSwapModel()
	ShowRegions(on bool)
	ShowParts(on bool)
	ShowLandmarks(on bool)
	// HighlightPart lasts for a frame.
	HighlightPart(part int)
}

// Panel is the state of the sidebar.
type Panel struct {
	kit      *widgets.Kit
	session  *session.Session
	doc      *document.Document
	host     Host
	unfolded map[string]bool

	list         widget.List
	rows         []layout.Widget // of this frame; only those in sight are laid out
	headings     widgets.States[string, widget.Clickable]
	target       target
	motion       motion
	parts        parts
	landmarks    landmarks
	joints       joints
	differences  differences
	expectations expectations
	cost         cost
}

// New returns a sidebar that notes in unfolded which sections the artist has toggled.
func New(kit *widgets.Kit, s *session.Session, host Host, unfolded map[string]bool) *Panel {
	return &Panel{kit: kit, session: s, doc: s.Document(), host: host, unfolded: unfolded}
}

// Layout draws the sidebar to fill its constraints.
func (p *Panel) Layout(gtx layout.Context) layout.Dimensions {
	clear(p.rows)
	p.rows = p.rows[:0]
	p.addDifferences(gtx)
	p.addTarget(gtx)
	p.addMotion(gtx)
	p.addParts(gtx)
	p.addJoints(gtx)
	p.addLandmarks(gtx)
	p.addExpectations(gtx)
	p.addBudget(gtx)
	return widgets.Box(gtx, theme.Panel, layout.Inset{Top: theme.Small, Left: theme.Small}, func(gtx layout.Context) layout.Dimensions {
		return widgets.List(gtx, &p.list, len(p.rows), func(gtx layout.Context, i int) layout.Dimensions {
			gtx.Constraints.Min.X = gtx.Constraints.Max.X
			return layout.Inset{Bottom: theme.Tiny}.Layout(gtx, p.rows[i])
		})
	})
}

// section returns a heading, which is open until the artist folds it.
func (p *Panel) section(gtx layout.Context, title string) widgets.SectionStyle {
	return p.sectionAtFirst(gtx, title, true)
}

func (p *Panel) sectionAtFirst(gtx layout.Context, title string, open bool) widgets.SectionStyle {
	heading := p.headings.Of(title)
	if chosen, toggled := p.unfolded[title]; toggled {
		open = chosen
	}
	if heading.Clicked(gtx) {
		open = !open
		p.unfolded[title] = open
	}
	return p.kit.Section(heading, title, open)
}

// add lists a section's heading and, if it is open, its rows.
func (p *Panel) add(section widgets.SectionStyle, rows func() []layout.Widget) {
	p.rows = append(p.rows, section.Heading)
	if section.Open {
		p.rows = append(append(append(p.rows, layout.Spacer{}.Layout), rows()...), layout.Spacer{Height: theme.Small}.Layout)
	}
}

func (p *Panel) editScript(edit widgets.Edit, label string, change func(*script.Script)) {
	edits.Apply(p.kit, p.doc, edit, func() error { return p.doc.EditScript(label, change) })
}
