// Package retarget puts a script on another model, and chooses how a model's clips are played.
package retarget

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/flaybench/flaybench/internal/report/inspect"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
)

// StandIn is a model that takes the place of a script's own.
type StandIn struct {
	Path string
	// Scale is 0 unless the model's size is unlikely.
	Scale float32
	// motion holds the clip to fall back on, and how to play it.
	motion script.Target
	clips  []string
}

// For returns a model, loaded at its own scale, as a stand-in for a target.
func For(former script.Target, path string, loaded *model.Model) *StandIn {
	s := &StandIn{Path: path}
	for _, clip := range loaded.Clips {
		s.clips = append(s.clips, clip.Name)
	}
	clip := former.Clip
	if clip != "" && !slices.Contains(s.clips, clip) {
		clip = FirstClip(loaded.Clips)
	}
	ChooseClip(&s.motion, loaded, clip)
	low, high := loaded.Mesh.Bounds()
	if factor := inspect.Rescaling(max(high.X-low.X, high.Y-low.Y, high.Z-low.Z)); factor != 1 {
		s.Scale = float32(factor)
	}
	return s
}

// Script returns a copy of a script on the stand-in, without the corrections and clips that only the former model has.
func (s *StandIn) Script(original *script.Script) *script.Script {
	moved, former := original.Clone(), original.Target
	target := &moved.Target
	*target = s.motion
	target.Model, target.Scale, target.Stand = s.Path, s.Scale, true
	target.Velocity, target.Position, target.YawDegrees = former.Velocity, former.Position, former.YawDegrees
	if former.Clip != target.Clip && slices.Contains(s.clips, former.Clip) {
		target.Clip, target.Loop, target.HasLoop, target.RootMotion = former.Clip, former.Loop, former.HasLoop, former.RootMotion
	}
	moved.Events = slices.DeleteFunc(moved.Events, func(e script.Event) bool { return e.Clip != "" && !slices.Contains(s.clips, e.Clip) })
	return moved
}

// Scene returns a character's scene on a built-in model, or on the file at a path from the working folder.
func Scene(ctx context.Context, scene replay.Scene, path string) (_ replay.Scene, err error) {
	if !slices.Contains(model.Builtins(), path) {
		path, err = filepath.Abs(path)
	}
	if err != nil || path == scene.Script.ModelPath() {
		return scene, err
	}
	scene.Model, err = model.Load(ctx, path, model.Options{})
	if err != nil {
		return scene, err
	}
	standIn := For(scene.Script.Target, path, scene.Model)
	scene.Script = standIn.Script(scene.Script)
	if standIn.Scale != 0 {
		scene.Model, err = model.Load(ctx, path, model.Options{Scale: standIn.Scale})
	}
	return scene, err
}
