package dialogs

import (
	"strings"

	"gioui.org/io/key"
	"gioui.org/layout"
	"gioui.org/unit"
	"gioui.org/widget"

	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// Answer is a button that closes a question.
type Answer struct {
	Label string
	Do    func() // may be nil
}

// Cancel is the answer that changes nothing.
var Cancel = Answer{Label: "Cancel"}

// Ask opens a question. Escape gives the first answer, and Enter the last.
func (s *Stack) Ask(title, text string, answers ...Answer) {
	s.Push(&question{stack: s, title: title, lines: strings.Split(text, "\n"), answers: answers, width: 460})
}

// Fail says that something could not be done, and lists every fault in err.
func (s *Stack) Fail(title string, err error) {
	lines := strings.Split(widgets.Title(err.Error()), "\n")
	s.Push(&question{stack: s, title: title, lines: lines, answers: []Answer{{Label: "OK"}}, width: 620})
}

type question struct {
	stack   *Stack
	title   string
	lines   []string
	answers []Answer
	width   unit.Dp

	buttons widgets.States[int, widget.Clickable]
	list    widget.List
}

// Entered reports whether Enter was pressed. Ask the buttons first, since one
// that has the keyboard takes Enter for itself.
func Entered(gtx layout.Context) bool {
	return widgets.Pressed(gtx, key.Filter{Name: key.NameReturn}, key.Filter{Name: key.NameEnter})
}

func (q *question) answer(gtx layout.Context) (Answer, bool) {
	for i, answer := range q.answers {
		if q.buttons.Of(i).Clicked(gtx) {
			return answer, true
		}
	}
	if widgets.Pressed(gtx, widgets.Escape) {
		return q.answers[0], true
	}
	return q.answers[len(q.answers)-1], Entered(gtx)
}

func (q *question) Layout(gtx layout.Context) {
	if answer, given := q.answer(gtx); given {
		q.stack.Close(q)
		if answer.Do != nil {
			answer.Do()
		}
	}
	kit := q.stack.kit
	dialog := kit.Dialog(q.title, func(gtx layout.Context) layout.Dimensions {
		gtx.Constraints.Max.Y = min(gtx.Constraints.Max.Y, gtx.Dp(360))
		return widgets.List(gtx, &q.list, len(q.lines), func(gtx layout.Context, i int) layout.Dimensions {
			return layout.Inset{Bottom: theme.Small}.Layout(gtx, kit.Paragraph(q.lines[i]).Layout)
		})
	})
	dialog.Width = q.width
	for i, answer := range q.answers {
		dialog.Buttons = append(dialog.Buttons, kit.Button(q.buttons.Of(i), answer.Label).Lit(i == len(q.answers)-1))
	}
	dialog.Layout(gtx)
}
