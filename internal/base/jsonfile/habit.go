package jsonfile

import (
	"regexp"
	"unicode/utf8"
)

const loneBackslash = "a backslash must be doubled; in a path, write / instead"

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
	{nil, regexp.MustCompile(`^\\`), loneBackslash},
	{nil, regexp.MustCompile(`^\x{a0}`), "a no-break space: replace it with an ordinary space"},
	{nil, regexp.MustCompile(`^\x00`), "a zero byte: this is not text, or it is UTF-16 without its byte-order mark; save it as UTF-8"},
	{nil, regexp.MustCompile("^```"), "a Markdown fence: remove the lines of backticks"},
	{nil, regexp.MustCompile(`^(<{7}|={7}|>{7})`), "an unresolved merge conflict: keep one side and remove the markers"},
	{nil, regexp.MustCompile(`^(?i:true|false)\b`), "write true and false in lower case"},
	{nil, regexp.MustCompile(`^(?i:nan|inf|infinity)\b`), "a number must be finite"},
	{regexp.MustCompile(`\d ?$`), regexp.MustCompile(`^[\pL%]`), "a number takes no unit or suffix"},
	{regexp.MustCompile(`[{\[,:]\s*$`), regexp.MustCompile(`^\pL`), `keys and text need double quotes (")`},
	{regexp.MustCompile(`[\d"}\]el]\s+$`), regexp.MustCompile(`^["{]`), "a comma or colon is missing before this"},
}

// HabitBetween names the habit that stopped the parser, or returns otherwise.
func HabitBetween(before, after []byte, otherwise string) string {
	const reach = 256
	before, after = before[max(len(before)-reach, 0):], after[:min(reach, len(after))]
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
