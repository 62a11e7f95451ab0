package savefile_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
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
		go stopOnRequest()
		saveForever(path)
	}
	m.Run()
}

// stopOnRequest ends the process in good order when a byte comes on standard input.
func stopOnRequest() {
	if n, _ := os.Stdin.Read(make([]byte, 1)); n == 1 {
		savefile.Stop()
		os.Exit(0)
	}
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
		endWhileSaving(t, path, random, func(saver *os.Process, _ io.Writer) error { return saver.Kill() })
		data, err := os.ReadFile(path)
		if !slices.ContainsFunc(versions, func(version []byte) bool { return bytes.Equal(data, version) }) {
			t.Fatalf("kill %d left %d bytes that are neither version: %v", kill, len(data), err)
		}
	}
	// Each temporary file left behind is a kill that landed inside a save.
	entries, _ := os.ReadDir(folder)
	t.Logf("%d of %d kills interrupted a save", len(entries)-1, kills)
	if len(entries) == 1 {
		t.Error("no kill interrupted a save, so nothing was tested")
	}
}

func TestStopLeavesNoTemporaryFile(t *testing.T) {
	folder := t.TempDir()
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		endWhileSaving(t, filepath.Join(folder, "preset.json"), random, func(_ *os.Process, input io.Writer) error {
			_, err := input.Write([]byte{0})
			return err
		})
	}
	if entries, _ := os.ReadDir(folder); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func endWhileSaving(t *testing.T, path string, random *rand.Rand, end func(saver *os.Process, input io.Writer) error) {
	t.Helper()
	saver := exec.CommandContext(t.Context(), os.Args[0])
	saver.Env, saver.Stderr = append(os.Environ(), saveForeverVariable+"="+path), os.Stderr
	input, inputErr := saver.StdinPipe()
	saves, err := saver.StdoutPipe()
	if err := errors.Join(inputErr, err, saver.Start()); err != nil {
		t.Fatal(err)
	}
	if _, err := saves.Read(make([]byte, 1)); err != nil {
		t.Fatalf("the first save failed: %v", err)
	}
	time.Sleep(time.Duration(random.Int64N(int64(3 * time.Millisecond))))
	if err := end(saver.Process, input); err != nil {
		t.Fatal(err)
	}
	_ = saver.Wait() // it reports the kill
}
