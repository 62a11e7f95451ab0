// Package released holds only tests, which pin what released code computes on
// awkward meshes and on real models. They use nothing but the released API, so
// they can be copied into a release's source to take new pins there.
package released
