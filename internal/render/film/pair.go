package film

import (
	"context"
	"image"
	"image/draw"

	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/internal/render/sheet"
)

func (r *loadedTake) difference(ctx context.Context, camera render.Camera) (*image.RGBA, error) {
	picture, err := r.renderers[0].Difference(ctx, render.SubjectOf(r.players[0]), render.SubjectOf(r.players[1]), camera, r.Size, r.Options)
	if err != nil {
		return nil, err
	}
	return titled(picture.Image, r.Panes[1].Title+" against "+r.Panes[0].Title), nil
}

func (r *loadedTake) wipe(left, right image.Image) *image.RGBA {
	whole := left.Bounds()
	x, halfLine := int(r.Wipe*float32(whole.Dx())), max(int(r.Options.Scale), 1)
	wiped := image.NewRGBA(whole)
	draw.Draw(wiped, whole, left, image.Point{}, draw.Src)
	draw.Draw(wiped, image.Rect(x, 0, whole.Max.X, whole.Max.Y), right, image.Pt(x, 0), draw.Src)
	draw.Draw(wiped, image.Rect(x-halfLine, 0, x+halfLine, whole.Max.Y), image.White, image.Point{}, draw.Src)
	return titled(wiped, r.Panes[0].Title+" | "+r.Panes[1].Title)
}

func titled(picture *image.RGBA, title string) *image.RGBA {
	return sheet.Grid([]sheet.Cell{{Image: picture, Title: title}}, 1)
}
