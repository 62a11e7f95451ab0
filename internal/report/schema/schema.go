// Package schema describes the file formats: as JSON Schemas for text editors,
// and as the manual's page of parameters.
package schema

//go:generate go test -run TestCommittedFilesAreFresh -update

import (
	"slices"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
)

// node is one schema: its keywords in the order that they are written.
type node jsonfile.Fields

// property is a key of an object, with its schema.
type property struct {
	key string
	node
}

func (n node) with(keyword string, value jsonfile.JSON) node {
	return append(slices.Clip(n), jsonfile.Field{Key: keyword, Value: value})
}

func (n node) withSchema(keyword string, schema node) node { return n.with(keyword, schema.encode()) }

func (n node) withSchemas(keyword string, schemas ...node) node {
	return n.with(keyword, jsonfile.Lines(schemas, node.encode))
}

func (n node) help(text string) node { return n.with("description", jsonfile.Text(text)) }

func (n node) requires(keys ...string) node {
	return n.with("required", jsonfile.List(keys, jsonfile.Text))
}

func (n node) forbids(keys ...string) node {
	return n.withSchema("propertyNames", node{}.withSchema("not", enum(keys...)))
}

func (n node) has(properties ...property) node {
	var fields jsonfile.Fields
	for _, p := range properties {
		fields.Add(p.key, p.encode())
	}
	return n.with("properties", fields.Block())
}

// encode keeps a short schema on one line.
func (n node) encode() jsonfile.JSON {
	const longestLine = 72
	inline := jsonfile.Fields(n).Inline()
	if len(inline) <= longestLine && !slices.Contains([]byte(inline), '\n') {
		return inline
	}
	return jsonfile.Fields(n).Block()
}

func ofType(name string) node { return node{}.with("type", jsonfile.Text(name)) }

func enum(names ...string) node { return node{}.with("enum", jsonfile.List(names, jsonfile.Text)) }

func number(low, high float32) node {
	return ofType("number").with("minimum", jsonfile.Float(low)).with("maximum", jsonfile.Float(high))
}

func integer(low, high int64) node {
	return ofType("integer").with("minimum", jsonfile.Int(low)).with("maximum", jsonfile.Int(high))
}

func list(item node, longest int) node {
	return ofType("array").withSchema("items", item).with("maxItems", jsonfile.Int(longest))
}

func tuple(item node, length int) node {
	return list(item, length).with("minItems", jsonfile.Int(length))
}

// object allows no other keys than these.
func object(properties ...property) node {
	return ofType("object").has(properties...).with("additionalProperties", jsonfile.Bool(false))
}

// when applies a schema if a condition holds. Editors give better completion
// and messages for this than for a choice among whole schemas.
func when(condition, then node) node {
	return node{}.withSchema("if", condition).withSchema("then", then)
}

func keyIs(key string, values ...string) node {
	return node{}.has(property{key, enum(values...)}).requires(key)
}

// file is the schema of a whole file. Draft 7 is the newest that editors fully support.
func file(title string, newestFormat int64, properties ...property) node {
	head := node{}.with("$schema", jsonfile.Text("http://json-schema.org/draft-07/schema#")).with("title", jsonfile.Text(title))
	return append(head, object(append([]property{
		{"format", integer(1, newestFormat).help("Version of the file format.")},
		{"$schema", ofType("string").help("Where a text editor finds this schema.")},
	}, properties...)...)...)
}

func (n node) bytes() []byte { return jsonfile.Fields(n).Block().File() }
