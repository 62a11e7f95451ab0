// Package budget says what a preset and a script cost a game, for one actor.
package budget

import (
	"context"
	"fmt"
	"image"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/replay"
)

// Report holds sizes, which are the same everywhere, and times on one core of this computer.
type Report struct {
	// The actor's memory at its greatest: its own, and that of its meshes and textures on a GPU.
	StateBytes   int `json:"state_bytes"`
	MeshBytes    int `json:"mesh_bytes"`
	TextureBytes int `json:"texture_bytes"`
	// SharedBytes is the atlas, the body's meshes and the tiles, which all such actors share.
	SharedBytes int `json:"shared_bytes"`
	// SavedBytes is the saved actor at the end.
	SavedBytes int `json:"saved_bytes"`

	UploadBytes      int `json:"upload_bytes"`
	WorstUploadBytes int `json:"worst_upload_bytes"`
	WorstUploadTick  int `json:"worst_upload_tick"`

	MeanTickMS  float64 `json:"mean_tick_ms"`
	WorstTickMS float64 `json:"worst_tick_ms"`
	WorstTick   int     `json:"worst_tick"`
}

// runs is how often the script is played. Each tick counts by its quickest, which
// leaves out first allocations and the computer's other work.
const runs = 3

// Measure plays a scene as a game would, with the draw data of each tick.
func Measure(ctx context.Context, scene replay.Scene, tier draw.Tier, progress func(float32)) (*Report, error) {
	playback, err := replay.NewPlayback(ctx, scene)
	if err != nil {
		return nil, err
	}
	var (
		report *Report
		ticks  = scene.Script.Ticks
		times  = make([]time.Duration, ticks)
		g      game
	)
	for run := range runs {
		report, err = g.begin(playback, tier)
		if err != nil {
			return nil, err
		}
		for tick := range ticks {
			start := time.Now()
			uploaded, err := g.tick(ctx, playback)
			if err != nil {
				return nil, err
			}
			if took := time.Since(start); run == 0 || took < times[tick] {
				times[tick] = took
			}
			report.addTick(tick, uploaded, g.list.Cost())
			progress(float32(run*ticks+tick+1) / float32(runs*ticks))
		}
	}
	report.addTimes(times)
	saved, err := g.actor.MarshalBinary()
	report.SavedBytes = len(saved)
	return report, err
}

func (r *Report) addTick(tick, uploadBytes int, cost draw.Cost) {
	r.StateBytes = max(r.StateBytes, cost.State)
	r.MeshBytes = max(r.MeshBytes, cost.Meshes)
	r.TextureBytes = max(r.TextureBytes, cost.Textures)
	r.UploadBytes += uploadBytes
	if uploadBytes > r.WorstUploadBytes {
		r.WorstUploadBytes, r.WorstUploadTick = uploadBytes, tick
	}
}

func (r *Report) addTimes(times []time.Duration) {
	for tick, took := range times {
		ms := took.Seconds() * 1000
		r.MeanTickMS += ms / float64(len(times))
		if ms > r.WorstTickMS {
			r.WorstTickMS, r.WorstTick = ms, tick
		}
	}
}

// Lines returns the report in words, as pairs of a label and a value.
func (r *Report) Lines() [][2]string {
	bytes := func(n int) string { return humanize.Bytes(uint64(n)) }
	return [][2]string{
		{"Memory", bytes(r.StateBytes)},
		{"GPU meshes", bytes(r.MeshBytes)},
		{"GPU textures", bytes(r.TextureBytes)},
		{"Shared", bytes(r.SharedBytes)},
		{"Saved", bytes(r.SavedBytes)},
		{"Uploads", bytes(r.UploadBytes)},
		{"Worst upload", fmt.Sprintf("%s, on tick %d", bytes(r.WorstUploadBytes), r.WorstUploadTick)},
		{"Mean tick", fmt.Sprintf("%.3f ms", r.MeanTickMS)},
		{"Worst tick", fmt.Sprintf("%.2f ms, on tick %d", r.WorstTickMS, r.WorstTick)},
	}
}

// game holds one actor.
type game struct {
	actor  *sim.Actor
	list   *draw.List
	update draw.Update
	rects  []image.Rectangle
}

// begin makes the actor, and returns a report of what it shares.
func (g *game) begin(playback *replay.Playback, tier draw.Tier) (*Report, error) {
	actor, err := playback.NewActor()
	if err != nil {
		return nil, err
	}
	g.actor, g.list = actor, draw.NewList(actor)
	g.list.Tier = tier
	g.draw()
	report := new(Report)
	if atlas := actor.Atlas(); atlas != nil {
		report.SharedBytes = atlas.Bytes()
	}
	for _, m := range g.update.Meshes {
		report.SharedBytes += m.Bytes()
	}
	if g.update.Tiles != nil {
		for _, tile := range *g.update.Tiles {
			for level := range tile.Color {
				report.SharedBytes += len(tile.Color[level]) + len(tile.Relief[level])
			}
		}
	}
	return report, nil
}

func (g *game) tick(ctx context.Context, playback *replay.Playback) (uploadBytes int, err error) {
	if err := playback.Apply(g.actor); err != nil {
		return 0, err
	}
	g.actor.Step()
	return g.draw(), ctx.Err()
}

// draw returns how much there is to upload.
func (g *game) draw() int {
	g.list.Update(&g.update)
	bytes, canvas := g.update.Bytes(), g.actor.Canvas()
	if canvas == nil || canvas.Settings().PerPixel || g.list.Tier == draw.TierMasks {
		return bytes
	}
	bytesPerTexel := 8
	if canvas.Settings().NormalMap {
		bytesPerTexel = 12
	}
	g.rects = canvas.Upload(g.rects[:0])
	for _, rect := range g.rects {
		bytes += bytesPerTexel * rect.Dx() * rect.Dy()
	}
	return bytes
}
