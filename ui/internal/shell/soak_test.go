package shell

import (
	"bytes"
	"flag"
	"image"
	"log"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/ui/internal/tune"
)

var (
	soakTime = flag.Duration("soak", 0, "how long to make random gestures; by default there is one short round")
	soakSeed = flag.Uint64("soak.seed", 1, "seed of the random gestures")
)

const (
	leastRoundsToFill = 20
	heapSlackMB       = 16
)

// TestRandomGestures works the window in rounds. After each it goes back to the
// first scene, so that what is still held then is a leak and not the scene.
func TestRandomGestures(t *testing.T) {
	var logged bytes.Buffer
	log.SetOutput(&logged) // where a panic in a background job goes
	defer log.SetOutput(os.Stderr)
	t.Chdir(t.TempDir())

	gestures, preset := 300, firstPreset
	if testing.Short() {
		gestures, preset = 60, "reference"
	}
	m := monkey{artist: sitDown(t, preset), random: rand.New(rand.NewPCG(*soakSeed, 0))}
	goroutines := runtime.NumGoroutine()
	var heapsMB []uint64
	for began := time.Now(); len(heapsMB) == 0 || time.Since(began) < *soakTime; {
		for range gestures {
			m.gesture()
		}
		m.tidy(preset)
		m.until("goroutines to end", func() bool { return runtime.NumGoroutine() <= goroutines })
		heapsMB = append(heapsMB, heapMB())
		t.Logf("%v: %d goroutines, %d MB", time.Since(began).Round(time.Second), runtime.NumGoroutine(), heapsMB[len(heapsMB)-1])
	}
	// Caches, scratch buffers and the history fill up to their bounds in the first half.
	if half := len(heapsMB) / 2; half >= leastRoundsToFill {
		late := slices.Sorted(slices.Values(heapsMB[half:]))
		if early, median := slices.Max(heapsMB[:half]), late[len(late)/2]; median > early+heapSlackMB {
			t.Errorf("the heap grew from %d MB at most to a median of %d MB", early, median)
		}
	}
	m.leave()
	if logged.Len() > 0 {
		t.Error(logged.String())
	}
}

func heapMB() uint64 {
	runtime.GC()
	runtime.GC() // The second empties the pools.
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc >> 20
}

// monkey makes gestures at random, mostly on controls.
type monkey struct {
	*artist
	random *rand.Rand
}

func pick[T any](m monkey, choices ...T) T { return choices[m.random.IntN(len(choices))] }

func (m monkey) point() image.Point {
	area := image.Rectangle{Max: m.Size}
	if viewport, shown := m.Lookup("Viewport"); shown && m.random.IntN(4) == 0 && !m.kit.PopupOpen() {
		area = viewport.Inset(min(viewport.Dx(), viewport.Dy()) / 4)
	} else if controls := m.Controls(); len(controls) > 0 && m.random.IntN(8) > 0 {
		if m.kit.PopupOpen() || m.dialogs.Busy() {
			controls = controls[max(0, len(controls)-10):]
		}
		area = pick(m, controls...)
	}
	return area.Min.Add(image.Pt(m.random.IntN(max(area.Dx(), 1)), m.random.IntN(max(area.Dy(), 1))))
}

func (m monkey) gesture() {
	m.Held = pick(m, 0, 0, 0, 0, key.ModShift, ctrl, key.ModAlt)
	button := pick(m, primary, primary, primary, pointer.ButtonSecondary, pointer.ButtonTertiary)
	switch roll := m.random.IntN(100); {
	case roll < 40:
		m.ClickAt(m.point())
	case roll < 58:
		from := m.point()
		m.Drag(button, from, from.Add(image.Pt(m.random.IntN(161)-80, m.random.IntN(81)-40)))
	case roll < 62:
		m.Move(m.point())
		m.Press(button)
		m.press()
		m.Move(m.point())
		m.Release()
	case roll < 68:
		m.Move(m.point())
		m.Scroll(pick[float32](m, -240, -40, 40, 240))
	case roll < 88:
		m.press()
	case roll < 93:
		m.Type(pick(m, "0", "1", "3", "0,2", "-1", "1e-5", "1,000", "1e99", "NaN", "fat", "é", ""))
		m.Key(key.NameReturn, 0)
	case roll < 94:
		m.Scale = pick[float32](m, 1, 1, 1.5)
		m.Size = pick(m, image.Pt(960, 540), image.Pt(1280, 720), image.Pt(320, 200))
	default:
		time.Sleep(time.Duration(m.random.IntN(100)) * time.Millisecond)
	}
	// These lead to the files of whoever runs the test.
	for _, field := range []string{"File name or path", "Folder to export into"} {
		m.Send()
		if _, shown := m.Lookup(field); shown {
			m.dialogs.CloseAll()
		}
	}
}

func (m monkey) press() {
	names := []key.Name{
		key.NameSpace, key.NameEscape, key.NameEscape, key.NameReturn, key.NameTab, key.NameHome, key.NameEnd, key.NameF1,
		key.NameLeftArrow, key.NameRightArrow, key.NameUpArrow, key.NameDownArrow, key.NameDeleteForward, key.NameDeleteBackward,
	}
	for letter := range strings.SplitSeq("123456ACDEFGIKLMNOPSSTVWYZZ[]", "") {
		names = append(names, key.Name(letter))
	}
	m.Key(pick(m, names...), m.Held)
}

// tidy brings the window back to about where it began.
func (m monkey) tidy(preset string) {
	m.Held, m.Scale, m.Size = 0, 1, image.Pt(960, 540)
	m.dialogs.CloseAll()
	m.kit.ClosePopup()
	for _, task := range slices.Clone(m.session.Tasks()) {
		task.Cancel()
	}
	for m.doc.PaneCount() > 1 {
		m.doc.ClosePane(1)
	}
	m.dock.tune = tune.New(m.kit, m.session, m.saveOther) // which holds its last results
	m.replace(document.Preset, preset)
	m.replace(document.Script, firstScript)
	m.session.Clock.Pause()
	m.look()
}
