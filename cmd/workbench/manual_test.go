package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var (
	shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")
	// A JSON block with a file name after its language is that file.
	fileBlock = regexp.MustCompile("(?s)```json (\\S+)\n(.*?)```")
	// The window needs a display, and has tests of its own.
	subCommand = regexp.MustCompile(`(?m)^workbench (replay|render|check|compare|inspect|sweep|solve|export|budget|schema) .*$`)
	localLink  = regexp.MustCompile(`\]\(([^):# ]+)(#[^)]*)?\)`)
)

func manual(t *testing.T) map[string]string {
	t.Helper()
	paths, _ := filepath.Glob("../../docs/*.md")
	pages := map[string]string{}
	for _, path := range append(paths, "../../README.md") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		pages[path] = string(text)
	}
	return pages
}

// Each page's commands run in order, in a folder that holds only the page's files.
func TestDocumentedCommandsRun(t *testing.T) {
	folder := t.TempDir()
	for path, text := range manual(t) {
		var archive strings.Builder
		for _, block := range shellBlock.FindAllStringSubmatch(text, -1) {
			for _, command := range subCommand.FindAllString(strings.ReplaceAll(block[1], "\\\n", ""), -1) {
				archive.WriteString("exec " + strings.ReplaceAll(command, `"`, "'") + "\n")
			}
		}
		for _, file := range fileBlock.FindAllStringSubmatch(text, -1) {
			archive.WriteString("-- " + file[1] + " --\n" + file[2])
		}
		if err := os.WriteFile(filepath.Join(folder, filepath.Base(path)+".txtar"), []byte(archive.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	testscript.Run(t, testscript.Params{Dir: folder, RequireExplicitExec: true})
}

func TestDocumentedLinksLeadSomewhere(t *testing.T) {
	for path, text := range manual(t) {
		for _, link := range localLink.FindAllStringSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), link[1])); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}
