// Package rules holds the tests that keep the codebase in shape: which package
// may import which, what arithmetic the simulation may use, and what has been
// released. To record the API of a release:
//
//	go test ./internal/testing/rules -run API -record
package rules
