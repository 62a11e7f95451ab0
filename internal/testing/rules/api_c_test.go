package rules

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/internal/testing/systest"
)

const headerPath = "../../../cmd/libflaybench/flaybench.h"

var (
	notDeclarations = regexp.MustCompile(`(?s)/\*.*?\*/|#ifdef __cplusplus.*?#endif|#[^\n]*`)
	declaration     = regexp.MustCompile(`(?:[^;{]|\{[^}]*\})+;`)
	enumerator      = regexp.MustCompile(`\w+ = \d+`)
	structName      = regexp.MustCompile(`^flaybench.h: typedef struct.*\} (\w+);$`)
)

// cAPI takes a struct whole, since a further field would change its size.
func cAPI(header string) (lines []string) {
	for _, found := range declaration.FindAllString(notDeclarations.ReplaceAllString(header, " "), -1) {
		promises := []string{strings.Join(strings.Fields(found), " ")}
		if strings.HasPrefix(promises[0], "enum") {
			promises = enumerator.FindAllString(promises[0], -1)
		}
		for _, promise := range promises {
			lines = append(lines, "flaybench.h: "+promise)
		}
	}
	return lines
}

// The text of a struct can stay while its size changes, through a pragma or a macro.
func TestReleasedCStructsKeepTheirSizes(t *testing.T) {
	systest.Require(t)
	if strconv.IntSize != 64 {
		t.Skip("the sizes are recorded for 64 bits")
	}
	checkRecord(t, "testdata/sizes.txt", cSizes(t, read(t, headerPath)))
}

func cSizes(t *testing.T, header string) []string {
	t.Helper()
	var source strings.Builder
	source.WriteString("#include <stdio.h>\n" + header + "\nint main(void) {\n")
	for _, line := range cAPI(header) {
		if name := structName.FindStringSubmatch(line); name != nil {
			fmt.Fprintf(&source, `printf("%s has %%zu bytes, aligned to %%zu\n", sizeof(%[1]s), _Alignof(%[1]s));`, name[1])
		}
	}
	program := filepath.Join(t.TempDir(), "sizes")
	compile := exec.CommandContext(t.Context(), "cc", "-x", "c", "-o", program, "-")
	compile.Stdin = strings.NewReader(source.String() + "}")
	systest.Output(t, compile)
	return strings.Split(strings.TrimSpace(systest.Run(t, program)), "\n")
}
