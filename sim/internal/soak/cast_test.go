package soak

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/flaybench/flaybench/internal/base/modelfile"
	"github.com/flaybench/flaybench/sim/model"
)

const casesFolder = "../../model/testdata/cases"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// character is a target of fights.
type character struct {
	name string
	// load gives the model at about a person's size, or nil for the slab.
	load func() (*model.Model, error)
}

// cast lists the slab, the built-in characters, the cases, and the models in the folders that the environment names.
var cast = sync.OnceValue(func() []character {
	all := []character{{"slab", func() (*model.Model, error) { return nil, nil }}}
	paths := model.Builtins()
	for _, folder := range []string{casesFolder, os.Getenv("FLAYBENCH_CHARACTERS"), os.Getenv("FLAYBENCH_MODELS")} {
		paths = append(paths, modelsIn(folder)...)
	}
	// These are refused: one has no triangles, and the other needs Draco.
	paths = slices.DeleteFunc(paths, func(path string) bool {
		return slices.Contains([]string{"clips-only.gltf", "Box_Draco.glb"}, filepath.Base(path))
	})
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
		all = append(all, character{name, func() (*model.Model, error) { return loadLifeSize(path) }})
	}
	return all
})

func modelsIn(folder string) (paths []string) {
	if folder == "" {
		return nil
	}
	must(0, filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		if modelfile.Loads(path) {
			paths = append(paths, path)
		}
		return err
	}))
	return paths
}

func loadLifeSize(path string) (*model.Model, error) {
	m, err := model.Load(context.Background(), path, model.Options{})
	if err != nil || sizeOf(m) < 10 {
		return m, err
	}
	return model.Load(context.Background(), path, model.Options{Scale: 2 / sizeOf(m)})
}

func sizeOf(m *model.Model) float32 {
	low, high := m.Mesh.Bounds()
	return high.Sub(low).Len()
}
