package export

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/flaybench/flaybench/internal/export/scene"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/tissue"
)

// ManifestName is the file that holds an export's [Manifest].
const ManifestName = "manifest.json"

const generator = "Flaybench"

// Manifest says what an export holds, and how to make it again.
type Manifest struct {
	Format    int    `json:"format"`
	Generator string `json:"generator"`
	Tick      int    `json:"tick"`
	// Digest is that of all state at Tick.
	Digest string `json:"digest"`
	Engine Engine `json:"engine"`
	Scale  Scale  `json:"scale"`
	// AtlasUVSet is the UV set of model.glb that the textures are laid out for.
	AtlasUVSet int `json:"atlas_uv_set,omitzero"`
	// SpillFromTick is the playhead at which a baked spill starts.
	SpillFromTick *int `json:"spill_from_tick,omitzero"`
	// Files lists all but the manifest itself.
	Files  []File          `json:"files"`
	Preset json.RawMessage `json:"preset"`
	Script json.RawMessage `json:"script"`
}

// Scale ties the files to true sizes.
type Scale struct {
	MetresPerUnit float32 `json:"metres_per_unit"`
	// ModelScale is the script's, by which the glTF files are already multiplied.
	ModelScale     float32 `json:"model_scale,omitzero"`
	TextureSize    int     `json:"texture_size,omitzero"`
	MMPerTexel     float32 `json:"mm_per_texel,omitzero"`
	MMPerDepthStep float32 `json:"mm_per_depth_step"`
	SpanMM         float32 `json:"span_mm,omitzero"`
	StripSpanMM    struct {
		Limb  float32 `json:"limb"`
		Torso float32 `json:"torso"`
		Head  float32 `json:"head"`
	} `json:"strip_span_mm"`
	StripTileMM float32 `json:"strip_tile_mm"`
}

// File is one file of an export. Its name is never taken from a user's text.
type File struct {
	Name       string   `json:"name"`
	About      string   `json:"about"`
	ColorSpace string   `json:"color_space,omitzero"`
	Channels   Channels `json:"channels,omitzero"`
}

// Channels gives the meaning of those that an image has.
type Channels struct {
	Red   string `json:"r,omitzero"`
	Green string `json:"g,omitzero"`
	Blue  string `json:"b,omitzero"`
	Alpha string `json:"a,omitzero"`
	Grey  string `json:"grey,omitzero"`
}

func describe(s replay.Scene, actor *sim.Actor, spill *scene.Spill, options Options, outputs []output) *Manifest {
	preset, _ := standalone(s.Preset)
	m := &Manifest{
		Format: 1, Generator: generator, Tick: options.Tick, Digest: fmt.Sprintf("%016x", actor.Digest()), Engine: options.Engine,
		Scale: scaleOf(s, actor.Canvas()), Preset: preset, Script: s.Script.Encode(),
	}
	if actor.Atlas() != nil {
		m.AtlasUVSet = scene.AtlasUVSet(s.Model)
	}
	if spill != nil {
		m.SpillFromTick = new(spill.FirstTick())
	}
	for _, o := range outputs {
		m.Files = append(m.Files, o.File)
	}
	return m
}

func scaleOf(s replay.Scene, canvas *flay.Canvas) Scale {
	scale := Scale{MetresPerUnit: 1, MMPerDepthStep: 1.0 / flay.StepsPerMM, StripTileMM: s.Preset.Flay.TileMM}
	span := func(region tissue.Region) float32 { return tissue.NewTable(s.Preset.Layers[region]).SpanMM() }
	scale.StripSpanMM.Limb, scale.StripSpanMM.Torso, scale.StripSpanMM.Head = span(tissue.Limb), span(tissue.Torso), span(tissue.Head)
	if s.Model != nil {
		scale.ModelScale = cmp.Or(s.Script.Target.Scale, 1)
	}
	if canvas != nil {
		scale.TextureSize, scale.MMPerTexel, scale.SpanMM = canvas.Size(), canvas.MMPerTexel(), canvas.SpanMM()
	}
	return scale
}

func (m *Manifest) encode() ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(m)
	return text.Bytes(), err
}
