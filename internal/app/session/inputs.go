package session

import (
	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/internal/overwrite"
	"github.com/flaybench/flaybench/sim/replay"
)

// Inputs lists the files that the panes are made from.
func (s *Session) Inputs() (inputs overwrite.Inputs) {
	for i := range s.document.PaneCount() {
		pane := s.document.Pane(i)
		scene := replay.Scene{Preset: pane.Preset, Script: pane.Script, Model: s.modelOf(pane.Script.Target).model}
		// A preset remembers where it was read, and the document where it lives now.
		inputs = append(inputs, overwrite.InputsOf(scene, pane.ScriptFile.Path).Without(overwrite.Preset)...)
		inputs = append(inputs, overwrite.Input{Role: overwrite.Preset, Path: pane.PresetFile.Path})
	}
	for _, waiting := range s.document.Shelf() {
		inputs = append(inputs, overwrite.Input{Role: overwrite.Script, Path: waiting.Path})
	}
	return inputs
}

// CheckSaveAs lets a file replace itself or an open one of its kind, but no other input.
func (s *Session) CheckSaveAs(file document.File, path string) error {
	if overwrite.SameFile(file.Path, path) {
		return nil
	}
	role := overwrite.Preset
	if file.Kind == document.Script {
		role = overwrite.Script
	}
	return s.Inputs().Without(role).Check(path)
}
