package shell

import (
	"gioui.org/layout"
	"gioui.org/unit"

	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// sidebarKey is where the settings note whether the sidebar shows.
const sidebarKey = "sidebar"

// splits are the bars between the panels. The dock has two sizes, since sweeps
// need more room than a plot.
type splits struct {
	params, sidebar, plot, tuning widgets.Split
	maximized                     bool
}

func newSplits(rememberedDP map[string]float32) splits {
	s := splits{
		params:  widgets.Split{Name: "Parameters edge", Size: 280, Min: 220, MinRest: 600},
		sidebar: widgets.Split{Name: "Sidebar edge", PanelLast: true, Size: 250, Min: 180, MinRest: 500},
		plot:    widgets.Split{Name: "Plot edge", Axis: layout.Vertical, PanelLast: true, Size: 150, Min: 30, MinRest: 160},
		tuning:  widgets.Split{Name: "Tuning edge", Axis: layout.Vertical, PanelLast: true, Size: 290, Min: 160, MinRest: 160},
	}
	for _, split := range s.all() {
		if size := rememberedDP[split.Name]; size > 0 {
			split.Size = unit.Dp(size)
		}
	}
	return s
}

func (s *splits) all() []*widgets.Split {
	return []*widgets.Split{&s.params, &s.sidebar, &s.plot, &s.tuning}
}

func (s *splits) remember(sizesDP map[string]float32) {
	for _, split := range s.all() {
		sizesDP[split.Name] = float32(split.Size)
	}
}

func (s *Shell) sidebarShown() bool {
	shown, chosen := s.Settings.Layout.Open[sidebarKey]
	return (shown || !chosen) && !s.splits.maximized
}

func (s *Shell) showSidebar(shown bool) {
	s.Settings.Layout.Open[sidebarKey], s.splits.maximized = shown, false
}

func (s *Shell) layoutPanels(gtx layout.Context) layout.Dimensions {
	return s.splits.params.Layout(gtx, s.params.Layout, func(gtx layout.Context) layout.Dimensions {
		return layout.Flex{Axis: layout.Vertical, Gap: gtx.Dp(2)}.Layout(gtx,
			layout.Flexed(1, s.layoutStage), layout.Rigid(s.dock.timeline.Layout))
	})
}

// layoutStage draws all that lies above the timeline.
func (s *Shell) layoutStage(gtx layout.Context) layout.Dimensions {
	if s.splits.maximized {
		return s.viewport.Layout(gtx)
	}
	split := &s.splits.plot
	if s.dock.page != plotPage {
		split = &s.splits.tuning
	}
	return split.Layout(gtx, s.dock.layoutPage, func(gtx layout.Context) layout.Dimensions {
		if !s.sidebarShown() {
			return s.viewport.Layout(gtx)
		}
		return s.splits.sidebar.Layout(gtx, s.sidebar.Layout, s.viewport.Layout)
	})
}
