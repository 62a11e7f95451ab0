package shell

import (
	"fmt"
	"io"
	"math"
	"strings"

	"gioui.org/io/clipboard"
	"gioui.org/layout"
	"gioui.org/widget"
	"github.com/dustin/go-humanize"

	"github.com/flaybench/flaybench/internal/app/session"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/ui/internal/sidebar"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

type statusLine struct {
	digest, expectations, warning widget.Clickable
	// sceneWarning is that of the scene last judged.
	sceneWarning string
	judged       replay.Scene
}

// layoutStatus draws the facts of the active pane's picture.
func (s *Shell) layoutStatus(gtx layout.Context) layout.Dimensions {
	result := s.session.Result(s.doc.Active())
	failed := result.Err != nil
	if failed {
		result = session.Result{}
	}
	children := []layout.FlexChild{widgets.Gap(), layout.Flexed(1, s.kit.Caption(facts(result)).Layout)}
	if s.status.expectations.Clicked(gtx) {
		s.showSidebar(true)
		s.sidebar.ShowExpectations()
		widgets.Redraw(gtx)
	}
	if verdict, color := sidebar.Verdict(result, s.doc.Script()); verdict != "" {
		button := s.kit.Button(&s.status.expectations, "Expectations: "+verdict).Flat()
		button.Color = color
		children = append(children, layout.Rigid(button.Layout))
	}
	if result.Picture != nil {
		children = append(children, layout.Rigid(s.digest(gtx, result.Frame)))
	}
	// The warning comes last, so that it stays under the pointer when the first picture arrives.
	if warning := s.sceneWarning(); warning != "" && !failed {
		children = append(children, layout.Rigid(s.warningButton(gtx, warning).Layout))
	}
	gtx.Constraints.Min.Y = 0
	return layout.Inset{Top: theme.Tiny, Right: theme.Small}.Layout(gtx, func(gtx layout.Context) layout.Dimensions {
		return widgets.Row(gtx, append(children, layout.Rigid(layout.Spacer{Height: theme.Row}.Layout))...)
	})
}

func (s *Shell) sceneWarning() string {
	scene, loaded := s.session.Scene(s.doc.Active())
	if scene != s.status.judged {
		s.status.judged, s.status.sceneWarning = scene, ""
		if loaded {
			s.status.sceneWarning = scene.Warning()
		}
	}
	return s.status.sceneWarning
}

func (s *Shell) warningButton(gtx layout.Context, warning string) widgets.ButtonStyle {
	if s.status.warning.Clicked(gtx) {
		s.kit.Inform(widgets.Title(warning))
	}
	button := s.kit.Button(&s.status.warning, "Warning").Flat().Tipped("Warning\n" + widgets.Title(warning) + ".")
	button.Color = theme.Warning
	return button
}

func facts(result session.Result) string {
	var facts []string
	if result.CanvasSize > 0 {
		facts = append(facts, fmt.Sprintf("%d², %.2f mm per texel", result.CanvasSize, result.MMPerTexel))
	}
	if result.UploadBytes > 0 {
		facts[0] += ", " + humanize.IBytes(uint64(result.UploadBytes)) + " per full upload"
	}
	if run := result.Recording; run != nil && len(run.Hits) > 0 {
		if hit := run.Measure(script.BoneHit, 0); hit > math.MaxFloat32 {
			facts = append(facts, "no hit reaches bone")
		} else {
			facts = append(facts, fmt.Sprintf("bone on hit %.0f", hit))
		}
		if hit := run.Measure(script.SeverHit, 0); hit <= math.MaxFloat32 {
			facts = append(facts, fmt.Sprintf("off on hit %.0f", hit))
		}
	}
	if run := result.Recording; run != nil && len(run.Refusals) > 0 {
		latest := run.Refusals[len(run.Refusals)-1]
		facts = append(facts, fmt.Sprintf("no cut at tick %d: %s", latest.Tick, latest.Cause))
	}
	if guts := result.Guts; guts.Strands > 0 {
		facts = append(facts, fmt.Sprintf("%d of %d links torn", guts.LinksTorn, guts.Links))
	}
	return strings.Join(facts, "   ·   ")
}

func (s *Shell) digest(gtx layout.Context, frame session.Frame) layout.Widget {
	hex := fmt.Sprintf("%016x", frame.Digest)
	if s.status.digest.Clicked(gtx) {
		gtx.Execute(clipboard.WriteCmd{Type: "application/text", Data: io.NopCloser(strings.NewReader(hex))})
		s.kit.Inform("Copied " + hex)
	}
	button := s.kit.Button(&s.status.digest, hex).Flat().
		Tipped("Digest of the state in the picture\nAt the end of the script it is what “workbench replay” prints. Click to copy it.")
	button.Name, button.Font = "Digest", theme.Mono
	return func(gtx layout.Context) layout.Dimensions {
		return widgets.Row(gtx, layout.Rigid(s.kit.Caption(fmt.Sprint("digest at tick ", frame.Tick)).Layout), layout.Rigid(button.Layout))
	}
}
