package main

import "github.com/flaybench/flaybench/internal/report/schema"

type schemaCommand struct {
	Kind string `arg:"" enum:"preset,script" help:"Which files it is for: preset or script."`
}

func (s *schemaCommand) Run(c *console) error {
	build := schema.Preset
	if s.Kind == "script" {
		build = schema.Script
	}
	_, err := c.out.Write(build())
	return err
}
