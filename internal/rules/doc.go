// Package rules holds the tests that keep the codebase in shape: which package
// may import which, and what arithmetic the simulation may use.
package rules
