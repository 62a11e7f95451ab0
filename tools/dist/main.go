// Dist builds the release archives for Linux and Windows. Run it on Linux, from
// the root of the repository, as make dist does.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/flaybench/flaybench/internal/base/savefile"
)

// release is one archive.
type release struct {
	system, processor string
	builds            []build
	extension         string
	pack              func(folder string) ([]byte, error)
}

type build struct {
	output, source string
	flags          []string
	// compiler is for C, and empty for a program that has none.
	compiler string
	// finish, if set, is given the path of the output.
	finish func(path string) error
}

var nativeCompiler = cmp.Or(os.Getenv("CC"), "cc")

// copies maps folders of each archive to patterns in the repository.
var copies = map[string][]string{
	"include": {"cmd/libflaybench/flaybench.h"},
	"csharp":  {"integrations/csharp/Runtime/*"},
	"example": {"cmd/libflaybench/example/*.[ch]"},
	".":       {"README.md", "LICENSE"},
	"docs":    {"docs/*"},
	"schemas": {"schemas/*.json"},
	"shaders": {"shaders/flaybench.*"},
}

var releases = []release{
	{
		system: "linux", processor: runtime.GOARCH,
		builds: []build{
			{output: "workbench", source: "./cmd/workbench", flags: []string{"-ldflags=-s"}, compiler: nativeCompiler},
			{
				output: "lib/libflaybench.so", source: "./cmd/libflaybench", compiler: nativeCompiler,
				flags: []string{"-buildmode=c-shared", "-ldflags=-s -extldflags=-Wl,-soname,libflaybench.so"},
			},
		},
		extension: ".tar.gz", pack: packTar,
	},
	{
		system: "windows", processor: "amd64",
		builds:    []build{{output: "workbench.exe", source: "./cmd/workbench", flags: []string{"-ldflags=-s"}}, windowsLibrary},
		extension: ".zip", pack: packZip,
	},
}

// webAssembly goes into the npm package.
var webAssembly = release{
	system: "wasip1", processor: "wasm",
	builds: []build{{output: "flaybench.wasm", source: "./cmd/flaywasm", flags: []string{"-buildmode=c-shared", "-ldflags=-s"}}},
}

func main() {
	out := flag.String("out", "dist", "folder for the archives")
	godot := flag.Bool("godot", false, "build only the Godot add-on and its demo")
	only := flag.String("only", "", "build only for this system: linux or windows")
	wasm := flag.Bool("wasm", false, "build only the WebAssembly runtime and its licences, unpacked")
	flag.Parse()
	log.SetFlags(0)
	if *wasm {
		if err := webAssembly.buildInto(*out); err != nil {
			log.Fatal(err)
		}
		return
	}
	if *godot {
		if err := writeGodot(*out, *only); err != nil {
			log.Fatal(err)
		}
		return
	}
	for _, r := range releases {
		if *only != "" && *only != r.system {
			continue
		}
		path := filepath.Join(*out, r.name()+r.extension)
		if err := r.write(path); err != nil {
			log.Fatalf("%s: %v", path, err)
		}
		fmt.Println(path)
	}
}

func (r release) name() string { return "flaybench-" + r.system + "-" + r.processor }

func (r release) write(path string) (err error) {
	stage, err := os.MkdirTemp("", "flaybench-dist")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(stage)) }()
	if err := r.fill(filepath.Join(stage, r.name())); err != nil {
		return err
	}
	archive, err := r.pack(stage)
	if err := errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755)); err != nil {
		return err
	}
	return savefile.Write(path, archive)
}

func (r release) fill(folder string) error {
	if err := r.buildInto(folder); err != nil {
		return err
	}
	return copyInto(folder)
}

// buildInto writes the programs, and the terms of what they link in.
func (r release) buildInto(folder string) error {
	for _, b := range r.builds {
		if err := r.build(b, folder); err != nil {
			return err
		}
	}
	licences, err := r.licences()
	return errors.Join(err, os.WriteFile(filepath.Join(folder, "THIRD-PARTY-LICENCES.txt"), licences, 0o644))
}

func (r release) build(b build, folder string) error {
	path := filepath.Join(folder, b.output)
	arguments := append([]string{"build", "-trimpath", "-o", path}, b.flags...)
	if _, err := r.runGo(b, append(arguments, b.source)...); err != nil {
		return err
	}
	// cgo leaves a header of its own beside a library; ours is the documented one.
	err := os.RemoveAll(strings.TrimSuffix(path, filepath.Ext(path)) + ".h")
	if err != nil || b.finish == nil {
		return err
	}
	return b.finish(path)
}

func (r release) runGo(b build, arguments ...string) ([]byte, error) {
	cgo := "0"
	if b.compiler != "" {
		cgo = "1"
	}
	command := exec.Command("go", arguments...)
	command.Env = append(os.Environ(), "GOOS="+r.system, "GOARCH="+r.processor, "CGO_ENABLED="+cgo, "CC="+b.compiler)
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w", strings.Join(arguments, " "), err)
	}
	return output, nil
}

func copyInto(folder string) (err error) {
	for destination, patterns := range copies {
		for _, pattern := range patterns {
			paths, _ := filepath.Glob(pattern) // fails only on a bad pattern
			if len(paths) == 0 {
				return fmt.Errorf("nothing matches %s", pattern)
			}
			for _, path := range paths {
				err = errors.Join(err, copyPath(filepath.Join(folder, destination, filepath.Base(path)), path))
			}
		}
	}
	return err
}

func copyPath(to, from string) error {
	if info, err := os.Stat(from); err == nil && info.IsDir() {
		return os.CopyFS(to, os.DirFS(from))
	}
	data, err := os.ReadFile(from)
	return errors.Join(err, os.MkdirAll(filepath.Dir(to), 0o755), os.WriteFile(to, data, 0o644))
}
