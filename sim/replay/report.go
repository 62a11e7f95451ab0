package replay

import (
	"encoding/json"
	"fmt"

	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/tissue"
)

// canvasSummary is what a report needs of the last canvas.
type canvasSummary struct {
	areas      [tissue.LayerCount]int
	woundedMM2 float64
	boneTexels int
}

type report struct {
	Digest  string       `json:"digest"`
	Ticks   int          `json:"ticks"`
	Flay    flayReport   `json:"flay"`
	Hits    []hitReport  `json:"hits"`
	Viscera gutsReport   `json:"viscera"`
	Blood   *bloodReport `json:"blood,omitempty"`

	Pieces   *[]pieceReport  `json:"pieces,omitzero"`
	Refusals []refusalReport `json:"refused_cuts,omitempty"`
}

type bloodReport struct {
	ShedML       float64 `json:"shed_ml"`
	OnBodyML     float64 `json:"on_body_ml"`
	InAirML      float64 `json:"in_air_ml"`
	OnGroundML   float64 `json:"on_ground_ml"`
	MLPerSecond  float32 `json:"ml_per_second"`
	LongestRunMM float32 `json:"longest_run_mm"`
	PoolMM2      float32 `json:"pool_mm2"`
	PoolWidthMM  float32 `json:"pool_width_mm"`
}

type flayReport struct {
	Digest     string      `json:"digest"`
	Areas      areasReport `json:"areas"`
	WoundedMM2 float64     `json:"wounded_mm2"`
	BoneTexels int         `json:"bone_texels"`
	BoneTick   *int        `json:"bone_tick"`
}

type areasReport struct {
	Skin   int `json:"skin"`
	Fat    int `json:"fat"`
	Muscle int `json:"muscle"`
	Cortex int `json:"cortex"`
	Marrow int `json:"marrow"`
}

type hitReport struct {
	Tick         int         `json:"tick"`
	Landed       bool        `json:"landed"`
	DeepestLayer string      `json:"deepest_layer"`
	BoneReached  bool        `json:"bone_reached"`
	At           *[3]float32 `json:"at"`
	DepthMM      float32     `json:"depth_mm"`
	Region       *string     `json:"region"`
	Kind         *string     `json:"kind"`
	Normal       *[3]float32 `json:"normal"`
	Zone         string      `json:"zone,omitempty"`
}

type gutsReport struct {
	Digest        string `json:"digest"`
	Strands       int    `json:"strands"`
	Links         int    `json:"links"`
	LinksTorn     int    `json:"links_torn"`
	SegmentsTorn  int    `json:"segments_torn"`
	FirstTearTick *int   `json:"first_tear_tick"`
}

// MarshalJSON returns the report that "workbench replay --json" prints. It is
// the same on every machine.
func (r *Recording) MarshalJSON() ([]byte, error) {
	end, areas := r.Samples[len(r.Samples)-1], r.canvas.areas
	hits := make([]hitReport, len(r.Hits))
	for i, hit := range r.Hits {
		hits[i] = reportHit(hit)
	}
	return json.Marshal(report{
		Digest: hex(end.Digest),
		Ticks:  len(r.Samples) - 1,
		Flay: flayReport{
			Digest:     hex(r.CanvasDigest),
			Areas:      areasReport{areas[tissue.Skin], areas[tissue.Fat], areas[tissue.Muscle], areas[tissue.Cortex], areas[tissue.Marrow]},
			WoundedMM2: r.canvas.woundedMM2,
			BoneTexels: r.canvas.boneTexels,
			BoneTick:   orNull(r.FirstTick(sim.BoneExposed)),
		},
		Hits:   hits,
		Blood:  orNull(bloodReport(end.Blood), r.Scene.Preset.Blood.Flow),
		Pieces: r.reportPieces(), Refusals: r.reportRefusals(),
		Viscera: gutsReport{
			hex(r.GutsDigest), end.Guts.Strands, end.Guts.Links, end.Guts.LinksTorn, end.Guts.SegmentsTorn,
			orNull(r.FirstTick(sim.LinkTorn)),
		},
	})
}

func reportHit(hit Hit) hitReport {
	position := [3]float32{hit.Position.X, hit.Position.Y, hit.Position.Z}
	return hitReport{
		Tick: hit.Event.Tick, Landed: hit.Landed, DeepestLayer: hit.DeepestLayer.String(), BoneReached: hit.BoneReached,
		At:      orNull(position, hit.Landed && hit.Event.Type == script.Shot),
		DepthMM: hit.DepthMM,
		Zone:    hit.Zone,
		Region:  orNull(hit.Region.String(), hit.Landed),
		Kind:    orNull(hit.Kind.String(), hit.Landed),
		Normal:  orNull([3]float32{hit.Normal.X, hit.Normal.Y, hit.Normal.Z}, hit.Landed && hit.Event.Type == script.Shot),
	}
}

func orNull[T any](value T, present bool) *T {
	if !present {
		return nil
	}
	return &value
}

func hex(digest uint64) string { return fmt.Sprintf("%016x", digest) }
