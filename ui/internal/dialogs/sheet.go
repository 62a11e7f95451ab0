package dialogs

import (
	"gioui.org/layout"
	"gioui.org/widget"

	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// Topic is a headed list of shortcuts.
type Topic struct {
	Title     string
	Shortcuts []widgets.Shortcut
}

// ShowShortcuts opens the sheet of shortcuts, with the topics in columns.
func (s *Stack) ShowShortcuts(columns ...[]Topic) { s.Push(&sheet{stack: s, columns: columns}) }

type sheet struct {
	stack   *Stack
	columns [][]Topic
	close   widget.Clickable
	list    widget.List
}

func (s *sheet) Layout(gtx layout.Context) {
	if s.close.Clicked(gtx) || Entered(gtx) || widgets.Pressed(gtx, widgets.Escape) {
		s.stack.Close(s)
	}
	kit := s.stack.kit
	var columns []layout.FlexChild
	for _, topics := range s.columns {
		columns = append(columns, layout.Flexed(1, func(gtx layout.Context) layout.Dimensions {
			return widgets.Column(gtx, theme.Small, s.rows(topics)...)
		}))
	}
	dialog := kit.Dialog("Shortcuts", func(gtx layout.Context) layout.Dimensions {
		return widgets.List(gtx, &s.list, 1, func(gtx layout.Context, _ int) layout.Dimensions {
			return layout.Flex{Gap: gtx.Dp(theme.Large)}.Layout(gtx, columns...)
		})
	}, kit.Button(&s.close, "Close").Lit(true))
	dialog.Width = 1060
	dialog.Layout(gtx)
}

func (s *sheet) rows(topics []Topic) []layout.Widget {
	kit := s.stack.kit
	var rows []layout.Widget
	for _, topic := range topics {
		rows = append(rows, kit.Label(topic.Title).With(theme.Strong).In(theme.AccentText).Layout)
		for _, shortcut := range topic.Shortcuts {
			rows = append(rows, func(gtx layout.Context) layout.Dimensions {
				return layout.Flex{Gap: gtx.Dp(theme.Medium)}.Layout(gtx,
					layout.Flexed(0.4, kit.Paragraph(shortcut.Keys).In(theme.Bright).Layout),
					layout.Flexed(0.6, kit.Paragraph(shortcut.Label).In(theme.Dim).Layout))
			})
		}
		rows = append(rows, layout.Spacer{Height: theme.Medium}.Layout)
	}
	return rows
}
