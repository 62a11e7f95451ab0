package render

import (
	"context"
	"image"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/render/studio"
)

// MaxSide is the greatest width and height of a picture, in pixels.
const MaxSide = 8192

// Renderer draws pictures. It keeps what it can from one to the next, and
// notices by itself what has changed. The zero value is ready. It serves one
// goroutine at a time, and itself uses every core.
type Renderer struct {
	studio studio.Studio
	stage  stage
	// other is the second subject of a difference.
	other stage
}

// LeastDraftPixels is how many pixels a draft shades at first. A larger picture is enlarged from that.
const LeastDraftPixels = studio.LeastDraftPixels

// SetDraftPixels lets drafts shade more than [LeastDraftPixels].
func (r *Renderer) SetDraftPixels(pixels int) { r.studio.DraftPixels = pixels }

// Draw returns a picture of a subject. It fails only when ctx is done. Each
// side of size is limited to 1…[MaxSide].
func (r *Renderer) Draw(ctx context.Context, subject Subject, camera Camera, size image.Point, options Options) (*Picture, error) {
	size = limitSize(size)
	r.stage.set(subject)
	if options.Texture != Lit {
		return finish(ctx, r.drawTexture(ctx, camera, size, options))
	}
	r.stage.noBlood = options.Layers
	r.stage.shape(options.Quality)
	scene := r.stage.scene
	r.stage.tint(&scene.Opaque, options)
	r.stage.open(&scene, options.Inside, camera.view(r.stage.frame(camera.Framing), size).Eye)
	return finish(ctx, r.photograph(ctx, &scene, camera, size, options))
}

func limitSize(size image.Point) image.Point {
	return image.Pt(min(max(size.X, 1), MaxSide), min(max(size.Y, 1), MaxSide))
}

// finish holds back a picture that was left unfinished.
func finish(ctx context.Context, picture *Picture) (*Picture, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return picture, nil
}

// photograph takes a picture of a scene that starts with the stage's triangles.
func (r *Renderer) photograph(ctx context.Context, scene *studio.Scene, camera Camera, size image.Point, options Options) *Picture {
	framed := r.stage.frame(camera.Framing)
	actor := r.stage.Actor
	picture := &Picture{view: camera.view(framed, size), guts: listGutParts(actor.Guts()), anatomy: actor.Internal(bridge.Key{}).Anatomy()}
	picture.intactTwin = intactTwinOf(r.stage.Actor)
	picture.framing, picture.framed = camera.Framing, framed
	if options.Landmarks {
		picture.Landmarks = poseLandmarks(actor)
	}
	take := r.studio.Draft
	switch {
	case options.Layers:
		take = r.studio.Labels
		if character := r.stage.character; character != nil {
			character.SampledOnce = &picture.view
			defer func() { character.SampledOnce = nil }()
		}
	case options.Quality == Refined:
		take = r.studio.Refined
	}
	picture.Image = take(ctx, scene, picture.view, options.Lighting.rig(framed, &picture.view))
	if ctx.Err() == nil {
		picture.body = newBodyMap(ctx, size, options.Quality, r.stage.slab.Edge, r.seenCell)
	}
	if ctx.Err() == nil && !options.Layers {
		r.stage.outline(&ink{picture.Image, &picture.view, &r.studio, options.scale()}, picture.guts, options.Overlays)
	}
	return picture
}

// seenCell returns what the last photograph shows of the body.
func (r *Renderer) seenCell(x, y float32, fragment *studio.Fragment) bodyCell {
	distance, found := r.studio.Seen(x, y, fragment)
	if !found || fragment.Triangle >= r.stage.bodyTriangles {
		return bodyCell{loose: found}
	}
	place, thing := r.stage.body.Locate(fragment), OnSlab
	switch {
	case r.stage.Model != nil:
		thing = OnCharacter
	case place.Side:
		thing = OnSlabSide
	}
	cell := newBodyCell(thing, distance, place, r.stage.body.TissueAt(place))
	if thing == OnCharacter {
		cell.part = uint16(r.stage.Model.Mesh.TrianglePart(place.Triangle))
		cell.noteGarment(r.stage.Actor, place)
	}
	return cell
}
