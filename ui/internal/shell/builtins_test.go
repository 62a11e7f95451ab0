package shell

import (
	"testing"

	"github.com/flaybench/flaybench/sim/model"
)

func TestBuiltinCharactersOpenByName(t *testing.T) {
	a := openWindow(t, t.TempDir(), writeFile(t, "small.json", `{"format": 1, "character": {"atlas_size": 64}}`), model.Mannequin)
	a.until("the mannequin", func() bool { return a.doc.Script().Target.Model == model.Mannequin })
	a.Click("File")
	a.Click("Open the guard")
	a.until("the guard", func() bool { return a.doc.Script().Target.Model == model.Guard })
	equal(t, "clip", a.doc.Script().Target.Clip, "walk")
}
