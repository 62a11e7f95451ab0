package csvtext

import "testing"

func TestCell(t *testing.T) {
	for text, want := range map[string]string{
		"":           "",
		"human":      "human",
		"well-fed":   "well-fed",
		"żółw; 2":    "żółw; 2",
		"=SUM(A1)":   "'=SUM(A1)",
		"+1":         "'+1",
		"-heavy":     "'-heavy",
		"@name":      "'@name",
		"  =1":       "'  =1",
		"\ufeff=1":   "'\ufeff=1",
		"＝1":         "'＝1",
		"a;=1":       "a;'=1",
		"a\n\"=1\"":  "a\n'\"=1\"",
		"\t=1":       "'\t'=1",
		"skin = 1.9": "skin = 1.9",
	} {
		if got := Cell(text); got != want {
			t.Errorf("Cell(%q) = %q, want %q", text, got, want)
		}
	}
}
