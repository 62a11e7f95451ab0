package render_test

import (
	"image/color"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

func TestAWoundShowsThroughAShirt(t *testing.T) {
	path, _ := filepath.Abs("../../sim/model/testdata/cases/sleeve.gltf")
	preset := save(t, "small.json", `{"format": 2, "extends": "realistic", "character": {"atlas_size": 512}}`)
	green, yellow := color.RGBA{0, 255, 0, 255}, color.RGBA{255, 255, 0, 255}
	// Without its body, the shirt implies one.
	for body, part := range map[string]int{"flesh": 0, "hidden": 1} {
		script := save(t, "shot.json", `{"format": 2, "ticks": 1,
			"target": {"model": `+strconv.Quote(path)+`, "parts": {"Body": "`+body+`", "Shirt": "cloth"}},
			"events": [{"tick": 0, "type": "shot", "from": [0.005, 1.21, 2], "direction": [0, 0, -1], "radius_mm": 30, "depth_mm": 6}]}`)
		subject, middle := moment(t, preset, script, 1), vec.Vec3{X: 0.005, Y: 1.21, Z: 0.15}
		picture := draw(t, subject, placed(middle.Add(vec.Vec3{Z: 0.3}), middle, 30), render.Options{Layers: true, Quality: render.Refined})
		labelAt := func(point vec.Vec3) color.RGBA {
			at, _ := picture.Project(point)
			return picture.Image.RGBAAt(int(at.X), int(at.Y))
		}
		beside := middle.Add(vec.Vec3{X: 0.06})
		if labelAt(middle) != yellow || labelAt(beside) != green {
			t.Errorf("over a body of %s, the wound is %v and the shirt %v", body, labelAt(middle), labelAt(beside))
		}
		if probe := probeAt(picture, middle); probe.Part != part || probe.Layer != tissue.Fat {
			t.Errorf("over a body of %s, the hole shows %+v", body, probe)
		}
		if worn := picture.Garments(probeAt(picture, beside)); len(worn) != 1 || worn[0].Kind != mesh.Cloth || worn[0].LeftMM != 0.6 {
			t.Errorf("over a body of %s, the garments are %v", body, worn)
		}
	}
}
