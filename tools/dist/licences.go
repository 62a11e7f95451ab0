package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents|unlicense)([-._].*)?$`)
	// copyrightComment finds the notices in generated C, such as Wayland's protocols.
	copyrightComment = regexp.MustCompile(`(?s)/\*[^*]*\*? Copyright .*?\*/`)
)

// filedElsewhere lists, by package, terms that no file named like a licence holds.
var filedElsewhere = map[string]string{
	"golang.org/x/image/font/gofont/": "font/gofont/ttfs/README",
	"github.com/golang/freetype/":     "licenses/ftl.txt",
}

// linkedPackage is what go list says of a package.
type linkedPackage struct {
	ImportPath, Dir string
	Root            string
	Standard        bool
	CFiles          []string
	Module          struct {
		Path, Version string
		Main          bool
	}
}

// licences gathers the terms of every package that the programs link in. A
// module without any is an error.
func (r release) licences() ([]byte, error) {
	var listing []byte
	for _, b := range r.builds {
		packages, err := r.runGo(b, "list", "-deps", "-json", b.source)
		if err != nil {
			return nil, err
		}
		listing = append(listing, packages...)
	}
	terms := map[string][]byte{}
	for decoder := json.NewDecoder(bytes.NewReader(listing)); decoder.More(); {
		var linked linkedPackage
		if err := decoder.Decode(&linked); err != nil {
			return nil, err
		}
		if err := linked.addTerms(terms); err != nil {
			return nil, err
		}
	}
	text := []byte("Flaybench's programs include the software and fonts below, under these terms.\n")
	for _, heading := range slices.Sorted(maps.Keys(terms)) {
		text = fmt.Appendf(text, "\n%s\n%s\n\n%s\n", strings.Repeat("=", 80), heading, bytes.TrimSpace(terms[heading]))
	}
	return text, nil
}

func (p linkedPackage) addTerms(terms map[string][]byte) error {
	if p.Module.Main {
		return nil
	}
	owner := p.Module.Path + " " + p.Module.Version
	if p.Standard {
		// For a package that Go vendors, go list may give the root of our own copy of its module.
		owner, p.Root = "Go", strings.TrimSuffix(p.Dir, "/src/"+p.ImportPath)
	}
	paths := p.licenceFiles()
	if len(paths) == 0 {
		return fmt.Errorf("%s has no licence file", p.ImportPath)
	}
	for _, name := range p.CFiles {
		paths = append(paths, filepath.Join(p.Dir, name))
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if filepath.Ext(path) == ".c" {
			text = copyrightComment.Find(text)
		}
		if text != nil {
			terms[owner+": "+strings.TrimPrefix(path, p.Root+"/")] = text
		}
	}
	return nil
}

// licenceFiles looks in the package's folder and each one above it, since fonts,
// icons and borrowed code often have terms of their own.
func (p linkedPackage) licenceFiles() (paths []string) {
	for folder := p.Dir; p.Root != "" && strings.HasPrefix(folder, p.Root); folder = filepath.Dir(folder) {
		entries, _ := os.ReadDir(folder) // go list has just read it
		for _, entry := range entries {
			if licenceName.MatchString(entry.Name()) && !entry.IsDir() && filepath.Ext(entry.Name()) != ".go" {
				paths = append(paths, filepath.Join(folder, entry.Name()))
			}
		}
	}
	for prefix, path := range filedElsewhere {
		if strings.HasPrefix(p.ImportPath+"/", prefix) {
			paths = append(paths, filepath.Join(p.Root, path))
		}
	}
	return paths
}
