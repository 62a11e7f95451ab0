package rules

import (
	"fmt"
	"go/types"
	"slices"
	"testing"
)

// A type that a promise mentions is a promise too, though no other module can name it.
func TestExportedNamesMentionOnlyPublicTypes(t *testing.T) {
	for path, p := range publicPackages(t) {
		for _, leak := range leaksOf(p) {
			t.Errorf("%s: %s: move it behind the package's Internal", path, leak)
		}
	}
}

func TestLeaksAreFound(t *testing.T) {
	const source = `package p
		type hidden int
		type Open struct{ List []map[string]*hidden; own hidden }
		type Box[T any] struct{ Value T }
		func (*Open) Each(func(hidden)) {}
		func (*Open) each(func(hidden)) {}
		func New() Box[hidden] { return Box[hidden]{} }`
	want := []string{"New mentions p.hidden", "Open.Each mentions p.hidden", "Open.List mentions p.hidden"}
	if found := slices.Sorted(slices.Values(leaksOf(typeCheck(t, source)))); !slices.Equal(found, want) {
		t.Errorf("found %q, want %q", found, want)
	}
}

func leaksOf(p *types.Package) (leaks []string) {
	check := func(name string, t types.Type) {
		for _, hidden := range hiddenTypes(t) {
			leaks = append(leaks, fmt.Sprintf("%s mentions %s", name, spell(hidden)))
		}
	}
	for _, name := range p.Scope().Names() {
		object := p.Scope().Lookup(name)
		if !isPromise(object) {
			continue
		}
		check(name, object.Type())
		if _, isType := object.(*types.TypeName); !isType {
			continue
		}
		if _, isStruct := object.Type().Underlying().(*types.Struct); !isStruct {
			check(name, object.Type().Underlying())
		}
		for _, member := range membersOf(object.Type()) {
			check(name+"."+member.Name(), member.Type())
		}
	}
	return leaks
}

// membersOf lists the fields and methods that another module can use.
func membersOf(t types.Type) (members []types.Object) {
	if fields, ok := t.Underlying().(*types.Struct); ok {
		for field := range fields.Fields() {
			members = append(members, field)
		}
	}
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		members = append(members, method.Obj())
	}
	return slices.DeleteFunc(members, func(member types.Object) bool { return !isPromise(member) })
}

// hiddenTypes lists the unexported and internal types that it takes to spell one.
func hiddenTypes(t types.Type) (hidden []types.Type) {
	var parts []types.Type
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		if name := t.Obj(); name.Pkg() != nil && (!name.Exported() || isInternal(name.Pkg().Path())) {
			return []types.Type{t}
		}
		parts = slices.Collect(t.TypeArgs().Types())
	case *types.Map:
		parts = []types.Type{t.Key(), t.Elem()}
	case interface{ Elem() types.Type }:
		parts = []types.Type{t.Elem()}
	case *types.Signature:
		for _, variable := range slices.AppendSeq(slices.Collect(t.Params().Variables()), t.Results().Variables()) {
			parts = append(parts, variable.Type())
		}
	case *types.Struct:
		for _, member := range membersOf(t) {
			parts = append(parts, member.Type())
		}
	}
	for _, part := range parts {
		hidden = append(hidden, hiddenTypes(part)...)
	}
	return hidden
}
