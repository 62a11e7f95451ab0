package replay

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/script"
)

// Scene is all that a replay depends on. Nothing that it points to may change
// while a [Player] or a [Recording] has it: change a clone.
type Scene struct {
	Preset *presets.Preset
	Script *script.Script
	// Model is the script's target at the script's scale, or nil for the slab.
	Model *model.Model
}

// Load reads a scene from files or built-ins, with the script's model. Without
// a preset it takes the script's own, or else "reference". The error has the
// faults of both files.
func Load(ctx context.Context, presetPath, scriptPath string) (Scene, error) {
	return LoadOnto(ctx, presetPath, scriptPath, "", 0)
}

// LoadOnto is [Load] with a model and a scale in place of the script's. An empty
// path or a scale of 0 leaves the script's own.
func LoadOnto(ctx context.Context, presetPath, scriptPath, modelPath string, scale float32) (Scene, error) {
	var scene Scene
	var scriptErr, presetErr error
	scene.Script, scriptErr = script.Load(scriptPath)
	if scriptErr == nil && (modelPath != "" || scale != 0) {
		if err := retarget(scene.Script, modelPath, scale); err != nil {
			return Scene{}, fmt.Errorf("%s: %w", scriptPath, err)
		}
	}
	switch {
	case presetPath != "":
		scene.Preset, presetErr = presets.Load(presetPath)
	case scriptErr == nil && scene.Script.Preset != "":
		scene.Preset, presetErr = presets.Load(scene.Script.PresetPath())
		if presetErr != nil {
			presetErr = fmt.Errorf("%s: preset: %w", scriptPath, presetErr)
		}
	default:
		scene.Preset, presetErr = presets.Load("reference")
	}
	if err := errors.Join(presetErr, scriptErr); err != nil {
		return Scene{}, err
	}
	if err := scene.Script.CheckWeapons(scene.Preset); err != nil {
		return Scene{}, err
	}
	if err := scene.complete(ctx); err != nil {
		return Scene{}, inFile(scriptPath, err)
	}
	return scene, nil
}

// inFile names the file of a fault that doesn't have its own place there.
func inFile(path string, err error) error {
	if strings.HasPrefix(err.Error(), path+":") {
		return err
	}
	return fmt.Errorf("%s: %w", path, err)
}

func (s *Scene) complete(ctx context.Context) (err error) {
	if target := s.Script.Target; target.Model != "" {
		s.Model, err = model.Load(ctx, s.Script.ModelPath(), model.Options{Scale: target.Scale})
		if err != nil {
			return fmt.Errorf("target.model: %w", err)
		}
		s.Model, err = s.Model.WithClipsFrom(ctx, target.Scale, s.Script.ClipPaths()...)
		if err != nil {
			return fmt.Errorf("target.clips_from: %w", err)
		}
		s.Model, err = s.Model.WithKindMasks(ctx, s.Script.KindMaskPaths())
		if err != nil {
			return fmt.Errorf("target.kind_masks: %w", err)
		}
	}
	return s.check()
}

// check finds what is wrong between the parts of a scene.
func (s Scene) check() error {
	if s.Preset == nil || s.Script == nil || (s.Model == nil) != (s.Script.Target.Model == "") {
		return errors.New("a scene needs a preset, a script, and a model exactly if the script names one")
	}
	if s.Script.Ticks < 1 || s.Script.Ticks > script.MaxTicks {
		return fmt.Errorf("ticks: %d is out of range: it must be from 1 to %d", s.Script.Ticks, script.MaxTicks)
	}
	faults := []error{s.Preset.Validate(), s.Script.CheckWeapons(s.Preset), s.checkZones(), s.checkWork()}
	if s.Model != nil {
		faults = append(faults, s.checkClips())
		if _, err := s.Model.Mesh.Regions(s.Script.Target.Regions); err != nil {
			faults = append(faults, fmt.Errorf("target.regions: %w", err))
		}
		body, err := internalScene{s}.Body()
		if err == nil {
			err = s.Script.Internal(bridge.Key{}).CheckAims(body)
		}
		faults = append(faults, err)
	}
	return errors.Join(faults...)
}

func (s Scene) newActor(preset *presets.Preset) (*sim.Actor, error) {
	if zone := s.Script.Target.Zone; s.Model == nil && zone != "" {
		return sim.NewZoneSlab(preset, zone)
	}
	if s.Model == nil {
		return sim.NewSlab(preset, s.Script.Target.Region)
	}
	body, err := internalScene{s}.Body()
	if err != nil {
		return nil, err
	}
	return sim.NewCharacter(preset, body, s.Script.Target.Regions)
}

// Body returns the model's mesh with the script's corrections, or nil for the slab.
func (s internalScene) Body() (*mesh.Mesh, error) {
	if s.Model == nil {
		return nil, nil
	}
	body, err := s.Model.Mesh.WithKinds(s.Script.Target.Parts)
	if err != nil {
		return nil, fmt.Errorf("target.parts: %w", err)
	}
	body, err = body.WithLandmarks(s.Script.Target.Landmarks)
	if err != nil {
		return nil, fmt.Errorf("target.landmarks: %w", err)
	}
	return body, nil
}
