package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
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
	localLink  = regexp.MustCompile(`\]\(([^):# ]*)(?:#([^)]*))?\)`)
	heading    = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInSlug  = regexp.MustCompile(`[^\w -]`)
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
		pages[filepath.ToSlash(path)] = string(text)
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
	pages := manual(t)
	for path, text := range pages {
		for _, link := range localLink.FindAllStringSubmatch(text, -1) {
			target, anchor := path, link[2]
			if link[1] != "" {
				target = filepath.ToSlash(filepath.Join(filepath.Dir(path), link[1]))
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", path, err)
			}
			if anchor != "" && !slices.Contains(anchors(pages[target]), anchor) {
				t.Errorf("%s: %s has no heading %q", path, target, anchor)
			}
		}
	}
}

func anchors(page string) (slugs []string) {
	for _, match := range heading.FindAllStringSubmatch(page, -1) {
		slugs = append(slugs, strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return slugs
}
