package model

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	text, buffer := sample{}.parts("daten%20für%20100%25.bin")
	unescaped, _ := sample{}.parts("daten für 100%.bin")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(text)
	must(err)
	for name, contents := range map[string][]byte{
		"byte-order mark":  append([]byte("\ufeff"), text...),
		"UTF-16":           utf16,
		"CRLF":             bytes.ReplaceAll(text, []byte(","), []byte(",\r\n")),
		"unescaped name":   unescaped,
		"padded with zero": container(append(slices.Clone(text), 0, 0), nil),
	} {
		folder := filepath.Join(t.TempDir(), "Мои модели #1")
		save(folder, "daten für 100%.bin", buffer)
		m := mustLoad(t, save(folder, name+" 角色.GLTF", contents))
		if m.Mesh.TriangleCount() != 1 || len(m.Warnings) > 0 {
			t.Errorf("%s: %d triangles, warnings %q", name, m.Mesh.TriangleCount(), m.Warnings)
		}
	}
}

func TestBuffersStayInTheFolder(t *testing.T) {
	folder := t.TempDir()
	_, buffer := sample{}.parts("")
	outside := save(folder, "outside.bin", buffer)
	save(folder, "model/data/inside.bin", buffer)
	withURI := func(uri string) string {
		text, _ := sample{}.parts(uri)
		return save(folder, "model/model.gltf", text)
	}
	mustLoad(t, withURI("data/../data/inside.bin"))
	for _, uri := range []string{"../outside.bin", "%2e%2e/outside.bin", `..\outside.bin`} {
		wantRefusal(t, withURI(uri), "buffers[0]", "outside the model's folder")
	}
	for _, uri := range []string{outside, "file://" + outside, "https://example.invalid/a.bin"} {
		wantRefusal(t, withURI(uri), "buffers[0]", "is not a relative path")
	}
	if err := os.Symlink(outside, filepath.Join(folder, "model", "link.bin")); err != nil {
		t.Skip(err)
	}
	wantRefusal(t, withURI("link.bin"), "buffers[0]", "escapes")
}

func TestProgressRisesToOneAndCanBeCancelled(t *testing.T) {
	var seen []float32
	_, err := Load(t.Context(), Mannequin, Options{Progress: func(f float32) { seen = append(seen, f) }})
	if err != nil || len(seen) < 3 || !slices.IsSorted(seen) || seen[len(seen)-1] != 1 {
		t.Errorf("progress was %v, with error %v", seen, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err = Load(ctx, Mannequin, Options{Progress: func(float32) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v", err)
	}
}

func TestUnknownClipListsTheOthers(t *testing.T) {
	_, err := mustLoad(t, Mannequin).Clip("run")
	if err == nil || !strings.Contains(err.Error(), `"walk", "idle", "reach"`) {
		t.Errorf("the error is %v", err)
	}
}
