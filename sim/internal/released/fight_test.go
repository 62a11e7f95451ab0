package released

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"testing"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// fight strikes triangles from all over a model with each weapon, as it plays its first clip, and spills guts.
func fight(m *model.Model, preset *presets.Preset) replay.Scene {
	const blows, settlingTicks = 20, 20
	weapons := []string{"pistol", "rifle", "shotgun", "axe", "club"}
	s := &script.Script{Ticks: blows + settlingTicks, Target: script.Target{Model: m.Name}}
	if len(m.Clips) > 0 {
		s.Target.Clip = m.Clips[0].Name
	}
	scene := replay.Scene{Preset: preset, Script: s, Model: m}
	indices, count := m.Mesh.Geometry().Indices, len(m.Mesh.RestPositions())
	positions, normals := make([]vec.Vec3, count), make([]vec.Vec3, count)
	var pose mesh.Pose
	for tick := range blows {
		scene.Pose(tick, &pose)
		m.Mesh.Deform(pose, positions, normals)
		corners := indices[3*((2*tick+1)*m.Mesh.TriangleCount()/(2*blows)):]
		target := positions[corners[0]].Lerp(positions[corners[1]], 0.4).Lerp(positions[corners[2]], 0.3)
		away := normals[corners[0]].Add(at(0.1, 0.2, 0.15)).Scale(0.5)
		shot := script.Event{Tick: tick, Type: script.Shot, Origin: target.Add(away), Direction: away.Neg(), Weapon: weapons[tick%len(weapons)]}
		if shot.Weapon == "axe" {
			shot.Dragged, shot.EndDirection = true, shot.Direction.Add(at(0.05, -0.04, 0.03))
		}
		s.Events = append(s.Events, shot)
	}
	s.Events = append(s.Events, script.Event{Tick: blows, Type: script.Spill, AtWound: true, Count: 2})
	return scene
}

// outcome runs the fight, and digests each stage on its own so that a failure says where to look.
func outcome(t *testing.T, m *model.Model, presetName string, atlasSize int) map[string]string {
	t.Helper()
	preset := must(presets.Load(presetName))
	preset.Character.AtlasSize = atlasSize
	preset.Masks.PerTarget = 8 // so that some are baked
	scene := fight(m, preset)
	player := must(replay.NewPlayer(scene))
	recording := must(player.Record(t.Context()))
	if err := player.Seek(t.Context(), scene.Script.Ticks); err != nil {
		t.Fatal(err)
	}
	var hits []any
	for _, hit := range recording.Hits {
		if hit.Landed {
			hits = append(hits, hit.Position, hit.DepthMM, int32(hit.Joint), int32(hit.Region), int32(hit.DeepestLayer), hit.BoneReached)
		}
	}
	if len(hits) == 0 {
		t.Fatal("no blow landed")
	}
	actor := player.Actor()
	canvas := actor.Canvas()
	canvas.Shade()
	return map[string]string{
		"mesh":     digest(m.Mesh.RestPositions(), m.Mesh.RestNormals(), m.Mesh.Geometry().Indices, m.Mesh.RestPose().Joints),
		"regions":  digest(actor.JointRegions()),
		"atlas":    digest(actor.Atlas().CornerUVs()),
		"hits":     digest(hits...),
		"wounds":   digest(recording.CanvasDigest),
		"textures": digest(canvas.Albedo().Pix, canvas.Material().Pix),
		"guts":     digest(recording.GutsDigest),
		"actor":    fmt.Sprintf("%016x", actor.Digest()),
	}
}

func digest(values ...any) string {
	hash := fnv.New32a()
	for _, value := range values {
		must(0, binary.Write(hash, binary.LittleEndian, value))
	}
	return fmt.Sprintf("%08x", hash.Sum32())
}
