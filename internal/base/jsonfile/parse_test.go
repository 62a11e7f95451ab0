package jsonfile_test

import (
	"bytes"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
)

func utf16(t *testing.T, order unicode.Endianness, mark unicode.BOMPolicy, text string) string {
	t.Helper()
	encoded, err := unicode.UTF16(order, mark).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "{\n  \"name\": \"Zoë 🧟\",\n  \"size\": 64\n}\n"
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	for name, text := range map[string]string{
		"clean":              clean,
		"byte-order mark":    "\ufeff" + clean,
		"CRLF":               crlf,
		"CR":                 strings.ReplaceAll(clean, "\n", "\r"),
		"PowerShell":         utf16(t, unicode.LittleEndian, unicode.UseBOM, crlf),
		"UTF-16, big-endian": utf16(t, unicode.BigEndian, unicode.UseBOM, clean),
		"no last newline":    strings.TrimSpace(clean),
		"escapes":            strings.Replace(clean, "ë 🧟", `\u00eb \ud83e\udddf`, 1),
		"decimal point":      strings.Replace(clean, "64", "64.0", 1),
		"exponent":           strings.Replace(clean, "64", "6.4E+01", 1),
	} {
		root, err := jsonfile.Parse("f.json", []byte(text))
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		top := root.Object()
		size := top.Required("size")
		got := top.Required("name").Text()
		if got != "Zoë 🧟" || size.Int(0, 100) != 64 || root.Err() != nil {
			t.Errorf("%s: read %q and %d: %v", name, got, size.Int(0, 100), root.Err())
		}
		if got, want := size.Place(), (jsonfile.Place{File: "f.json", Line: 3, Column: 3}); got != want {
			t.Errorf("%s: size is at %v, want %v", name, got, want)
		}
	}
}

func TestSyntaxFaultsNamePlaceAndCause(t *testing.T) {
	for _, c := range []struct{ text, place, cause string }{
		{"", "1:1", "empty"},
		{"\ufeff \r\n", "1:1", "empty"},
		{"{\n  \"a\": [1, 2", "2:13", "cut off"},
		{"{\n  \"a\": \"unfinish", "2:17", "cut off"},
		{"{\"a\": tru", "1:10", "cut off"},
		{"// tuned\n{}", "1:1", "comment"},
		{"{\n  \"a\": 1, // tuned\n  \"b\": 2}", "2:11", "comment"},
		{"{\"a\": 1 /* tuned */}", "1:9", "comment"},
		{"{\"a\": /* tuned */ 1}", "1:7", "comment"},
		{"{}\n# tuned", "2:1", "comment"},
		{"{\n  \"a\": 1,\n}", "2:9", "trailing comma"},
		{"[1, 2, ]", "1:6", "trailing comma"},
		{"{\"a\": 1,5}", "1:9", "decimal comma"},
		{"{\"a\": 1,5, \"b\": 2}", "1:9", "decimal comma"},
		{"{\"a\": .5}", "1:7", "digit before its point"},
		{"{'a': 1}", "1:2", "double quotes"},
		{"{“a”: 1}", "1:2", "double quotes"},
		{"{a: 1}", "1:2", "double quotes"},
		{"{\"a\": limb}", "1:7", "double quotes"},
		{"{\"a\": True}", "1:7", "lower case"},
		{"{\"a\": NaN}", "1:7", "finite"},
		{"{\"a\": 2mm}", "1:8", "no unit"},
		{"{\"a\": 0.5f}", "1:10", "no unit"},
		{`{"model": "C:\Users\hero.glb"}`, "1:14", "backslash"},
		{"{\"a\":\u00a01}", "1:6", "no-break space"},
		{"{\"a\": 1\n \"b\": 2}", "2:2", "comma or colon is missing"},
		{"{\"é\": \"Zo\xeb\"}", "1:10", "not valid UTF-8"},
		{"\ufeff{\"é\": \"Zo\xeb\"}", "1:10", "not valid UTF-8"},
		{utf16(t, unicode.LittleEndian, unicode.IgnoreBOM, "{}"), "1:2", "UTF-16"},
		{"{\n<<<<<<< HEAD\n}", "2:1", "merge conflict"},
		{"{\"a\": 1,\n<<<<<<< HEAD\n}", "2:1", "merge conflict"},
		{"```json\n{}\n```", "1:1", "Markdown fence"},
		{"{}\n{}", "2:1", "after the end"},
	} {
		_, err := jsonfile.Parse("f.json", []byte(c.text))
		if err == nil || !strings.HasPrefix(err.Error(), "f.json:"+c.place+": ") || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%q: got %v, want %q at %s", c.text, err, c.cause, c.place)
		}
	}
}

func TestEveryCutIsCalledCutOff(t *testing.T) {
	const whole = `{"name": "Zoë \u00eb", "on": false, "list": [-1.5e-3, null, {}]}`
	for length := 1; length < len(whole); length++ {
		_, err := jsonfile.Parse("f.json", []byte(whole[:length]))
		if err == nil || !strings.Contains(err.Error(), "cut off") {
			t.Errorf("%q: got %v", whole[:length], err)
		}
	}
}

func nested(depth int) []byte {
	return []byte(strings.Repeat("[", depth) + strings.Repeat("]", depth))
}

// pastLimits returns the files that take longest to refuse, by the words of the refusal.
func pastLimits() map[string][]byte {
	return map[string][]byte{
		"larger than the limit": bytes.Repeat([]byte(" "), jsonfile.MaxBytes+1),
		"nested deeper":         nested(jsonfile.MaxBytes / 2),
		"more than the limit":   []byte("[" + strings.Repeat("0,", jsonfile.MaxValues) + "0]"),
	}
}

func TestLimits(t *testing.T) {
	if _, err := jsonfile.Parse("f.json", nested(jsonfile.MaxNesting)); err != nil {
		t.Errorf("nesting at the limit: %v", err)
	}
	if _, err := jsonfile.Parse("f.json", nested(jsonfile.MaxNesting+1)); err == nil {
		t.Error("nesting past the limit was accepted")
	}
	for cause, data := range pastLimits() {
		if _, err := jsonfile.Parse("f.json", data); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func BenchmarkRefusal(b *testing.B) {
	for cause, data := range pastLimits() {
		b.Run(cause, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := jsonfile.Parse("f.json", data); err == nil {
					b.Fatal("accepted")
				}
			}
		})
	}
}
