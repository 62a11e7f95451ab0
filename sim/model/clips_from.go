package model

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh"
)

// WithClipsFrom returns a copy of the model that also has the clips of other
// glTF files, which need no mesh. It shares all else with m.
//
// Joints are matched by name, without any "prefix:". Travel is scaled to the
// model's size, as the bones tell it or else by scale, which is the model's
// [Options.Scale]. A name that is taken gets a number, as in "walk.001".
func (m *Model) WithClipsFrom(ctx context.Context, scale float32, paths ...string) (*Model, error) {
	if len(paths) == 0 {
		return m, nil
	}
	if scale < 0 || !exact.Finite(scale) {
		return nil, fmt.Errorf("%s: the scale must be a positive number, not %g", m.Name, scale)
	}
	merged := *m
	merged.Clips, merged.Files, merged.Warnings = slices.Clip(m.Clips), slices.Clip(m.Files), slices.Clip(m.Warnings)
	for _, path := range paths {
		if err := merged.addClipsFrom(ctx, path, cmp.Or(scale, 1)); err != nil {
			return nil, err
		}
		if numbersIn(merged.Clips) > numberLimit.most {
			return nil, fmt.Errorf("%s: with it the model's clips hold over %d numbers, which is the limit", path, numberLimit.most)
		}
	}
	return &merged, nil
}

func (m *Model) addClipsFrom(ctx context.Context, path string, scale float32) error {
	file, size, err := openRegular(unconfinedFS{}, path)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	defer func() { _ = file.Close() }() // nothing was written
	donor := &Model{Name: path, Files: []string{path}, Mesh: m.Mesh}
	skeleton, err := readGLTF(ctx, donor, io.NewSectionReader(file, 0, size), func(float32) {})
	if err != nil {
		return err
	}
	if len(donor.Clips) == 0 {
		return fmt.Errorf("%s has no clips", path)
	}
	rescale(&skeleton, donor.Clips, scale)
	fit := newRetarget(skeleton.Joints, m.Mesh.Geometry().Joints, donor.Clips)
	matched, strays := fit.animatedNames()
	switch {
	case len(matched) == 0 && len(strays) == 0:
		return fmt.Errorf("%s: its clips move no joints", path)
	case len(matched) == 0:
		return fmt.Errorf("%s: its clips move %s, and %s has no joint of such a name", path, someOf(strays), m.Name)
	case len(strays) > 0:
		const warning = "the model lacks %d of the %d joints that these clips move: %s"
		donor.Warnings = append(donor.Warnings, fmt.Sprintf(warning, len(strays), len(strays)+len(matched), someOf(strays)))
	}
	for _, clip := range donor.Clips {
		m.Clips = append(m.Clips, mesh.Clip{Name: m.freeClipName(clip.Name), Seconds: clip.Seconds, Channels: fit.channels(clip.Channels)})
	}
	for _, warning := range donor.Warnings {
		m.Warnings = append(m.Warnings, path+": "+warning)
	}
	for _, file := range append([]string{path}, donor.Files...) {
		if !slices.Contains(m.Files, file) {
			m.Files = append(m.Files, file)
		}
	}
	return nil
}

// readsClipsOnly reports whether the file is read for a mesh that there is already.
func (l *loader) readsClipsOnly() bool { return l.model.Mesh != nil }

func (m *Model) freeClipName(stem string) string {
	taken := map[string]bool{}
	for i := range m.Clips {
		if name := m.Clips[i].Name; strings.HasPrefix(name, stem) {
			taken[name] = true
		}
	}
	name := stem
	for number := 1; taken[name]; number++ {
		name = fmt.Sprintf("%s.%03d", stem, number)
	}
	return name
}

func numbersIn(clips []mesh.Clip) (count int) {
	for _, clip := range clips {
		for _, channel := range clip.Channels {
			count += len(channel.Values)
		}
	}
	return count
}

func someOf(names []string) string {
	const shown = 5
	var quoted []string
	for _, name := range names[:min(len(names), shown)] {
		quoted = append(quoted, strconv.Quote(name))
	}
	list := strings.Join(quoted, ", ")
	if len(names) > shown {
		list += fmt.Sprintf(" and %d more", len(names)-shown)
	}
	return list
}
