package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/flaybench/flaybench/internal/report/inspect"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
)

type inspectCommand struct {
	Model  string  `arg:"" help:"A .glb, .gltf or .vrm file, or the built-in mannequin or guard."`
	Scale  float32 `default:"1" placeholder:"S" help:"Metres per unit of the file, as in a script's target."`
	Preset string  `short:"p" default:"reference" placeholder:"P" help:"The preset whose atlas size counts: a file, or one of: ${presets}."`
	Joints bool    `help:"Also list the skeleton, with the region of each joint, and the joint of each landmark."`
	JSON   bool    `help:"Print the report as JSON."`
}

func (i *inspectCommand) Run(ctx context.Context, c *console) error {
	if i.Scale == 0 {
		return fmt.Errorf("%s: the scale must be a positive number, not 0", i.Model)
	}
	preset, err := presets.Load(i.Preset)
	if err != nil {
		return err
	}
	progress, done := c.progress("Loading")
	m, err := model.Load(ctx, i.Model, model.Options{Scale: i.Scale, Progress: progress})
	done()
	if err != nil {
		return err
	}
	report := inspect.Model(m, i.Scale, preset)
	if i.JSON {
		return printJSON(c, report)
	}
	c.printModel(report)
	if i.Joints {
		c.printSkeleton(report)
	}
	return nil
}

func (c *console) printModel(r *inspect.Report) {
	line := func(label, format string, args ...any) {
		fmt.Fprintf(c.out, "%-12s%s\n", label, fmt.Sprintf(format, args...))
	}
	count := func(n int, one, many string) string {
		return humanize.Comma(int64(n)) + " " + english.PluralWord(n, one, many)
	}
	bytes := func(n int) string { return humanize.Bytes(uint64(n)) }
	size := func(axis int) float32 { return r.Bounds.Max[axis] - r.Bounds.Min[axis] }

	line("Mesh", "%s, %s, %s, %s, %s", count(r.Triangles, "triangle", ""), count(r.Vertices, "vertex", "vertices"),
		count(r.Parts, "part", ""), count(r.Materials, "material", ""), count(r.Morphs, "morph", ""))
	line("Size", "%.3g m wide, %.3g m tall, %.3g m deep", size(0), size(1), size(2))
	line("Parts", "%s", partsByKind(r))
	regions := map[string]int{}
	for _, node := range r.Skeleton {
		regions[node.Region]++
	}
	line("Skeleton", "%s among %s: %d head, %d torso, %d limb", count(r.Joints, "skin joint", ""), count(len(r.Skeleton), "node", ""),
		regions["head"], regions["torso"], regions["limb"])
	line("Landmarks", "%s; it faces %s", cmp.Or(strings.Join(landmarksOf(r), ", "), "none"), compass(r.Facing))
	clips := make([]string, len(r.Clips))
	for i, name := range r.Clips {
		clips[i] = strconv.Quote(name)
	}
	line("Clips", "%s", cmp.Or(strings.Join(clips, ", "), "none"))
	line("Own UVs", "%s (%g%% missing, %g%% collapsed, %g%% overlap); wounds don't depend on them",
		r.UVs.State, r.UVs.MissingPercent, r.UVs.CollapsedPercent, r.UVs.OverlapPercent)
	if a := r.Atlas; a != nil {
		line("Atlas", "%d², %.2f mm per texel over %.2f m², %.0f%% used", a.Size, a.MMPerTexel, a.SurfaceM2, a.UsedPercent)
	} else {
		line("Atlas", "none")
	}
	line("Memory", "about %s for each actor; they share %s of mesh and clips, %s of images and %s of atlas",
		bytes(r.Memory.ActorBytes), bytes(r.Memory.MeshBytes), bytes(r.Memory.ImageBytes), bytes(r.Memory.AtlasBytes))
	for _, warning := range r.Warnings {
		line("Warning", "%s", warning)
	}
}

func (c *console) printSkeleton(r *inspect.Report) {
	const deepestIndent = 24
	skeleton := r.Skeleton
	fmt.Fprintln(c.out)
	depths := make([]int, len(skeleton))
	for i, node := range skeleton {
		if node.Parent >= 0 {
			depths[i] = min(depths[node.Parent]+1, deepestIndent)
		}
		fmt.Fprintf(c.out, "%-12s%s%q\n", node.Region, strings.Repeat("  ", depths[i]), node.Name)
	}
	fmt.Fprintln(c.out)
	for _, name := range landmarksOf(r) {
		fmt.Fprintf(c.out, "%-12s= %q\n", name, r.Landmarks[name])
	}
}

// partsByKind counts the parts of each kind, and names the first few.
func partsByKind(r *inspect.Report) string {
	const mostNames = 8
	var lines []string
	for kind := range mesh.Kind(mesh.KindCount) {
		var names []string
		for _, part := range r.PartList {
			if part.Kind == kind.String() {
				names = append(names, strconv.Quote(part.Node))
			}
		}
		count := len(names)
		if names = slices.Compact(names); len(names) > mostNames {
			names = append(names[:mostNames], "…")
		}
		if count > 0 {
			lines = append(lines, fmt.Sprintf("%d %s: %s", count, kind, strings.Join(names, ", ")))
		}
	}
	return strings.Join(lines, "\n"+strings.Repeat(" ", 12))
}

func landmarksOf(r *inspect.Report) []string {
	return slices.DeleteFunc(mesh.LandmarkNames(), func(name string) bool { return r.Landmarks[name] == "" })
}

// compass words a level direction.
func compass(direction [3]float32) string {
	axes := map[[3]float32]string{{1, 0, 0}: "+X", {-1, 0, 0}: "-X", {0, 0, 1}: "+Z", {0, 0, -1}: "-Z"}
	return cmp.Or(axes[direction], fmt.Sprintf("(%.2f, 0, %.2f)", direction[0], direction[2]))
}
