package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flaybench/flaybench/internal/base/savefile"
)

const godotSource = "integrations/godot"

// godotExtensions has, for each system, the file that Godot loads and what linking it takes.
var godotExtensions = map[string]struct {
	output string
	flags  []string
}{
	"linux":   {"libflaybench_godot.so", []string{"-fPIC", "-fvisibility=hidden", "-Wl,-rpath,$ORIGIN"}},
	"windows": {"flaybench_godot.dll", []string{"-static-libgcc"}},
}

var strictC = strings.Fields("-std=c11 -O2 -s -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -fanalyzer -Werror")

// writeGodot packs the add-on, and then the demo project round it. only is a system, or empty for all.
func writeGodot(out, only string) (err error) {
	stage, err := os.MkdirTemp("", "flaybench-godot")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(stage)) }()
	project := filepath.Join(stage, "project")
	if err := fillAddon(filepath.Join(project, "addons", "flaybench"), stage, only); err != nil {
		return err
	}
	if err := writeZip(filepath.Join(out, "flaybench-godot.zip"), project); err != nil {
		return err
	}
	err = errors.Join(copyPath(project, godotSource+"/demo"), copyPath(filepath.Join(project, "guard.glb"), "sim/model/guard.glb"))
	if err != nil {
		return err
	}
	return writeZip(filepath.Join(out, "flaybench-godot-demo.zip"), project)
}

func writeZip(path, folder string) error {
	archive, err := packZip(folder)
	if err := errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755)); err != nil {
		return err
	}
	fmt.Println(path)
	return savefile.Write(path, archive)
}

func fillAddon(addon, scratch, only string) error {
	if err := runIn(scratch, "godot", "--headless", "--quiet", "--dump-gdextension-interface"); err != nil {
		return fmt.Errorf("the extension's header comes from Godot 4.6 or later: %w", err)
	}
	var libraries release
	for _, r := range releases {
		if only != "" && only != r.system {
			continue
		}
		r.builds = slices.DeleteFunc(slices.Clone(r.builds), func(b build) bool { return b.source != "./cmd/libflaybench" })
		if err := r.buildExtension(filepath.Join(addon, "bin"), scratch); err != nil {
			return err
		}
		libraries = r
	}
	licences, err := libraries.licences()
	return errors.Join(
		err,
		copyPath(addon, godotSource+"/addon"),
		copyPath(filepath.Join(addon, "shaders", "flaybench.gdshaderinc"), "shaders/flaybench.glsl"),
		copyPath(filepath.Join(addon, "LICENSE"), "LICENSE"),
		os.WriteFile(filepath.Join(addon, "THIRD-PARTY-LICENCES.txt"), licences, 0o644),
	)
}

// buildExtension writes the C library, the release's only build, and the extension over it. Godot's header is in scratch.
func (r release) buildExtension(bin, scratch string) error {
	b, extension := r.builds[0], godotExtensions[r.system]
	if err := r.build(b, scratch); err != nil {
		return err
	}
	library := filepath.Join(scratch, b.output)
	if err := copyPath(filepath.Join(bin, filepath.Base(library)), library); err != nil {
		return err
	}
	sources, _ := filepath.Glob(godotSource + "/extension/*.c") // fails only on a bad pattern
	files := []string{"-shared", "-isystem", scratch, "-Icmd/libflaybench", "-o", filepath.Join(bin, extension.output)}
	return runIn(".", b.compiler, slices.Concat(strictC, extension.flags, files, sources, []string{library})...)
}

func runIn(folder, program string, arguments ...string) error {
	command := exec.Command(program, arguments...)
	command.Dir, command.Stderr = folder, os.Stderr
	if err := command.Run(); err != nil {
		return fmt.Errorf("%s: %w", program, err)
	}
	return nil
}
