// Package render draws an actor on the CPU, for the window and for the commands.
//
// It shows the textures and meshes that the runtime hands out, at the
// resolution that the preset pays for. A [Renderer] works in these steps:
//
//  1. Build the scene's triangles: the slab or the character with its craters
//     pushed in, and the guts. They are kept until the actor changes.
//  2. Draw them from the key light into a shadow map, kept while orbiting.
//  3. Draw them from the camera, noting only which triangle each pixel sees.
//  4. Estimate shadow and ambient occlusion on a coarser grid.
//  5. Shade each pixel once, and tone-map it.
//
// A draft runs steps 3 to 5 once, at a capped resolution. A refined picture
// averages several runs, each shifted by a fraction of a pixel.
package render
