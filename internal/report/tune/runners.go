package tune

import (
	"context"
	"image"
	"runtime"

	"github.com/sourcegraph/conc/pool"

	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/sim/replay"
)

// runner replays one scene after another. Its player redoes only what differs
// from the last: a thickness costs no guts, and a compliance no wounds.
type runner struct {
	player   *replay.Player
	renderer render.Renderer
}

func (r *runner) run(ctx context.Context, scene replay.Scene) (*replay.Recording, error) {
	var err error
	if r.player != nil {
		err = r.player.Update(scene)
	} else {
		r.player, err = replay.NewPlayer(scene)
		if err == nil {
			r.player.SetMemoryCap(0) // it never seeks back
		}
	}
	if err != nil {
		return nil, err
	}
	return r.player.Record(ctx)
}

// memoryBudget is what the replays that run at once may hold together, in bytes.
const memoryBudget = 192 << 20

// AtOnce returns how many replays like a scene to run at a time: one for each core,
// as far as memory allows. Drawing a picture takes much of that, but uses all cores by itself.
func AtOnce(scene replay.Scene, picture image.Point) int {
	// Measured on the slab and the mannequin.
	const (
		replayBytes, replayBytesPerTexel, bytesPerVertex  = 4 << 20, 4, 100
		pictureBytes, pictureBytesPerTexel, bytesPerPixel = 16 << 20, 20, 40
	)
	side, vertices := scene.Preset.Flay.CanvasSize, 0
	if scene.Model != nil {
		side, vertices = scene.Preset.Character.AtlasSizeFor(scene.Model.Mesh), len(scene.Model.Mesh.RestPositions())
	}
	bytes := replayBytes + replayBytesPerTexel*side*side + bytesPerVertex*vertices
	if picture != (image.Point{}) {
		bytes += pictureBytes + pictureBytesPerTexel*side*side + bytesPerPixel*picture.X*picture.Y
	}
	return min(max(memoryBudget/bytes, 1), runtime.GOMAXPROCS(0))
}

// runners holds the idle ones.
type runners chan *runner

// newRunners sizes the pool for a scene with its varied parameters at their highest.
func newRunners(scene replay.Scene, picture image.Point, highest ...Setting) runners {
	largest, err := Apply(scene.Preset, highest...)
	if err == nil { // or else a job will say why
		scene.Preset = largest
	}
	idle := make(runners, AtOnce(scene, picture))
	for range cap(idle) {
		idle <- &runner{}
	}
	return idle
}

// each does jobs 0…count-1, starting them in order, until one fails. A panic in
// a job is raised again in the caller.
func (idle runners) each(ctx context.Context, count int, job func(ctx context.Context, r *runner, index int) error) error {
	jobs := pool.New().WithMaxGoroutines(cap(idle)).WithContext(ctx).WithCancelOnError().WithFirstError()
	for index := range count {
		jobs.Go(func(ctx context.Context) error {
			if err := ctx.Err(); err != nil {
				return err
			}
			r := <-idle
			defer func() { idle <- r }()
			return job(ctx, r, index)
		})
	}
	return jobs.Wait()
}
