package tune

import (
	"context"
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

// crew holds an idle runner for each core.
type crew chan *runner

func newCrew() crew {
	c := make(crew, runtime.GOMAXPROCS(0))
	for range cap(c) {
		c <- &runner{}
	}
	return c
}

// each does jobs 0…count-1, starting them in order, until one fails. A panic in
// a job is raised again in the caller.
func (c crew) each(ctx context.Context, count int, job func(ctx context.Context, r *runner, index int) error) error {
	jobs := pool.New().WithMaxGoroutines(cap(c)).WithContext(ctx).WithCancelOnError().WithFirstError()
	for index := range count {
		jobs.Go(func(ctx context.Context) error {
			if err := ctx.Err(); err != nil {
				return err
			}
			r := <-c
			defer func() { c <- r }()
			return job(ctx, r, index)
		})
	}
	return jobs.Wait()
}
