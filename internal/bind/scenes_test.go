package bind_test

import (
	"testing"

	"github.com/flaybench/flaybench/internal/bind"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/replay"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var models = map[string]*model.Model{}

func loadModel(t *testing.T, path string) *model.Model {
	t.Helper()
	if models[path] == nil {
		models[path] = must(model.Load(t.Context(), path, model.Options{}))
	}
	return models[path]
}

// subject is an actor that a test uses without borrowing it.
type subject struct {
	*bind.Actor
	handle bind.Handle
}

func subjectOf(handle bind.Handle) subject {
	return subject{bind.Find[bind.Actor](handle, "actor"), handle}
}

func newCharacter(t *testing.T, preset, path string) subject {
	t.Helper()
	return subjectOf(bind.NewCharacter(must(presets.Load(preset)), loadModel(t, path), nil))
}

func newPlayer(preset *presets.Preset, script string) subject {
	return subjectOf(bind.Find[bind.Playback](bind.OpenPlayback(preset, script), "playback").NewActor())
}

func (s subject) advance(seconds float64) { bind.Advance([]bind.Handle{s.handle}, seconds) }

// play advances in frames of one length, and calls each after every one.
func (s subject) play(frames int, seconds float64, each func()) {
	for range frames {
		s.advance(seconds)
		each()
	}
}

func (s subject) strike(landmark, weapon string) sim.Impact {
	return s.Strike(must(s.Aim(mesh.Aim{At: landmark, Along: 0.5})), s.Weapon(weapon, 0, 0))
}

func workbenchDigest(t *testing.T, preset *presets.Preset, script string) uint64 {
	t.Helper()
	scene := must(replay.Load(t.Context(), "reference", script))
	scene.Preset = preset
	player := must(replay.NewPlayer(scene))
	if err := player.Seek(t.Context(), scene.Script.Ticks); err != nil {
		t.Fatal(err)
	}
	return player.Actor().Digest()
}
