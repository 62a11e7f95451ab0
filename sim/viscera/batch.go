package viscera

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/flaybench/flaybench/sim/viscera/internal/lanes"
)

const (
	// A job takes scenes until it has this many strands, or just fills its lanes.
	strandsPerJob = 2 * lanes.Most
	// It takes about this many strands of the reference model, each some
	// microseconds of work, to pay for waking another core.
	strandsPerCore = 48
	// Collision makes a strand about this many times the work.
	coupledCost = 8
)

// Batch steps many scenes together, with the result of stepping each alone.
// It fills the processor's lanes with strands from any of them, and shares a
// large batch among all cores. Strands that can touch stay on one core.
//
// The zero value is ready to use, by one goroutine at a time. It must not be
// copied after that.
type Batch struct {
	solve solver

	awake, coupled []*Scene
	members        []member
	jobs           []job

	workspaces []*batchWorkspace
	taken      atomic.Int64 // jobs
	working    sync.WaitGroup
}

type batchWorkspace struct {
	workspace
	run func() // kept, because a go statement with arguments allocates
}

// Step advances each scene by one tick. No scene may be listed twice.
// It allocates nothing once warm.
func (b *Batch) Step(scenes ...*Scene) {
	if b.solve == nil {
		b.solve = fastestSolver()
	}
	work := b.plan(scenes)
	if work > 0 {
		b.run(min(runtime.GOMAXPROCS(0), len(b.jobs), max(work/strandsPerCore, 1)))
	}
	for _, scene := range scenes {
		scene.finishTick()
	}
}

// plan lists the jobs, and returns their size in strands of the reference model.
func (b *Batch) plan(scenes []*Scene) (work int) {
	b.awake, b.coupled, b.members, b.jobs = b.awake[:0], b.coupled[:0], b.members[:0], b.jobs[:0]
	for _, scene := range scenes {
		if scene.startTick() {
			b.awake = append(b.awake, scene)
		}
	}
	slices.SortFunc(b.awake, func(x, y *Scene) int { return x.rules.compare(&y.rules) })
	for _, scene := range b.awake {
		if scene.coupled() {
			b.coupled = append(b.coupled, scene)
			work += coupledCost * scene.Len()
		} else {
			b.members = scene.appendMembers(b.members)
		}
	}
	for left := b.coupled; len(left) > 0; {
		count, strands := 1, left[0].Len()
		for ; count < len(left) && strands < strandsPerJob && strands%lanes.Width != 0 &&
			left[count].rules.compare(&left[0].rules) == 0; count++ {
			strands += left[count].Len()
		}
		b.jobs, left = append(b.jobs, job{scenes: left[:count]}), left[count:]
	}
	for left := b.members; len(left) > 0; {
		count := 1
		for count < min(len(left), lanes.Most) && left[count].rules.compare(left[0].rules) == 0 {
			count++
		}
		b.jobs, left = append(b.jobs, job{members: left[:count]}), left[count:]
	}
	return work + len(b.members)
}

// compare returns 0 for rules whose strands can be solved side by side.
func (r *rules) compare(other *rules) int {
	return cmp.Or(r.substeps-other.substeps, r.iterations-other.iterations)
}

func (b *Batch) run(cores int) {
	for len(b.workspaces) < cores {
		c := new(batchWorkspace)
		c.run = func() {
			defer b.working.Done()
			for next := b.taken.Add(1); next <= int64(len(b.jobs)); next = b.taken.Add(1) {
				c.step(b.solve, b.jobs[next-1])
			}
		}
		b.workspaces = append(b.workspaces, c)
	}
	b.taken.Store(0)
	b.working.Add(cores)
	for _, c := range b.workspaces[1:cores] {
		go c.run()
	}
	b.workspaces[0].run()
	b.working.Wait()
}
