package model

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/flaybench/flaybench/internal/base/imagefile"
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	mostKindMasks     = 16
	mostKindMaskBytes = 64 << 20
	// unpainted marks a clear pixel of a mask.
	unpainted mesh.Kind = mesh.KindCount
)

// kindMask is an image of kinds.
type kindMask struct {
	image *Image
	size  image.Point
	kinds []mesh.Kind
}

// WithKindMasks returns a copy of the model with kinds painted on the parts that match
// some patterns (see [mesh.Part.Matches]). Each has the path of a PNG, JPEG or WebP image, laid
// on as the part's base colour is. Black is flesh, white is cloth and blue is armor,
// and where it is clear the part has its own kind. The pattern with the most literal
// characters wins.
func (m *Model) WithKindMasks(ctx context.Context, paths map[string]string) (*Model, error) {
	if len(paths) == 0 {
		return m, nil
	}
	if len(paths) > mostKindMasks {
		return nil, fmt.Errorf("there are %d masks; the limit is %d", len(paths), mostKindMasks)
	}
	winners, err := m.matchMasks(paths)
	if err != nil {
		return nil, err
	}
	painted, geometry := *m, m.Mesh.Geometry()
	painted.Parts, painted.Files, geometry.Parts = slices.Clone(m.Parts), slices.Clip(m.Files), slices.Clone(geometry.Parts)
	for _, path := range slices.Compact(slices.Sorted(maps.Values(paths))) {
		mask, err := readKindMask(ctx, path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		for part, pattern := range winners {
			if pattern != "" && paths[pattern] == path {
				mask.paint(&painted.Looks, &geometry, part)
			}
		}
		if !slices.Contains(painted.Files, path) {
			painted.Files = append(painted.Files, path)
		}
	}
	painted.Mesh, err = mesh.New(geometry)
	if err != nil {
		return nil, err
	}
	return &painted, nil
}

// matchMasks returns the pattern that wins each part, or "".
func (m *Model) matchMasks(paths map[string]string) ([]string, error) {
	literals := func(pattern string) int { return utf8.RuneCountInString(pattern) - strings.Count(pattern, "*") }
	patterns := slices.Sorted(maps.Keys(paths))
	slices.SortStableFunc(patterns, func(a, b string) int { return literals(b) - literals(a) })
	winners := make([]string, len(m.Parts))
	for _, pattern := range patterns {
		matched, mapped := false, false
		for index, part := range m.Mesh.Parts() {
			matched = matched || part.Matches(pattern)
			if !part.Matches(pattern) || m.Parts[index].UVSets == 0 {
				continue
			}
			mapped, winners[index] = true, cmp.Or(winners[index], pattern)
			if winner := winners[index]; literals(winner) == literals(pattern) && paths[winner] != paths[pattern] {
				return nil, fmt.Errorf("%q and %q match the part %q equally well; make one of them longer", winner, pattern, part.Node)
			}
		}
		switch {
		case !matched:
			_, err := m.Mesh.WithKinds(map[string]mesh.Kind{pattern: mesh.Flesh}) // for its message, which has the nearest name
			return nil, err
		case !mapped:
			return nil, fmt.Errorf("%q has no UVs to lay a mask on: unwrap it, or split it into parts", pattern)
		case paths[pattern] == "":
			return nil, fmt.Errorf("%q needs the path of an image", pattern)
		}
	}
	return winners, nil
}

func readKindMask(ctx context.Context, path string) (*kindMask, error) {
	file, size, err := openRegular(unconfinedFS{}, path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // nothing was written
	if size > mostKindMaskBytes {
		return nil, fmt.Errorf("it has %d bytes; the limit is %d", size, mostKindMaskBytes)
	}
	data, err := io.ReadAll(io.LimitReader(file, size))
	if err != nil {
		return nil, err
	}
	return decodeKindMask(ctx, &Image{Encoded: data})
}

func decodeKindMask(ctx context.Context, picture *Image) (*kindMask, error) {
	const widest = 4096
	header, _, err := image.DecodeConfig(bytes.NewReader(picture.Encoded))
	if err != nil || header.Width == 0 || header.Height == 0 {
		return nil, errors.New("it is not a PNG, JPEG or WebP image")
	}
	if max(header.Width, header.Height) > widest {
		return nil, fmt.Errorf("%d × %d pixels is over a mask's limit of %d a side: scale it down", header.Width, header.Height, widest)
	}
	pixels, err := imagefile.Decode(ctx, picture.Encoded)
	if err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	mask := &kindMask{image: picture, size: pixels.Rect.Size(), kinds: make([]mesh.Kind, 0, len(pixels.Pix)/4)}
	for y := range mask.size.Y {
		for pixel := range slices.Chunk(pixels.Pix[y*pixels.Stride:][:4*mask.size.X], 4) {
			mask.kinds = append(mask.kinds, kindOfColor(int(pixel[1]), int(pixel[2]), int(pixel[3])))
		}
	}
	return mask, nil
}

// kindOfColor gives no third kind on a soft edge between two.
func kindOfColor(green, blue, alpha int) mesh.Kind {
	const half = 128
	switch {
	case alpha < half:
		return unpainted
	case blue-green >= half:
		return mesh.Armor
	case green >= half:
		return mesh.Cloth
	}
	return mesh.Flesh
}

func (k *kindMask) paint(looks *Looks, geometry *mesh.Geometry, part int) {
	const farthest = 1 << 24
	indices, uvs := geometry.Indices, looks.UVs
	wraps := cmp.Or(looks.Materials[looks.Parts[part].Material].BaseColorTexture, &Texture{})
	looks.Parts[part].KindMask = k.image
	geometry.Parts[part].Mask = func(triangle int, weights [3]float32) (mesh.Kind, bool) {
		var uv vec.Vec2
		for corner, vertex := range indices[3*triangle:][:3] {
			uv = uv.Add(uvs[vertex].Scale(weights[corner]))
		}
		x := int(exact.Floor(exact.Clamp(float32(uv.X*float32(k.size.X)), -farthest, farthest)))
		y := int(exact.Floor(exact.Clamp(float32(uv.Y*float32(k.size.Y)), -farthest, farthest)))
		kind := k.kinds[wraps.WrapV.apply(y, k.size.Y)*k.size.X+wraps.WrapU.apply(x, k.size.X)]
		return kind, kind != unpainted
	}
}
