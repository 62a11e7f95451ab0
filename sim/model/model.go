package model

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/flaybench/flaybench/internal/gltfsource"
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh"
)

// Model is a loaded character. Treat it as read-only.
type Model struct {
	// Name is the path that was given to [Load], or the name given to [Parse].
	Name string
	// Files lists what the model was read from: its own file, and then the buffers and
	// images that this names. A built-in has none, nor has one from memory.
	Files []string
	// Copyright is the file's own notice, if any.
	Copyright string
	// Mesh is the default scene in metres, after [Options.Scale]. Its joints
	// are the nodes that carry or move triangles, and those that hang from a bone.
	Mesh *mesh.Mesh
	// Clips lists the animations in file order. Unnamed ones are called
	// "clip0", "clip1" and so on by position. A name that is taken gains ".001",
	// ".002" and so on.
	Clips []mesh.Clip
	Looks
	// Warnings lists the faults that were forgiven, each with its place.
	Warnings []string

	// source is for exports.
	source *gltfsource.File
}

// Options adjusts [Load] and [Parse]. The zero value loads a model as it is.
type Options struct {
	// Scale is metres per unit of the file. Zero means 1.
	Scale float32
	// Progress, if set, is called on the loading goroutine with values rising to 1.
	Progress func(fraction float32)
}

// Load reads a .glb, .gltf or .vrm file, or one of the [Builtins]. An error lists
// all the faults that could be found, one per line, with file, place and cause.
func Load(ctx context.Context, path string, options Options) (*Model, error) {
	if glb, found := builtinGLB(path); found {
		return read(ctx, &Model{Name: path}, strings.NewReader(glb), options)
	}
	file, size, err := openRegular(unconfinedFS{}, path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	defer func() { _ = file.Close() }() // nothing was written
	return read(ctx, &Model{Name: path, Files: []string{path}}, io.NewSectionReader(file, 0, size), options)
}

// Parse is like [Load] for the contents of a file, which it doesn't keep. It opens
// no file, so buffers and images must be embedded. The name is only for messages.
func Parse(ctx context.Context, name string, data []byte, options Options) (*Model, error) {
	return read(ctx, &Model{Name: name}, bytes.NewReader(data), options)
}

// contents is a whole file, on disk or in memory.
type contents interface {
	io.ReaderAt
	Size() int64
}

// read fills in a model that has only its name and its own file, if any.
func read(ctx context.Context, model *Model, file contents, options Options) (*Model, error) {
	if options.Scale == 0 {
		options.Scale = 1
	}
	if options.Scale < 0 || !exact.Finite(options.Scale) {
		return nil, fmt.Errorf("%s: the scale must be a positive number, not %g", model.Name, options.Scale)
	}
	if options.Progress == nil {
		options.Progress = func(float32) {}
	}
	geometry, err := readGLTF(ctx, model, io.NewSectionReader(file, 0, file.Size()), options.Progress)
	if err != nil {
		return nil, err
	}
	rescale(&geometry, model.Clips, options.Scale)
	if model.Mesh, err = mesh.New(geometry); err != nil {
		return nil, fmt.Errorf("%s: %w", model.Name, err)
	}
	options.Progress(1)
	return model, nil
}

// Clip returns the clip of that name. The empty name gives nil, which
// stands for the default pose.
func (m *Model) Clip(name string) (*mesh.Clip, error) {
	if name == "" {
		return nil, nil
	}
	var names []string
	for i := range m.Clips {
		if m.Clips[i].Name == name {
			return &m.Clips[i], nil
		}
		names = append(names, strconv.Quote(m.Clips[i].Name))
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("%s has no clip %q, nor any other", m.Name, name)
	}
	const shown = 20
	if len(names) > shown {
		names = append(names[:shown], fmt.Sprintf("and %d more", len(names)-shown))
	}
	return nil, fmt.Errorf("%s has no clip %q; it has %s", m.Name, name, strings.Join(names, ", "))
}

// rescale multiplies every length, which needs no extra joint and so leaves
// the skeleton as the artist knows it.
func rescale(geometry *mesh.Geometry, clips []mesh.Clip, scale float32) {
	if scale == 1 {
		return
	}
	for i, position := range geometry.Positions {
		geometry.Positions[i] = position.Scale(scale)
	}
	for _, morph := range geometry.Morphs {
		for i, offset := range morph.Offsets {
			morph.Offsets[i] = offset.Scale(scale)
		}
	}
	for i, bind := range geometry.Binds {
		geometry.Binds[i].InverseBind.Origin = bind.InverseBind.Origin.Scale(scale)
	}
	for i, joint := range geometry.Joints {
		geometry.Joints[i].Translation = joint.Translation.Scale(scale)
	}
	for _, clip := range clips {
		for _, channel := range clip.Channels {
			if channel.Property == mesh.Translation {
				for i, value := range channel.Values {
					channel.Values[i] = float32(value * scale)
				}
			}
		}
	}
}
