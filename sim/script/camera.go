package script

import (
	"strings"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
	"github.com/flaybench/flaybench/internal/base/keytable"
	"github.com/flaybench/flaybench/sim/vec"
)

// MaxCameras is the most that a script holds.
const MaxCameras = 100

// Camera is a named point of view. It is relative to what it frames, so it
// follows a body that travels, and suits another model. It is no part of a replay.
type Camera struct {
	Name string
	// View is what it frames: "slab", "guts", "character", "wounds" or "strands".
	View                     string
	YawDegrees, PitchDegrees float32
	// Zoom is 1 when the framed thing just fills the picture.
	Zoom float32
	// Offset moves the point looked at, in radii of the framed thing.
	Offset vec.Vec3
}

var viewNames = []string{"slab", "guts", "character", "wounds", "strands"}

var cameraKeys = []keytable.Key[Camera]{
	{
		Name: "name", Help: "What the window and `--camera` call it.", Required: true,
		Value: func(c *Camera) any { return &c.Name }, IfZero: "expected a name",
	},
	{
		Name: "view", Help: "What it frames: " + strings.Join(viewNames, ", ") + ".", Required: true,
		Value: func(c *Camera) any { return &c.View }, Choices: viewNames,
		AfterRead: func(_ *Camera, value *jsonfile.Value) { value.Choice(viewNames) },
	},
	{
		Name: "yaw_degrees", Help: "How far to the right of the front it looks from.", Unit: "°",
		Value: func(c *Camera) any { return &c.YawDegrees }, Min: -360, Max: 360,
	},
	{
		Name: "pitch_degrees", Help: "How far above the horizon it looks from.", Unit: "°",
		Value: func(c *Camera) any { return &c.PitchDegrees }, Min: -90, Max: 90,
	},
	{
		Name: "zoom", Help: "Magnifies by this much.",
		Value: func(c *Camera) any { return &c.Zoom }, Min: 1.0 / 16, Max: 256, Default: float32(1),
	},
	{
		Name: "offset", Help: "Moves the point looked at, in radii of what is framed.",
		Value: func(c *Camera) any { return &c.Offset }, Min: -1e6, Max: 1e6,
	},
}

func readCameras(list *jsonfile.Value) []Camera {
	taken := map[string]bool{}
	return readList(list, MaxCameras, func(value *jsonfile.Value) (c Camera) {
		reader := keytable.Reader[Camera]{Value: value, Object: value.Object()}
		reader.Read(cameraKeys, &c)
		reader.Object.Close()
		if taken[c.Name] {
			value.Failf("an earlier camera is called %q too", c.Name)
		}
		taken[c.Name] = c.Name != ""
		return c
	})
}

func (c Camera) encode() jsonfile.JSON {
	var fields jsonfile.Fields
	keytable.Write(&fields, cameraKeys, &c)
	return fields.Inline()
}
