package session

import (
	"context"
	"fmt"
	"log"
	"math"
	"runtime/debug"
	"slices"
	"strings"
	"sync/atomic"
)

// Task is a background job that the artist can watch and cancel, such as
// loading a model or writing an export.
type Task struct {
	// Label says what is going on: "Loading hero.glb".
	Label string

	progress sharedFraction
	cancel   context.CancelFunc
	finished chan error
	done     func(error)
}

// Progress returns the share of the work that is done, from 0 to 1.
func (t *Task) Progress() float32 { return t.progress.get() }

// Cancel asks the task to stop. Unless its work succeeds all the same, it ends with [context.Canceled].
func (t *Task) Cancel() { t.cancel() }

// Work is the body of a [Task]. It may call progress from any goroutine.
type Work func(ctx context.Context, progress func(fraction float32)) error

// Start runs work in the background. When it has ended, [Session.Update] calls
// done with its error; a panic in work becomes that error.
func (s *Session) Start(label string, work Work, done func(error)) *Task {
	ctx, cancel := context.WithCancel(s.ctx)
	task := &Task{Label: label, cancel: cancel, finished: make(chan error, 1), done: done}
	s.tasks = append(s.tasks, task)
	report := func(fraction float32) {
		// A bar can show only so many steps; waking for more is wasted.
		const steps = 500
		if old := task.progress.swap(fraction); int(old*steps) != int(fraction*steps) {
			s.wake()
		}
	}
	s.running.Go(func() {
		defer cancel()
		task.finished <- guard(func() error { return work(ctx, report) })
		s.wake()
	})
	return task
}

// Tasks returns the tasks that are running, oldest first.
func (s *Session) Tasks() []*Task { return s.tasks }

func (s *Session) finishTasks() {
	// A done function may start further tasks.
	for _, task := range slices.Clone(s.tasks) {
		select {
		case err := <-task.finished:
			s.tasks = slices.DeleteFunc(s.tasks, func(t *Task) bool { return t == task })
			task.done(err)
		default:
		}
	}
}

// PanicError is a bug that a background job ran into.
type PanicError struct{ Cause string }

func (e *PanicError) Error() string {
	return "internal error: " + e.Cause + ". Your work is kept; details went to the terminal"
}

// guard turns a panic in job into an error, so that a bug costs no work.
func guard(job func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			log.Printf("panic in a background job: %v\n%s", cause, debug.Stack())
			firstLine, _, _ := strings.Cut(fmt.Sprint(cause), "\n")
			err = &PanicError{Cause: firstLine}
		}
	}()
	return job()
}

// sharedFraction is a fraction shared between goroutines.
type sharedFraction struct{ bits atomic.Uint32 }

func (g *sharedFraction) get() float32 { return math.Float32frombits(g.bits.Load()) }

func (g *sharedFraction) swap(fraction float32) (old float32) {
	return math.Float32frombits(g.bits.Swap(math.Float32bits(fraction)))
}
