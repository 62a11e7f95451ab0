package chart

import "testing"

func TestMarksOnOneTickAreGroupedByWhatHappened(t *testing.T) {
	marks := merged([]Mark{{Label: "off A"}, {Label: "bone B"}, {Label: "off B"}})
	if len(marks) != 1 || marks[0].Label != "bone B, off A, B" {
		t.Errorf("the marks are %+v", marks)
	}
}
