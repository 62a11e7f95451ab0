package render_test

import (
	"image"
	"testing"

	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/sim/replay"
)

// end is past every script's last tick.
const end = 1 << 20

var small = image.Pt(160, 120)

func load(tb testing.TB, preset, script string) replay.Scene {
	tb.Helper()
	scene, err := replay.Load(tb.Context(), preset, script)
	if err != nil {
		tb.Fatal(err)
	}
	return scene
}

func play(tb testing.TB, scene replay.Scene, tick int) *replay.Player {
	tb.Helper()
	player, err := replay.NewPlayer(scene)
	if err != nil {
		tb.Fatal(err)
	}
	seek(tb, player, tick)
	return player
}

func seek(tb testing.TB, player *replay.Player, tick int) render.Subject {
	tb.Helper()
	if err := player.Seek(tb.Context(), tick); err != nil {
		tb.Fatal(err)
	}
	return render.SubjectOf(player)
}

func moment(tb testing.TB, preset, script string, tick int) render.Subject {
	tb.Helper()
	return render.SubjectOf(play(tb, load(tb, preset, script), tick))
}

func home(subject render.Subject) render.Camera {
	return render.NewCamera(render.HomeFraming(subject.Script))
}

// draw takes a small picture with a new renderer.
func draw(tb testing.TB, subject render.Subject, camera render.Camera, options render.Options) *render.Picture {
	tb.Helper()
	picture, err := new(render.Renderer).Draw(tb.Context(), subject, camera, small, options)
	if err != nil {
		tb.Fatal(err)
	}
	return picture
}

// changedPixels counts those that differ enough to see.
func changedPixels(a, b *render.Picture) (count int) {
	const visible = 12
	for i := 0; i < len(a.Image.Pix); i += 4 {
		for channel := i; channel < i+3; channel++ {
			if gap := int(a.Image.Pix[channel]) - int(b.Image.Pix[channel]); max(gap, -gap) > visible {
				count++
				break
			}
		}
	}
	return count
}
