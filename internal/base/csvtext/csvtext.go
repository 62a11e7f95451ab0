// Package csvtext keeps users' names harmless in CSV files.
package csvtext

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// formulaStarts are the characters with which a spreadsheet takes a cell for a
// formula. East Asian editions accept the full-width forms too.
const formulaStarts = "=+-@＝＋－＠"

// Cell returns text as a cell for [encoding/csv] that no spreadsheet runs as a
// formula: where one might, an apostrophe goes in front. Numbers need no guard,
// and negative ones must not be given one.
func Cell(text string) string {
	var cell strings.Builder
	// Where lists are separated by semicolons or tabs, a spreadsheet may start
	// a new cell in the middle of ours.
	for {
		first, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(text, isSkipped))
		if strings.ContainsRune(formulaStarts, first) {
			cell.WriteByte('\'')
		}
		end := strings.IndexAny(text, ";\t\r\n") + 1
		if end == 0 {
			return cell.String() + text
		}
		cell.WriteString(text[:end])
		text = text[end:]
	}
}

func isSkipped(r rune) bool { return r == '"' || unicode.IsSpace(r) || !unicode.IsGraphic(r) }
