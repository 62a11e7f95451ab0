package main

import (
	"context"

	"github.com/flaybench/flaybench/internal/bind"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/model"
)

func presetOf(handle bind.Handle) *presets.Preset { return bind.Find[presets.Preset](handle, "preset") }

func modelOf(handle bind.Handle) *model.Model { return bind.Find[model.Model](handle, "model") }

type created struct {
	Handle bind.Handle `json:"handle"`
}

func loadPreset(r struct{ Path string }) any {
	preset, err := presets.Load(r.Path)
	bind.Check(bind.BadData, err)
	return struct {
		created
		Name              string   `json:"name"`
		Weapons           []string `json:"weapons"`
		MaxUpdatesPerTick int      `json:"maxUpdatesPerTick"`
	}{created{bind.Register(preset)}, preset.Name, preset.WeaponNames(), preset.Flay.MaxUpdatesPerTick}
}

func loadModel(r struct {
	Path  string
	Scale float32
}) any {
	m, err := model.Load(context.Background(), r.Path, model.Options{Scale: r.Scale})
	bind.Check(bind.BadData, err)
	return created{bind.Register(m)}
}

func openScript(r struct {
	Path   string
	Preset bind.Handle
}) any {
	handle := bind.OpenPlayback(presetOf(r.Preset), r.Path)
	return struct {
		created
		Ticks int `json:"ticks"`
	}{created{handle}, bind.Find[bind.Playback](handle, "script").Scene().Script.Ticks}
}

type joint struct {
	Name   string `json:"name"`
	Parent int    `json:"parent"`
	Node   int    `json:"node"`
}

type part struct {
	Node       int  `json:"node"`
	Mesh       int  `json:"mesh"`
	Primitive  int  `json:"primitive"`
	Triangles  int  `json:"triangles"`
	BareSkin   bool `json:"bareSkin"`
	FirstMorph int  `json:"firstMorph"`
	Morphs     int  `json:"morphs"`
}

// describe says where in its file to find an actor's joints and parts.
func describe(a *bind.Actor, _ struct{}) any {
	m := a.Character()
	var layout struct {
		Joints   []joint  `json:"joints"`
		Parts    []part   `json:"parts"`
		Morphs   int      `json:"morphs"`
		Warnings []string `json:"warnings"`
	}
	geometry := m.Mesh.Geometry()
	for i, j := range geometry.Joints {
		layout.Joints = append(layout.Joints, joint{j.Name, j.Parent, bind.NodeOfJoint(m, i)})
	}
	for i, p := range geometry.Parts {
		s := bind.SourceOfPart(m, i)
		layout.Parts = append(layout.Parts, part{s.Node, s.Mesh, s.Primitive, p.Triangles, s.BareSkin, s.FirstMorph, len(s.MorphNames)})
	}
	layout.Morphs, layout.Warnings = len(geometry.Morphs), m.Warnings
	return layout
}

func newCharacter(r struct{ Preset, Model bind.Handle }) any {
	return created{bind.NewCharacter(presetOf(r.Preset), modelOf(r.Model), nil)}
}

func newScripted(r struct{ Script bind.Handle }) any {
	return created{bind.Find[bind.Playback](r.Script, "script").NewActor()}
}

func newSkeleton(r struct {
	Model bind.Handle
	Bones []bind.Bone
	Scale float32
}) any {
	return created{bind.Register(bind.NewSkeleton(modelOf(r.Model), r.Bones, r.Scale))}
}
