package schema

import (
	"math"
	"slices"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/tissue"
)

// Script returns the JSON Schema of a hit script. A schema cannot compare one
// value with another, so only the reader finds, say, an event past the end.
func Script() []byte {
	onModel := node{}.has(property{"target", node{}.requires("model")}).requires("target")
	withoutUVs := node{}.has(property{"events", node{}.withSchema("items", node{}.forbids("uv", "radius_uv"))})
	return file("Flaybench hit script", 1,
		property{"preset", suggesting(presets.Builtins()...).help("The preset that the script is meant for: a built-in, or a path from this file.")},
		property{"target", target()},
		property{"ticks", integer(1, script.MaxTicks).help("Length, in sixtieths of a second.")},
		property{"events", list(event(), script.MaxEvents).help("What happens. Events of one tick apply in this order.")},
		property{"expect", list(expectation(), 1000).help("What a replay should give; workbench check tests it.")},
	).requires("format", "ticks").withSchemas("allOf", when(onModel, withoutUVs)).bytes()
}

// suggesting is any text, with these names on offer.
func suggesting(names ...string) node {
	return ofType("string").with("examples", jsonfile.List(names, jsonfile.Text))
}

func nonEmpty(text node) node { return text.with("minLength", jsonfile.Int(1)) }

func target() node {
	region := enum(tissue.Limb.String(), tissue.Torso.String(), tissue.Head.String())
	return object(
		property{"region", region.help("Whose layers the slab has. The default is limb.")},
		property{"model", nonEmpty(suggesting(model.Mannequin)).help("The built-in mannequin, or a path from this file to a glTF file.")},
		property{"clip", ofType("string").help("The animation to loop. Without one the model stands in its default pose.")},
		property{"scale", number(1e-6, 1e6).help("Metres per unit of the model's file. The default is 1.")},
		property{"velocity", tuple(number(-100, 100), 3).help("Carries the model along, in m/s, for a clip that walks on the spot.")},
		property{"regions", ofType("object").withSchema("additionalProperties", region).
			help("Regions by joint name, inherited by child joints, in place of the guess.")},
	).help("What gets wounded: the slab or, with a model, a character.").
		withSchema("if", node{}.requires("model")).
		withSchema("then", node{}.forbids("region")).
		withSchema("else", node{}.forbids("clip", "scale", "velocity", "regions"))
}

func event() node {
	point := tuple(number(-1e6, 1e6), 3)
	ray := point.withSchema("not", node{}.with("const", jsonfile.Floats(0, 0, 0)))
	uv, index := tuple(number(0, 1), 2), integer(0, math.MaxUint16)
	strand := property{"strand", index.help("Which strand, from 0, in the order spilled.")}
	types := []struct {
		script.Type
		node
	}{
		{script.Hit, blow(
			property{"uv", uv.help("Where it lands on the slab: u to the right, v downwards.")},
			property{"end_uv", uv.help("Makes it a slash that ends here.")},
		).requires("uv")},
		{script.Shot, blow(
			property{"from", point.help("Start of the ray, in metres, +Y up.")},
			property{"direction", ray.help("Direction of the ray.")},
			property{"end_direction", ray.help("Makes it a slash that ends where this ray lands.")},
		).requires("from", "direction")},
		{script.Spill, spill(point)},
		{script.Clear, eventWith()},
		{script.CutStrand, eventWith(strand, property{"segment", index.help("Which segment, from 0.")}).requires("strand", "segment")},
		{script.CutLink, eventWith(strand, property{"link", index.help("Which link, from 0.")}).requires("strand", "link")},
		{script.Grab, eventWith(strand,
			property{"node", index.help("Which node, from 0.")},
			property{"to", point.help("Where the hand pulls, in metres.")},
		).requires("strand", "node", "to")},
		{script.Release, eventWith()},
	}
	var names []string
	var cases []node
	for _, t := range types {
		names, cases = append(names, t.String()), append(cases, when(keyIs("type", t.String()), t.node))
	}
	return ofType("object").has(
		property{"tick", integer(0, script.MaxTicks-1).help(`When it happens: from 0, and before "ticks".`)},
		property{"type", enum(names...).help("What happens.")},
	).requires("tick", "type").withSchemas("allOf", cases...)
}

func eventWith(properties ...property) node {
	return object(slices.Concat([]property{{key: "tick"}, {key: "type"}}, properties)...)
}

func blow(aim ...property) node {
	return eventWith(append(aim,
		property{"weapon", nonEmpty(suggesting(presets.Default().WeaponNames()...)).help("A weapon of the preset, in place of a radius and a depth.")},
		property{"radius_mm", number(0, 10_000).help("Radius of a round crater, in millimetres on the surface.")},
		property{"radius_uv", number(0, 4).help("Radius of a round crater, in edges of the slab.")},
		property{"depth_mm", number(0, 1000).help("Depth of the crater, in millimetres.")},
	)...).withSchema("if", node{}.requires("weapon")).
		withSchema("then", node{}.forbids("radius_mm", "radius_uv", "depth_mm")).
		withSchema("else", node{}.requires("depth_mm").withSchemas("oneOf", node{}.requires("radius_mm"), node{}.requires("radius_uv")))
}

func spill(point node) node {
	const mostStrands = 1024
	spacing := integer(0, 64)
	return eventWith(
		property{"origin", point.help("Where the strands start, in metres, +Y up.")},
		property{"direction", point.help("Where the strands head.")},
		property{"at_wound", ofType("boolean").help("Starts at the latest wound, in place of an origin and a direction.")},
		property{"count", integer(0, mostStrands).help("How many strands, up to the preset's max_strands.")},
		property{"seed", integer(0, math.MaxUint32).help("Without one, spill number k, from 0, uses the preset's seed plus k.")},
		property{"anchor_every", node{}.withSchemas("anyOf", spacing, list(spacing, mostStrands)).
			help("Nodes from one link to the next: one number, or one for each strand. The default is the preset's.")},
	).requires("count").
		withSchema("if", node{}.has(property{"at_wound", node{}.with("const", jsonfile.Bool(true))}).requires("at_wound")).
		withSchema("then", node{}.forbids("origin", "direction")).
		withSchema("else", node{}.requires("origin", "direction"))
}

func expectation() node {
	var measures []string
	for _, measure := range script.Measures() {
		measures = append(measures, measure.String())
	}
	bound := ofType("number").with("minimum", jsonfile.Int(0))
	return object(
		property{"measure", enum(measures...).help("The outcome to test.")},
		property{"tick", integer(1, script.MaxTicks).help("The playhead at which to measure. The default is the end.")},
		property{"min", bound.help("The least value that passes.")},
		property{"max", bound.help("The greatest value that passes.")},
		property{"equals", ofType("string").with("pattern", jsonfile.Text("^[0-9a-fA-F]{16}$")).help("The digest that passes.")},
	).requires("measure").withSchema("if", keyIs("measure", script.Digest.String())).
		withSchema("then", node{}.requires("equals").forbids("min", "max")).
		withSchema("else", node{}.forbids("equals").withSchemas("anyOf", node{}.requires("min"), node{}.requires("max")))
}
