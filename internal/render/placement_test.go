package render_test

import (
	"math"
	"testing"

	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/sim/vec"
)

func placed(eye, lookAt vec.Vec3, fovDegrees float32) render.Camera {
	camera := render.NewCamera(render.FrameSlab)
	camera.Placement = render.Placement{Eye: eye, LookAt: lookAt, HasEye: true, HasLookAt: true, FOVDegrees: fovDegrees}
	return camera
}

func TestPlacedCameraProjectsAsAPinhole(t *testing.T) {
	eye := vec.Vec3{X: 1, Y: 1.4}
	picture := draw(t, moment(t, "reference", "bullet", 0), placed(eye, vec.Vec3{Y: 1.4}, 90), render.Options{})
	// Looking along -X, the right is -Z, and a metre at one metre is half the height.
	for point, want := range map[vec.Vec3]vec.Vec2{{Y: 1.4}: {X: 80, Y: 60}, {Y: 2.4}: {X: 80}, {Y: 1.4, Z: -1}: {X: 140, Y: 60}} {
		got, seen := picture.Project(point)
		if !seen || math.Hypot(float64(got.X-want.X), float64(got.Y-want.Y)) > 0.01 {
			t.Errorf("%v is at %v, want %v", point, got, want)
		}
	}
}

func TestPlacedCameraSeesSkinFromCloseUpHoweverFarItLooks(t *testing.T) {
	subject := moment(t, "reference", "bullet", 0)
	for _, quality := range []render.Quality{render.Draft, render.Refined} {
		camera := placed(vec.Vec3{Y: 1.4, Z: 0.05}, vec.Vec3{Y: 1.4, Z: -100}, 60)
		probe := draw(t, subject, camera, render.Options{Quality: quality}).Probe(80, 60)
		if probe.Thing != render.OnSlab || math.Abs(float64(probe.Point.Z)) > 0.001 {
			t.Errorf("the middle shows %+v", probe)
		}
	}
}
