package tune

import (
	"image"
	"runtime"
	"testing"

	"github.com/flaybench/flaybench/sim/replay"
)

func TestMoreCoresTakeNoMoreMemory(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	scene, err := replay.Load(t.Context(), "human", "reach")
	if err != nil {
		t.Fatal(err)
	}
	atlasSize, err := Find(scene.Preset, "atlas_size")
	if err != nil {
		t.Fatal(err)
	}
	picture := image.Pt(320, 240)
	for _, c := range []struct {
		cores   int
		picture image.Point
		highest []Setting
		want    int
	}{
		{2, picture, nil, 2},
		{16, picture, nil, 3},
		{64, picture, nil, 3},
		{16, image.Point{}, nil, 16},
		{16, picture, []Setting{{atlasSize, 4096}}, 1},
	} {
		runtime.GOMAXPROCS(c.cores)
		if got := cap(newRunners(scene, c.picture, c.highest...)); got != c.want {
			t.Errorf("%d cores, pictures of %v and %v: %d runners, want %d", c.cores, c.picture, c.highest, got, c.want)
		}
	}
}
