package mesh

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/flaybench/flaybench/internal/base/suggest"
)

const mostPatterns = 1024

// Part is a run of triangles of one kind.
type Part struct {
	FirstTriangle, Triangles int
	// Node, Mesh and Material are the names that the artist gave it. Any may be empty.
	Node, Mesh, Material string
	Kind                 Kind
	// Solid is nil unless the part is a cut-out. It is false on a clear texel,
	// and must give the same answers on every goroutine and processor.
	Solid Filter
	// Mask is nil unless kinds are painted on the part. It too must give the same answers everywhere.
	Mask KindMask
}

// KindMask returns the kind that is painted at a point of a woundable part: flesh, cloth
// or armor. It reports false where the part has its own. The weights are those of a [Hit].
type KindMask func(triangle int, weights [3]float32) (Kind, bool)

// Parts lists the parts, which cover the triangles in order. There is at least one.
func (m *Mesh) Parts() []Part { return m.geometry.Parts }

// TrianglePart returns the index of the part that holds a triangle.
func (m *Mesh) TrianglePart(triangle int) int {
	parts := m.geometry.Parts
	return sort.Search(len(parts)-1, func(i int) bool { return parts[i+1].FirstTriangle > triangle })
}

// TriangleKind returns the kind of the part that holds a triangle.
func (m *Mesh) TriangleKind(triangle int) Kind {
	return m.geometry.Parts[m.TrianglePart(triangle)].Kind
}

// Matches reports whether a pattern, in which * stands for any text, is the
// name of the part's node, mesh or material. A pattern with a slash may also be
// "node/material", which tells apart the parts of one node.
func (p *Part) Matches(pattern string) bool {
	if strings.Contains(pattern, "/") && matches(pattern, p.Node+"/"+p.Material) {
		return true
	}
	return pattern != "" && (matches(pattern, p.Node) || matches(pattern, p.Mesh) || matches(pattern, p.Material))
}

func matches(pattern, name string) bool {
	literal, pattern, wild := strings.Cut(pattern, "*")
	if !wild {
		return name == literal
	}
	name, ok := strings.CutPrefix(name, literal)
	for ok {
		literal, pattern, wild = strings.Cut(pattern, "*")
		if !wild {
			return strings.HasSuffix(name, literal)
		}
		_, name, ok = strings.Cut(name, literal)
	}
	return false
}

// WithKinds returns the mesh with other kinds for the parts that match some
// patterns (see [Part.Matches]). The pattern with the most literal characters
// wins. A tie between kinds, or a pattern that matches nothing, is an error.
//
// Calls that come to the same kinds share one mesh, and so one atlas.
func (m *Mesh) WithKinds(patterns map[string]Kind) (*Mesh, error) {
	if len(patterns) == 0 {
		return m, nil
	}
	if len(patterns) > mostPatterns {
		return nil, fmt.Errorf("there are %d patterns; the limit is %d", len(patterns), mostPatterns)
	}
	parts := slices.Clone(m.Parts())
	if err := assignKinds(parts, patterns); err != nil {
		return nil, err
	}
	if kindsOf(parts) == kindsOf(m.Parts()) {
		return m, nil
	}
	return m.variants.get(kindsOf(parts), func() *Mesh {
		variant := &Mesh{geometry: m.geometry, rest: m.rest}
		variant.geometry.Parts = parts
		return variant.deferWork()
	}), nil
}

func kindsOf(parts []Part) string {
	kinds := make([]byte, len(parts))
	for i := range parts {
		kinds[i] = byte(parts[i].Kind)
	}
	return string(kinds)
}

func literals(pattern string) int {
	return utf8.RuneCountInString(pattern) - strings.Count(pattern, "*")
}

func assignKinds(parts []Part, patterns map[string]Kind) error {
	order := slices.Sorted(maps.Keys(patterns))
	slices.SortStableFunc(order, func(a, b string) int { return literals(b) - literals(a) })
	winners := make([]string, len(parts))
	const mostFaults = 10
	var faults []error
	for _, pattern := range order {
		if err := assignKind(parts, winners, pattern, patterns[pattern]); err != nil {
			faults = append(faults, err)
		}
		if len(faults) == mostFaults {
			break
		}
	}
	return errors.Join(faults...)
}

// assignKind gives a kind to the matching parts that no earlier pattern has won.
func assignKind(parts []Part, winners []string, pattern string, kind Kind) error {
	if kind >= KindCount {
		return fmt.Errorf("%q is given kind %d, and there are only %d", pattern, kind, KindCount)
	}
	matched := false
	for i := range parts {
		part, winner := &parts[i], winners[i]
		if !part.Matches(pattern) {
			continue
		}
		matched = true
		if winner == "" {
			part.Kind, winners[i] = kind, pattern
		} else if part.Kind != kind && literals(winner) == literals(pattern) {
			return fmt.Errorf("%q (%s) and %q (%s) match the part %q equally well; make one of them longer",
				winner, part.Kind, pattern, kind, part.Node)
		}
	}
	if !matched {
		return unmatched(parts, pattern)
	}
	return nil
}

func unmatched(parts []Part, pattern string) error {
	var names []string
	for _, part := range parts {
		names = append(names, part.Node, part.Mesh, part.Material)
	}
	names = slices.DeleteFunc(names, func(name string) bool { return name == "" })
	if len(names) == 0 {
		return fmt.Errorf("%q matches no node, mesh or material, as none has a name", pattern)
	}
	return fmt.Errorf("%q matches no node, mesh or material; the nearest is %q", pattern, suggest.Nearest(pattern, names))
}

func (g *Geometry) checkParts() error {
	next := 0
	for i, part := range g.Parts {
		switch {
		case part.FirstTriangle != next || part.Triangles < 1 || part.Triangles > MaxTriangles:
			return fmt.Errorf("part %d has %d triangles from triangle %d, but must have some from triangle %d",
				i, part.Triangles, part.FirstTriangle, next)
		case part.Kind >= KindCount:
			return fmt.Errorf("part %d has kind %d, and there are only %d", i, part.Kind, KindCount)
		}
		next += part.Triangles
	}
	if len(g.Parts) > 0 && next != len(g.Indices)/3 {
		return fmt.Errorf("the parts cover %d triangles of %d", next, len(g.Indices)/3)
	}
	return nil
}
