package session_test

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/script"
)

const triangleGLTF = `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
	"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
	"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
	"bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "hero.bin", "byteLength": 36}]}`

func TestAModelThatIsExportedAgainIsReloaded(t *testing.T) {
	t.Parallel()
	w, folder := open(t, "reference", "peel"), filepath.Join(t.TempDir(), "art")
	path := filepath.Join(folder, "hero.gltf")
	write := func(name string, data []byte) {
		w.must(os.MkdirAll(folder, 0o700))
		w.must(os.WriteFile(filepath.Join(folder, name), data, 0o600))
	}
	height := func() float32 {
		scene, loaded := w.Scene(0)
		if !loaded {
			return 0
		}
		_, high := scene.Model.Mesh.Bounds()
		return high.Y
	}
	exportBuffer := func(top float32) {
		var data bytes.Buffer
		w.must(binary.Write(&data, binary.LittleEndian, []float32{0, 0, 0, 1, 0, 0, 0, top, 0}))
		write("hero.bin", data.Bytes())
		w.until(func() bool { return height() == top })
	}
	write("hero.gltf", []byte(triangleGLTF))
	w.must(w.doc.EditPreset("", func(p *presets.Preset) { p.Character.AtlasSize = 0 }))
	w.doc.NewScriptOn(script.Target{Model: path})
	w.until(func() bool { return w.Result(0).Err != nil })
	exportBuffer(1) // which was missing
	exportBuffer(2)

	w.must(os.RemoveAll(folder))
	for warned := false; !warned; w.Show(w.view) {
		<-w.woken
		for _, notice := range w.Update(time.Now()) {
			warned = warned || notice.Problem && strings.Contains(notice.Text, "hero.gltf")
		}
	}
	if height() != 2 {
		t.Error("the open model did not stay")
	}
	write("hero.gltf", []byte(triangleGLTF))
	exportBuffer(3)
}
