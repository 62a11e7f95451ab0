package main

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
)

// viewNames holds the choices of [viewFlags].
var viewNames = kong.Vars{
	"framings":  strings.Join(render.FramingNames, ","),
	"lightings": strings.Join(render.LightingNames, ","),
	"overlays":  strings.Join(render.OverlayNames, ","),
	"textures":  strings.Join(render.TextureNames, ","),
}

// viewFlags choose how a command's pictures look.
type viewFlags struct {
	Size     pictureSize `group:"View" placeholder:"WxH" help:"Pixels. The default is 960x720, and less in a GIF or a sheet."`
	View     string      `group:"View" placeholder:"NAME" enum:"auto,${framings}" default:"auto" help:"What the camera frames: ${enum}."`
	Camera   string      `group:"View" placeholder:"NAME" help:"One of the script's cameras, in place of --view."`
	Yaw      *float32    `group:"View" placeholder:"DEGREES" help:"Look from this far to the right of the front; --yaw=-30 is to the left."`
	Pitch    *float32    `group:"View" placeholder:"DEGREES" help:"Look from this far above the horizon."`
	Zoom     float32     `group:"View" placeholder:"FACTOR" default:"1" help:"Magnify by this much."`
	Eye      *point      `group:"View" placeholder:"X,Y,Z" help:"Look from this point, in metres with +Y up."`
	LookAt   *point      `group:"View" placeholder:"X,Y,Z" help:"Look at this point, in place of the middle of what is framed."`
	FOV      *float32    `group:"View" placeholder:"DEGREES" name:"fov" help:"The vertical field of view."`
	Lighting string      `group:"View" placeholder:"NAME" enum:"${lightings}" default:"studio" help:"The lamps: ${enum}."`
	Overlay  []string    `group:"View" placeholder:"NAME" enum:"${overlays}" help:"Aids to draw over the scene: ${enum}."`
	Pass     string      `group:"View" placeholder:"NAME" enum:"lit,layers,xray" default:"lit" help:"Lit; layers, in flat colours; or xray."`
	Section  *section    `group:"View" placeholder:"AXIS:SHARE" help:"Cut the body open; y:0.7 is level, at 70% of its height."`
	Texture  string      `group:"View" placeholder:"NAME" enum:"${textures}" default:"lit" help:"Lit, or a wound texture laid flat: ${enum}."`
}

// Validate is called by kong. Its comparisons are written so that NaN fails them.
func (f *viewFlags) Validate() error {
	switch {
	case f.Yaw != nil && !(*f.Yaw >= -360 && *f.Yaw <= 360):
		return fmt.Errorf("--yaw: %v is out of range: it must be from -360 to 360", *f.Yaw)
	case f.Pitch != nil && !(*f.Pitch >= -90 && *f.Pitch <= 90):
		return fmt.Errorf("--pitch: %v is out of range: it must be from -90 to 90", *f.Pitch)
	case !(f.Zoom >= render.MinMagnification && f.Zoom <= render.MaxMagnification):
		return fmt.Errorf("--zoom: %v is out of range: it must be from %v to %v", f.Zoom, render.MinMagnification, render.MaxMagnification)
	case f.FOV != nil && !(*f.FOV >= 1 && *f.FOV <= 170):
		return fmt.Errorf("--fov: %v is out of range: it must be from 1 to 170", *f.FOV)
	case f.Camera != "" && f.View != "auto":
		return errors.New("--camera says what is framed, so leave out --view")
	case f.Eye != nil && (f.Yaw != nil || f.Pitch != nil):
		return errors.New("--eye places the camera, so leave out --yaw and --pitch")
	case f.Eye != nil && f.LookAt != nil && *f.Eye == *f.LookAt:
		return errors.New("--eye and --look-at are the same point, which gives no direction")
	case f.Section != nil && (f.Texture != "lit" || f.Pass == "xray"):
		return errors.New("--section cuts the lit scene or its layers, so leave out --texture and --pass=xray")
	case f.Texture != "lit" && f.Pass != "lit":
		return errors.New("--texture and --pass are two kinds of picture, so leave out one")
	case f.Texture != "lit" && f.placement() != render.Placement{}:
		return errors.New("--texture is laid flat, so leave out --eye, --look-at and --fov")
	}
	return nil
}

func (f *viewFlags) placement() (p render.Placement) {
	if f.Eye != nil {
		p.Eye, p.HasEye = vec.Vec3(*f.Eye), true
	}
	if f.LookAt != nil {
		p.LookAt, p.HasLookAt = vec.Vec3(*f.LookAt), true
	}
	if f.FOV != nil {
		p.FOVDegrees = *f.FOV
	}
	return p
}

func (f *viewFlags) size(animated bool) image.Point {
	switch {
	case f.Size != pictureSize{}:
		return image.Point(f.Size)
	case animated:
		return image.Pt(480, 360)
	}
	return image.Pt(960, 720)
}

// startingCamera returns the one that the other flags then move.
func (f *viewFlags) startingCamera(s *script.Script) (render.Camera, error) {
	if chosen := slices.Index(render.FramingNames, f.View); chosen >= 0 {
		return render.NewCamera(render.Framing(chosen)), nil
	}
	if f.Camera == "" {
		return render.NewCamera(render.HomeFraming(s)), nil
	}
	var names []string
	for _, named := range s.Cameras {
		if named.Name == f.Camera {
			return render.CameraOf(named), nil
		}
		names = append(names, strconv.Quote(named.Name))
	}
	known := cmp.Or(strings.Join(names, ", "), "none")
	return render.Camera{}, fmt.Errorf("--camera: the script has no camera %q; it has %s", f.Camera, known)
}

func (f *viewFlags) camera(s *script.Script) (render.Camera, error) {
	const radiansPerDegree = math.Pi / 180
	camera, err := f.startingCamera(s)
	camera = camera.Zoom(f.Zoom)
	camera.Placement = f.placement()
	if f.Yaw != nil {
		camera = camera.Turn(*f.Yaw*radiansPerDegree-camera.Yaw, 0)
	}
	if f.Pitch != nil {
		camera = camera.Turn(0, *f.Pitch*radiansPerDegree-camera.Pitch)
	}
	return camera, err
}

func (f *viewFlags) options() render.Options {
	options := render.Options{
		Quality:  render.Refined,
		Layers:   f.Pass == "layers",
		Lighting: render.Lighting(slices.Index(render.LightingNames, f.Lighting)),
		Texture:  render.Texture(slices.Index(render.TextureNames, f.Texture)),
	}
	if f.Section != nil {
		options.Inside = render.Inside(*f.Section)
	}
	options.Inside.XRay = f.Pass == "xray"
	for _, name := range f.Overlay {
		options.Overlays |= 1 << slices.Index(render.OverlayNames, name)
	}
	return options
}

// section is written like y:0.7.
type section render.Inside

func (s *section) UnmarshalText(text []byte) error {
	name, number, _ := strings.Cut(strings.ToLower(string(text)), ":")
	axis := slices.Index(render.AxisNames, name)
	share, err := strconv.ParseFloat(number, 32)
	if axis < 0 || err != nil || !(share >= 0 && share <= 1) {
		return fmt.Errorf("%q is not a section: write x, y or z, a colon, and a share from 0 to 1, like y:0.7", text)
	}
	*s = section{Section: true, Axis: render.Axis(axis), Share: float32(share)}
	return nil
}

// maxPictureSide is that of the largest square picture. Drawing takes about 40 bytes a pixel.
const maxPictureSide = 4096

// pictureSize is written like 960x720.
type pictureSize image.Point

func (s *pictureSize) UnmarshalText(text []byte) error {
	across, down, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(string(text)), "x")
	width, widthErr := strconv.Atoi(across)
	height, heightErr := strconv.Atoi(down)
	switch {
	case widthErr != nil || heightErr != nil:
		return fmt.Errorf("%q is not a size: write it like 960x720", text)
	case min(width, height) < 1 || max(width, height) > render.MaxSide:
		return fmt.Errorf("%s is out of range: each side must be from 1 to %d", text, render.MaxSide)
	case width*height > maxPictureSide*maxPictureSide:
		return fmt.Errorf("%s is too large: a picture has at most as many pixels as %dx%[2]d", text, maxPictureSide)
	}
	*s = pictureSize{width, height}
	return nil
}
