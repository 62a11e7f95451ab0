package schema_test

import (
	"bytes"
	"flag"
	"os"
	"testing"

	"github.com/flaybench/flaybench/internal/base/savefile"
	"github.com/flaybench/flaybench/internal/report/schema"
)

var update = flag.Bool("update", false, "remake the committed schemas and page of parameters")

func TestCommittedFilesAreFresh(t *testing.T) {
	for path, fresh := range map[string][]byte{
		"../../../schemas/preset.schema.json": schema.Preset(),
		"../../../schemas/script.schema.json": schema.Script(),
		"../../../docs/parameters.md":         schema.Page(),
		"../../../docs/scripts.md":            schema.ScriptPage(),
	} {
		if *update {
			if err := savefile.Write(path, fresh); err != nil {
				t.Fatal(err)
			}
		}
		if committed, _ := os.ReadFile(path); !bytes.Equal(committed, fresh) {
			t.Errorf("%s is stale: run go generate ./internal/report/schema", path)
		}
	}
}
