package main

import (
	"debug/pe"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

const mingw = "x86_64-w64-mingw32-"

var windowsLibrary = build{
	output: "lib/flaybench.dll", source: "./cmd/libflaybench", compiler: mingw + "gcc",
	flags:  []string{"-buildmode=c-shared", "-ldflags=-s -extldflags=-static"},
	finish: finishDLL,
}

var (
	systemDLL = regexp.MustCompile(`(?i)^(kernel32|msvcrt|ucrtbase|api-ms-win-[\w-]+)\.dll$`)
	// function finds the name in a prototype of flaybench.h.
	function = regexp.MustCompile(`(?m)^\w[\w *]*\b(flay_\w+)\(`)
)

func finishDLL(path string) error {
	if err := checkImports(path); err != nil {
		return err
	}
	return writeImportLibrary(path)
}

// checkImports refuses a DLL that needs one which Windows lacks, such as the compiler's.
func checkImports(path string) error {
	file, err := pe.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // nothing was written
	symbols, err := file.ImportedSymbols()
	for _, symbol := range symbols {
		name, dll, _ := strings.Cut(symbol, ":")
		if !systemDLL.MatchString(dll) {
			return fmt.Errorf("%s needs %s from %s, which is no part of Windows", filepath.Base(path), name, dll)
		}
	}
	return err
}

// writeImportLibrary puts a .lib beside a DLL, for programs that link to it.
func writeImportLibrary(dll string) error {
	header, err := os.ReadFile("cmd/libflaybench/flaybench.h")
	if err != nil {
		return err
	}
	definition := fmt.Appendf(nil, "LIBRARY %s\nEXPORTS\n", filepath.Base(dll))
	for _, match := range function.FindAllStringSubmatch(string(header), -1) {
		definition = fmt.Appendln(definition, match[1])
	}
	stem := strings.TrimSuffix(dll, ".dll")
	if err := os.WriteFile(stem+".def", definition, 0o644); err != nil {
		return err
	}
	command := exec.Command(mingw+"dlltool", "--input-def", stem+".def", "--output-lib", stem+".lib")
	command.Stderr = os.Stderr
	return command.Run()
}
