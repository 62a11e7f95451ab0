package main

import (
	"strings"
	"testing"
)

func TestEveryReleaseHasItsLicences(t *testing.T) {
	t.Chdir("../..")
	for _, r := range releases {
		text, err := r.licences()
		if err != nil {
			t.Fatalf("%s: %v", r.name(), err)
		}
		for _, owner := range []string{"\nGo: LICENSE\n", "\ngioui.org v", "\ngithub.com/qmuntal/gltf v"} {
			if !strings.Contains(string(text), owner) {
				t.Errorf("%s lacks the terms of %q", r.name(), owner)
			}
		}
	}
}
