package document

import (
	"errors"
	"slices"

	"github.com/flaybench/flaybench/internal/app/retarget"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/script"
)

// ErrLineUpOnSlab refuses a line-up whose script has no character to replace.
var ErrLineUpOnSlab = errors.New("a line-up needs a script on a character in the first pane")

// standIn makes a pane show the first pane's preset and script on another model.
// Such panes come last, hold no work of their own, and are never active.
type standIn struct {
	*retarget.StandIn
	// script is leader on the stand-in. It is kept, since an unchanged pointer means unchanged content.
	leader, script *script.Script
}

func (s *standIn) follow(leader *script.Script) *script.Script {
	if leader != s.leader {
		s.leader, s.script = leader, s.Script(leader)
		// No other model could meet a digest.
		s.script.Expectations = slices.DeleteFunc(s.script.Expectations, func(e script.Expectation) bool { return e.Measure == script.Digest })
	}
	return s.script
}

// LineUp adds a pane that shows the first pane's preset and script on another model.
func (d *Document) LineUp(path string, loaded *model.Model) error {
	leader := d.state.file(0, Script).script
	switch {
	case d.state.count == MaxPanes:
		return ErrTooManyPanes
	case leader.Target.Model == "":
		return ErrLineUpOnSlab
	}
	next, added := d.state, d.newPane(file{})
	added.standIn = &standIn{StandIn: retarget.For(leader.Target, path, loaded)}
	next.add(added)
	d.commit("Line up "+fileName(path), next)
	return nil
}

// PresetCount returns the number of panes that have a preset of their own. They come before any line-up.
func (d *Document) PresetCount() int { return d.state.ownPanes() }

// ownPanes counts those that come before the stand-ins.
func (s *state) ownPanes() int {
	if first := slices.IndexFunc(s.panes[:s.count], func(p pane) bool { return p.standIn != nil }); first >= 0 {
		return first
	}
	return s.count
}

func (s *state) endLineUp() {
	s.count = s.ownPanes()
	clear(s.panes[s.count:])
}
