package model

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/qmuntal/gltf"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
	"github.com/flaybench/flaybench/sim/mesh"
)

// loader turns one glTF file into a model. It first plans from the JSON alone,
// which checks every reference and limit, and only then touches the data.
type loader struct {
	ctx    context.Context
	model  *Model
	faults jsonfile.Faults
	spent  map[limit]int

	doc gltf.Document
	// binary is the data chunk of a .glb, or nil.
	binary *io.SectionReader

	// The plan. Maps are keyed by index in the file and never iterated.
	jointOf   map[int]int
	meshes    map[int]*meshPlan
	skins     map[int]*skinPlan
	materials map[int]int
	accessors map[int]*accessor
	pending   []*accessor
	instances []instance
	clips     []clipPlan
	textures  []texturePlan

	buffers     map[int][]byte
	packed      map[*gltf.BufferView]*packedView
	geometry    mesh.Geometry
	partSources []partSource
}

// readGLTF fills in all of the model but its mesh, for which it returns the geometry.
func readGLTF(ctx context.Context, model *Model, file *io.SectionReader, progress func(float32)) (mesh.Geometry, error) {
	l := &loader{
		ctx: ctx, model: model, spent: map[limit]int{},
		jointOf: map[int]int{}, meshes: map[int]*meshPlan{}, skins: map[int]*skinPlan{},
		materials: map[int]int{}, accessors: map[int]*accessor{}, buffers: map[int][]byte{},
		packed: map[*gltf.BufferView]*packedView{},
	}
	stages := []struct {
		run  func()
		done float32
	}{
		{func() { l.readDocument(file) }, 0.1},
		{l.checkSupport, 0.1},
		{l.listSideFiles, 0.1},
		{func() { l.planScene(); l.planClips() }, 0.15},
		{l.readLandmarks, 0.15},
		{l.fetchImages, 0.25},
		{l.fetchAccessors, 0.3},
		{func() { l.readGeometry(); l.readClips() }, 0.55},
		{func() { l.decodeImages(); l.mapBaseColors() }, 0.85},
		{l.findShownScales, 0.85},
		{l.readKinds, 0.9},
		{l.readKindMasks, 0.9},
	}
	for _, stage := range stages {
		stage.run()
		if err := ctx.Err(); err != nil {
			return mesh.Geometry{}, err
		}
		if err := l.faults.Err(); err != nil {
			return mesh.Geometry{}, err
		}
		progress(stage.done)
	}
	l.keepSource()
	return l.geometry, ctx.Err()
}

// fail records a fault. The current stage goes on, to find the others.
func (l *loader) fail(place, format string, args ...any) {
	fault := jsonfile.Fault{Place: jsonfile.Place{File: l.model.Name}, Key: place, Cause: fmt.Sprintf(format, args...)}
	if !slices.Contains(l.faults.List, fault) {
		l.faults.Add(fault)
	}
}

// warn records a fault that is forgiven.
func (l *loader) warn(place, format string, args ...any) {
	warnings := &l.model.Warnings
	if len(*warnings) > maxWarnings {
		return
	}
	warning := place + ": " + fmt.Sprintf(format, args...)
	if len(*warnings) == maxWarnings {
		warning = "further warnings are left out"
	}
	if !slices.Contains(*warnings, warning) {
		*warnings = append(*warnings, warning)
	}
}

// follow returns what an index refers to, or records a fault and returns nil.
func follow[T any](l *loader, place, listName string, list []*T, index int) *T {
	switch {
	case index < 0 || index >= len(list):
		l.fail(place, "refers to %s, but that list has %d entries", entry(listName, index), len(list))
		return nil
	case list[index] == nil:
		l.fail(entry(listName, index), "is null")
	}
	return list[index]
}

// entry names a place in the JSON, such as "nodes[3]".
func entry(list string, index int) string { return fmt.Sprintf("%s[%d]", list, index) }
