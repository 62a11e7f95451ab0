// Package nonfinite has only tests. They call every exported function and method
// of the runtime with NaN and infinities, and name invalid values of its enums.
package nonfinite
