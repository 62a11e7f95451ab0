package film

import (
	"bytes"
	"context"
	"image"
	"image/png"

	"github.com/flaybench/flaybench/internal/render/sheet"
	"github.com/flaybench/flaybench/sim"
)

func (r *loadedTake) png(ctx context.Context, progress func(float32)) ([]byte, error) {
	for i, player := range r.players {
		player.SetProgress(func(fraction float32) { progress((float32(i) + fraction) / float32(len(r.players))) })
	}
	picture, err := r.frame(ctx, moment{tick: r.Last})
	if err != nil {
		return nil, err
	}
	if r.Footer != nil {
		picture = sheet.Stack(picture, r.Footer(picture.Rect.Dx()))
	}
	var file bytes.Buffer
	err = png.Encode(&file, picture)
	return file.Bytes(), err
}

func (r *loadedTake) gif(ctx context.Context, progress func(float32)) ([]byte, error) {
	step := sheet.FrameStep(r.Last - r.First)
	if r.Turntable {
		step = sheet.TicksPerFrame
	}
	animation := sheet.GIF{Seamless: r.Turntable}
	moments := r.moments(step)
	for i, at := range moments {
		frame, err := r.frame(ctx, at)
		if err != nil {
			return nil, err
		}
		animation.Add(frame)
		progress(float32(i+1) / float32(len(moments)))
	}
	var file bytes.Buffer
	err := animation.Encode(&file)
	return file.Bytes(), err
}

func (r *loadedTake) mp4(ctx context.Context, progress func(float32)) ([]byte, error) {
	moments := r.moments(sim.TicksPerSecond / sheet.MP4FramesPerSecond)
	return sheet.MP4(ctx, len(moments), func(i int) (*image.RGBA, error) {
		progress(float32(i) / float32(len(moments)))
		return r.frame(ctx, moments[i])
	})
}
