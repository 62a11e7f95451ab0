package export_test

import (
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
)

// paintedKinds counts the triangles that masks give each kind, by node.
func paintedKinds(body *mesh.Mesh) map[string][3]int {
	counts := map[string][3]int{}
	for _, part := range body.Parts() {
		for i := 0; i < part.Triangles && part.Mask != nil; i++ {
			kind, _ := part.Mask(part.FirstTriangle+i, [3]float32{0.33, 0.34, 0.33})
			count := counts[part.Node]
			count[kind]++
			counts[part.Node] = count
		}
	}
	return counts
}

func TestAMaskGoesIntoTheGameModel(t *testing.T) {
	chequer := &image.Gray{Pix: []byte{0, 255, 255, 0}, Stride: 2, Rect: image.Rect(0, 0, 2, 2)}
	file := must(os.Create(filepath.Join(t.TempDir(), "mask.png")))
	must(0, png.Encode(file, chequer))
	must(0, file.Close())
	s := aimedFight(t, model.Guard)
	s.Model = must(s.Model.WithKindMasks(t.Context(), map[string]string{"Body": file.Name()}))
	want := paintedKinds(s.Model.Mesh)["Body"]

	game := shipped(t, s)
	if got := paintedKinds(game.Model.Mesh); len(got) != 1 || got["Body"] != want || min(want[mesh.Flesh], want[mesh.Cloth]) == 0 {
		t.Errorf("the kinds are %v, want %v", got, want)
	}
	wantSameBody(t, s, game)
}
