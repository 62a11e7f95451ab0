package sheet

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"strings"
	"testing"
)

// gradient returns a ramp of colours with a red square at x.
func gradient(x int) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, 96, 64))
	for i := range 96 * 64 {
		img.SetRGBA(i%96, i/96, color.RGBA{uint8(i % 96), uint8(i / 96), 90, 255})
	}
	Fill(img, image.Rect(x, 20, x+10, 30), color.RGBA{200, 10, 10, 255})
	return img
}

func TestGIFPlaysBackItsFrames(t *testing.T) {
	var animation GIF
	for _, x := range []int{0, 30, 30, 60} {
		animation.Add(gradient(x))
	}
	var file bytes.Buffer
	if err := animation.Encode(&file); err != nil {
		t.Fatal(err)
	}
	decoded, err := gif.DecodeAll(&file)
	if err != nil {
		t.Fatal(err)
	}
	if len(decoded.Image) != 3 || decoded.Delay[1] != 2*frameHundredths {
		t.Fatalf("delays are %v, want the repeated frame held twice as long", decoded.Delay)
	}
	screen := image.NewRGBA(decoded.Image[0].Rect)
	for i, frame := range decoded.Image {
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		for offset, want := range gradient(30 * i).Pix {
			if miss := int(screen.Pix[offset]) - int(want); miss < -8 || miss > 8 {
				t.Fatalf("frame %d, byte %d is off by %d", i, offset, miss)
			}
		}
	}
}

func TestALongReplayIsSpedUpToFit(t *testing.T) {
	for _, ticks := range []int{0, 1, 1200, 1201, 216_000} {
		if step := FrameStep(ticks); step < TicksPerFrame || ticks > step*maxFrames {
			t.Errorf("%d ticks get a frame every %d", ticks, step)
		}
	}
}

func TestGridKeepsPicturesAndCaptionsApart(t *testing.T) {
	picture := gradient(0)
	sheet := Grid([]Cell{{picture, strings.Repeat("long ", 99), "one\ntwo"}, {Image: picture}, {Image: picture}}, 2)
	ink := func(area image.Rectangle) (count int) {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				if sheet.RGBAAt(x, y) != color.RGBA(Ground) {
					count++
				}
			}
		}
		return count
	}
	secondRow := (sheet.Rect.Dy() + gap) / 2
	if ink(image.Rect(0, 64, 96, secondRow)) == 0 || ink(image.Rect(96, 64, sheet.Rect.Dx(), secondRow)) != 0 {
		t.Error("the first caption is missing, or spills into the second cell")
	}
	if sheet.RGBAAt(5, secondRow+25) != picture.RGBAAt(5, 25) {
		t.Error("the third picture doesn't start the second row")
	}
}
