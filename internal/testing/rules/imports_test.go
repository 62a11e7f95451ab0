package rules

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
)

const module = "github.com/flaybench/flaybench/"

// tiers lists folders from the bottom up. A package belongs to the longest one
// that it is in, and imports only from that folder and from lower tiers.
var tiers = [][]string{
	{
		"internal/kernel/exact", "internal/kernel/memo", "internal/kernel/parallel", "internal/base/suggest",
		"internal/base/enum", "internal/base/subject", "internal/base/texel",
		"internal/base/bridge", "internal/base/savefile", "internal/base/csvtext", "internal/testing",
	},
	{"internal/base/watch", "sim/vec", "internal/base/imagefile", "internal/base/modelfile"},
	{"internal/kernel/paged"},
	{"sim/internal", "internal/base/jsonfile"},
	{"internal/base/keytable", "sim/tissue", "sim/viscera"},
	{"sim/mesh"},
	{"sim/masks", "internal/kernel/anatomy", "internal/base/palette", "internal/gltfsource"},
	{"sim/internal/garment", "sim/internal/sever"},
	{"sim/flay", "sim/blood", "internal/shade/layout"},
	{"sim/internal/bleeding"},
	{"presets", "sim/internal/snapshot"},
	{"sim"},
	{"sim/model", "sim/script", "sim/draw"},
	{"internal/tables"},
	{"sim/replay", "internal/shade"},
	{"internal/bind", "internal/overwrite", "internal/render", "shaders"},
	{"internal/export", "internal/report"},
	{"internal/app"},
	{"ui"},
	{"cmd", "integrations", "tools"},
}

type goPackage struct {
	ImportPath, Dir        string
	Imports, Deps, GoFiles []string
}

func (p goPackage) name() string { return strings.TrimPrefix(p.ImportPath, module) }

var listPackages = sync.OnceValues(func() (packages []goPackage, err error) {
	output, err := exec.Command("go", "list", "-e", "-json=ImportPath,Dir,Imports,Deps,GoFiles", module+"...").Output()
	for decoder := json.NewDecoder(bytes.NewReader(output)); err == nil && decoder.More(); {
		packages = append(packages, goPackage{})
		err = decoder.Decode(&packages[len(packages)-1])
	}
	return packages, err
})

func packagesIn(t *testing.T, folders ...string) []goPackage {
	t.Helper()
	packages, err := listPackages()
	if err != nil {
		t.Fatal(err)
	}
	packages = slices.DeleteFunc(slices.Clone(packages), func(p goPackage) bool { return !within(p.name(), folders...) })
	if len(packages) == 0 {
		t.Fatalf("no packages in %v", folders)
	}
	return packages
}

func within(path string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(path+"/", folder+"/") })
}

func tierOf(path string) (tier int, folder string) {
	for i, folders := range tiers {
		for _, candidate := range folders {
			if within(path, candidate) && len(candidate) > len(folder) {
				tier, folder = i, candidate
			}
		}
	}
	return tier, folder
}

func TestImportsRunOneWay(t *testing.T) {
	for _, p := range packagesIn(t, slices.Concat(tiers...)...) {
		tier, folder := tierOf(p.name())
		for _, imported := range p.Imports {
			name, ours := strings.CutPrefix(imported, module)
			if itsTier, itsFolder := tierOf(name); ours && itsFolder != folder && itsTier >= tier {
				t.Errorf("%s imports %s", p.name(), name)
			}
		}
	}
}

func TestHeavyDependenciesStayOut(t *testing.T) {
	forbid := func(packages []goPackage, banned ...string) {
		for _, p := range packages {
			if i := slices.IndexFunc(p.Deps, func(dep string) bool { return within(dep, banned...) }); i >= 0 {
				t.Errorf("%s depends on %s", p.name(), p.Deps[i])
			}
		}
	}
	forbid(packagesIn(t, "sim", "presets"), "runtime/cgo", "github.com/go-gl/mathgl")
	forbid(packagesIn(t, "sim", "presets", "internal"), "gioui.org")
	forbid(packagesIn(t, "sim")[:1], "github.com/qmuntal/gltf", "github.com/fsnotify/fsnotify")
	forbid(packagesIn(t, "sim/flay"), module+"sim/viscera")
}

func TestOnePackageOpensWindows(t *testing.T) {
	var importers []string
	for _, p := range packagesIn(t, "cmd", "ui") {
		if slices.Contains(p.Imports, "gioui.org/app") {
			importers = append(importers, p.name())
		}
	}
	if len(importers) > 1 {
		t.Errorf("gioui.org/app is imported by %v", importers)
	}
}

func TestEveryPackageHasATier(t *testing.T) {
	for _, p := range packagesIn(t, "cmd", "integrations", "internal", "presets", "shaders", "sim", "tools", "ui") {
		if _, folder := tierOf(p.name()); folder == "" {
			t.Errorf("%s is in no tier", p.name())
		}
	}
}
