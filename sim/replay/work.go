package replay

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Limits on the work of one replay.
const (
	// maxSeconds bounds the estimate of all work. The first release had no such limit.
	maxSeconds = 600
	// maxStrandSweeps bounds strands × ticks × substeps × iterations.
	maxStrandSweeps = 1e10
	// maxTexels bounds the sum of the squares round all blows.
	maxTexels = 2e10
)

// Warning says what is likely to surprise in a scene, a line for each thing, or is "":
// that its model starts in the floor, or that it may take very long to replay.
// A scene that needs format 2 is refused for the latter.
func (s Scene) Warning() string {
	if s.Preset == nil || s.Script == nil {
		return ""
	}
	warning := s.sunkWarning()
	if excess := newWorkload(s).excess(); excess != "" {
		warning += "\na lot of work: " + excess
	}
	return strings.TrimSpace(warning)
}

// checkWork refuses a scene whose values are each in range, but which would run for hours.
func (s Scene) checkWork() error {
	w := newWorkload(s)
	sweeps := w.strandSweeps()
	if sweeps > maxStrandSweeps {
		const message = "too much work: strands × ticks × substeps × iterations comes to %.2g, and the limit is %.2g"
		return fmt.Errorf(message, sweeps, maxStrandSweeps)
	}
	texels := w.sumOverBlows(w.craterTexels)
	if texels > maxTexels {
		return fmt.Errorf("too much work: the hits cover %.2g texels in all, and the limit is %.2g", texels, maxTexels)
	}
	excess := w.excess()
	if excess == "" || formatOf(s.Preset.Encode()) == 1 && formatOf(s.Script.Encode()) == 1 {
		return nil
	}
	return errors.New("too much work: " + excess)
}

func formatOf(file []byte) int {
	var head struct {
		Format int `json:"format"`
	}
	_ = json.Unmarshal(file, &head) // it was just encoded
	return head.Format
}

// excess words an estimate that is over the limit, or gives "".
func (w *workload) excess() string {
	total := w.seconds()
	if total <= maxSeconds {
		return ""
	}
	greatest := slices.MaxFunc(costs, func(a, b cost) int { return cmp.Compare(a.seconds(w), b.seconds(w)) })
	return fmt.Sprintf("this replay may take %s, above all for %s; the limit is %s", duration(total), greatest.what, duration(maxSeconds))
}

// seconds estimates the processor time of one straight run.
func (w *workload) seconds() (total float64) {
	for _, c := range costs {
		total += c.seconds(w)
	}
	return total
}

func duration(seconds float64) string {
	const minute, hour, day = 60, 3600, 86_400
	switch {
	case seconds < 2*hour:
		return fmt.Sprintf("%.0f minutes", seconds/minute)
	case seconds < 2*day:
		return fmt.Sprintf("%.0f hours", seconds/hour)
	}
	return fmt.Sprintf("%.0f days", seconds/day)
}
