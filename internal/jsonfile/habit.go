package jsonfile

import (
	"regexp"
	"unicode/utf8"
)

// habits are things that people type and JSON forbids, each recognised by the
// text just before and just after the point where parsing stopped.
var habits = []struct {
	before, after *regexp.Regexp
	cause         string
}{
	{nil, regexp.MustCompile(`^,?\s*(//|/\*|#)`), "JSON has no comments, and saving would lose them: remove the comment"},
	{nil, regexp.MustCompile(`^,\s*[}\]]`), "remove the trailing comma: JSON allows none before a closing bracket"},
	{regexp.MustCompile(`,\s*$`), regexp.MustCompile(`^[}\]]`), "remove the trailing comma: JSON allows none before a closing bracket"},
	{regexp.MustCompile(`\d,$`), regexp.MustCompile(`^\d`), "a decimal comma: write the number with a point, as in 1.5"},
	{nil, regexp.MustCompile(`^['‘’“”„]`), `text needs straight double quotes (")`},
	{nil, regexp.MustCompile(`^\.\d`), "a number needs a digit before its point, as in 0.5"},
	{nil, regexp.MustCompile(`^\\`), `a backslash must be doubled; in a path, write / instead`},
	{nil, regexp.MustCompile(`^\x{a0}`), "a no-break space: replace it with an ordinary space"},
	{nil, regexp.MustCompile(`^\x00`), "a zero byte: this is not text, or it is UTF-16 without its byte-order mark; save it as UTF-8"},
	{regexp.MustCompile(`[\d"}\]el]\s+$`), regexp.MustCompile(`^["{]`), "a comma or colon is missing before this"},
}

// habitAt names the habit at a byte offset, or returns otherwise.
func (p *parser) habitAt(offset int, otherwise string) string {
	const reach = 256
	offset = min(offset, len(p.text))
	before, after := p.text[max(offset-reach, 0):offset], p.text[offset:min(offset+reach, len(p.text))]
	if letter, size := utf8.DecodeRune(after); letter == utf8.RuneError && size == 1 {
		return "the text is not valid UTF-8: save the file as UTF-8"
	}
	for _, habit := range habits {
		if habit.after.Match(after) && (habit.before == nil || habit.before.Match(before)) {
			return habit.cause
		}
	}
	return otherwise
}
