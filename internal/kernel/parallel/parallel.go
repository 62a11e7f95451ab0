// Package parallel shares work among the cores.
package parallel

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Runs splits 0…count into runs and hands them to work on every core. It
// starts no further run once ctx is done. A panic in work is raised again in
// the caller, who may then recover from it.
func Runs(ctx context.Context, count, runLength int, work func(from, to int)) {
	var (
		next     atomic.Int64
		panicked atomic.Pointer[string]
		workers  sync.WaitGroup
	)
	worker := func() {
		defer func() {
			if cause := recover(); cause != nil {
				panicked.Store(new(fmt.Sprintf("%v\n%s", cause, debug.Stack())))
			}
		}()
		for ctx.Err() == nil {
			from := int(next.Add(int64(runLength))) - runLength
			if from >= count {
				return
			}
			work(from, min(from+runLength, count))
		}
	}
	for range min(runtime.GOMAXPROCS(0), (count+runLength-1)/runLength) - 1 {
		workers.Go(worker)
	}
	worker()
	workers.Wait()
	if message := panicked.Load(); message != nil {
		panic(*message)
	}
}

// Together runs some jobs as [Runs] does.
func Together(jobs ...func()) {
	Runs(context.Background(), len(jobs), 1, func(job, _ int) { jobs[job]() })
}
