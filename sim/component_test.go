package sim

import (
	"bytes"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/internal/fnv"
	"github.com/flaybench/flaybench/sim/tissue"
)

// note is a component that version 1 has no place for.
type note struct{ text string }

func (n *note) StateDigest() (uint64, bool) { return uint64(len(n.text)), n.text != "" }
func (*note) tag() fnv.Tag                  { return '?' }
func (*note) retune(*presets.Preset)        {}
func (*note) step(*Actor)                   {}
func (n *note) save(data []byte) []byte     { return append(data, n.text...) }

func (n *note) saveVersion() int {
	if n.text == "" {
		return unsaved
	}
	return 2
}

func (n *note) restore(data []byte, _ int) error {
	n.text = string(data)
	return nil
}

func TestNewComponentChangesNothingUntilItIsUsed(t *testing.T) {
	plain, _ := NewSlab(presets.Default(), tissue.Torso)
	extended, _ := NewSlab(presets.Default(), tissue.Torso)
	added := new(note)
	extended.components = append(extended.components, added)
	old, _ := plain.MarshalBinary()
	unused, _ := extended.MarshalBinary()
	if !bytes.Equal(unused, old) || old[len(saveMagic)] != 1 || extended.Digest() != plain.Digest() {
		t.Fatal("an unused component shows")
	}

	added.text = "in use"
	used, _ := extended.MarshalBinary()
	if used[len(saveMagic)] != 2 || extended.Digest() == plain.Digest() {
		t.Error("a component in use does not show")
	}
	if err := extended.UnmarshalBinary(old); err != nil || added.text != "" {
		t.Errorf("version 1 left %q: %v", added.text, err)
	}
	if err := extended.UnmarshalBinary(used); err != nil || added.text != "in use" {
		t.Errorf("version 2 gave %q: %v", added.text, err)
	}
	if err := plain.UnmarshalBinary(used); err == nil || !strings.Contains(err.Error(), "lacks") {
		t.Errorf("an actor without the component said %v", err)
	}
}
