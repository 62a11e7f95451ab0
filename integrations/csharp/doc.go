// Package csharp has the tests of the C# binding in Runtime, which also make its
// declarations from flaybench.h.
package csharp

//go:generate go test -run TestDeclarationsAreTheHeaders -update
