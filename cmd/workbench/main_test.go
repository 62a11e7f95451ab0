package main

import (
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"workbench": main})
}

func TestCommands(t *testing.T) {
	models := os.Getenv("FLAYBENCH_MODELS")
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("MODELS", models)
			return nil
		},
		// The only condition of our own is [models].
		Condition: func(string) (bool, error) { return models != "", nil },
	})
}
