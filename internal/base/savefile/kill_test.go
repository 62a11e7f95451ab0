package savefile_test

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/flaybench/flaybench/internal/base/savefile"
)

// saveForeverVariable turns the test binary into the process that gets killed.
const saveForeverVariable = "SAVEFILE_TEST_SAVE_FOREVER"

// versions differ in length, so that a part of one cannot pass for the other.
var versions = [][]byte{bytes.Repeat([]byte("old\n"), 30_000), bytes.Repeat([]byte("new\n"), 20_000)}

func TestMain(m *testing.M) {
	if path := os.Getenv(saveForeverVariable); path != "" {
		saveForever(path)
	}
	m.Run()
}

// saveForever prints a line after each save, and so ends if the test does.
func saveForever(path string) {
	for i := 0; ; i++ {
		if err := savefile.Write(path, versions[i%len(versions)]); err != nil {
			log.Fatal(err)
		}
		fmt.Println()
	}
}

func TestKilledSaveLeavesTheOldFileOrTheNew(t *testing.T) {
	kills := 200
	if testing.Short() {
		kills = 20
	}
	folder := t.TempDir()
	path := filepath.Join(folder, "preset.json")
	random := rand.New(rand.NewPCG(1, 2))
	for kill := range kills {
		killWhileSaving(t, path, time.Duration(random.Int64N(int64(3*time.Millisecond))))
		data, err := os.ReadFile(path)
		if !slices.ContainsFunc(versions, func(version []byte) bool { return bytes.Equal(data, version) }) {
			t.Fatalf("kill %d left %d bytes that are neither version: %v", kill, len(data), err)
		}
	}
	// Each temporary file left behind is a kill that landed inside a save.
	entries, _ := os.ReadDir(folder)
	if t.Logf("%d of %d kills interrupted a save", len(entries)-1, kills); len(entries) == 1 {
		t.Error("no kill interrupted a save, so nothing was tested")
	}
}

func killWhileSaving(t *testing.T, path string, delay time.Duration) {
	t.Helper()
	saver := exec.CommandContext(t.Context(), os.Args[0])
	saver.Env, saver.Stderr = append(os.Environ(), saveForeverVariable+"="+path), os.Stderr
	saves, err := saver.StdoutPipe()
	if err := errors.Join(err, saver.Start()); err != nil {
		t.Fatal(err)
	}
	if _, err := saves.Read(make([]byte, 1)); err != nil {
		t.Fatalf("the first save failed: %v", err)
	}
	time.Sleep(delay)
	if err := saver.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = saver.Wait() // it reports the kill
}
