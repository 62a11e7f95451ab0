package flay

import (
	"slices"
	"testing"

	"github.com/flaybench/flaybench/sim/internal/fnv"
	"github.com/flaybench/flaybench/sim/internal/vectors"
	"github.com/flaybench/flaybench/sim/tissue"
)

type goldenCanvas struct {
	Name     string
	Size     int
	LayersMM [tissue.LayerCount]vectors.Float `json:"layers_mm"`
	Hits     []goldenHit
}

type goldenHit struct {
	UV      vectors.Pair
	Radius  vectors.Float
	DepthMM vectors.Float `json:"depth_mm"`
	Tick    int
	Want    struct {
		goldenState
		DeepestLayer string `json:"deepest_layer"`
		BoneReached  bool   `json:"bone_reached"`
	}
}

type goldenState struct {
	Areas      [tissue.LayerCount]int
	BoneTexels int `json:"bone_texels"`
	Digest     string
}

func (g goldenCanvas) build(settings Settings) *Canvas {
	var thickness tissue.Thickness
	for layer, mm := range g.LayersMM {
		thickness[layer] = float32(mm)
	}
	settings.CanvasSize = g.Size
	return NewCanvas(settings, tissue.NewTable(thickness))
}

func (h goldenHit) apply(c *Canvas) Report {
	return c.Hit(h.UV.Vec(), float32(h.Radius), float32(h.DepthMM), h.Tick)
}

func (want goldenState) check(t *testing.T, c *Canvas) {
	t.Helper()
	if got := (goldenState{c.Areas(), c.BoneTexels(), vectors.Digest(c.Digest())}); got != want {
		t.Fatalf("got %+v, want %+v", got, want)
	}
}

func TestGoldenDepths(t *testing.T) {
	file := vectors.Load[struct {
		Cases []struct {
			goldenCanvas
			Want struct {
				goldenState
				MaxDepth   uint16 `json:"max_depth"`
				BoneHit    *int   `json:"bone_hit"`
				DirtySince *int   `json:"dirty_since"`
				Depth      []uint16
			}
		}
	}](t, "flay.json")
	for _, test := range file.Cases {
		t.Run(test.Name, func(t *testing.T) {
			c, want := test.build(DefaultSettings()), test.Want
			for i, hit := range test.Hits {
				got := hit.apply(c)
				if got.DeepestLayer.String() != hit.Want.DeepestLayer || got.BoneReached != hit.Want.BoneReached ||
					got.BoneReached != (want.BoneHit != nil && *want.BoneHit == i) {
					t.Fatalf("hit %d reports %+v, want %+v", i, got, hit.Want)
				}
				hit.Want.check(t, c)
			}
			want.check(t, c)
			if got := c.GreatestDepthMM(); got != toMM(want.MaxDepth) {
				t.Errorf("greatest depth is %v mm, want %d steps", got, want.MaxDepth)
			}
			if tick, dirty := c.DirtySince(); dirty != (want.DirtySince != nil) || dirty && tick != *want.DirtySince {
				t.Errorf("dirty is %v since tick %d", dirty, tick)
			}
			if want.Depth != nil && !slices.Equal(c.Depths(), want.Depth) {
				t.Errorf("depths are %v, want %v", c.Depths(), want.Depth)
			}
		})
	}
}

func TestGoldenTextures(t *testing.T) {
	file := vectors.Load[struct {
		Canvases []struct {
			goldenCanvas
			Color     vectors.Triple `json:"base_srgb"`
			Roughness float32        `json:"base_roughness"`
			TileMM    float32        `json:"tile_mm"`
			MMPerUnit vectors.Float  `json:"mm_per_unit"`
			Seed      uint32
			Digest    string
			Albedo    string `json:"albedo_digest"`
			Material  string `json:"roughness_digest"`
		}
	}](t, "tissue.json")
	for _, test := range file.Canvases {
		for _, shadeEachHit := range []bool{false, true} {
			settings, skin := DefaultSettings(), test.Color.Vec()
			settings.SkinColor, settings.SkinRoughness = [3]float32{skin.X, skin.Y, skin.Z}, test.Roughness
			settings.TileMM, settings.MMPerUnit, settings.Seed = test.TileMM, float32(test.MMPerUnit), test.Seed
			c := test.build(settings)
			for _, hit := range test.Hits {
				if hit.apply(c); shadeEachHit {
					c.Shade()
				}
			}
			albedo, material := fnv.Empty.Bytes(c.Albedo().Pix), fnv.Empty.Bytes(c.Material().Pix)
			got := [3]string{vectors.Digest(c.Digest()), vectors.Digest(albedo), vectors.Digest(material)}
			if want := [3]string{test.Digest, test.Albedo, test.Material}; got != want {
				t.Errorf("%s: got %v, want %v", test.Name, got, want)
			}
		}
	}
}
