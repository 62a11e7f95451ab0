package sheet

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// MP4FramesPerSecond is the rate at which an [MP4] plays.
const MP4FramesPerSecond = 30

// ErrNoFFmpeg means that an MP4 cannot be written here.
var ErrNoFFmpeg = errors.New("an MP4 needs the program ffmpeg, which is not on the PATH: install it, or write a .gif")

// HasFFmpeg reports whether an MP4 can be written.
func HasFFmpeg() bool {
	_, err := exec.LookPath("ffmpeg")
	return err == nil
}

// MP4 returns an H.264 film of so many frames, all of the first one's size.
func MP4(ctx context.Context, frames int, frameAt func(index int) (*image.RGBA, error)) ([]byte, error) {
	if !HasFFmpeg() {
		return nil, ErrNoFFmpeg
	}
	first, err := frameAt(0)
	if err != nil {
		return nil, err
	}
	// The index goes at the head of the file, which a pipe would not allow.
	folder, err := os.MkdirTemp("", "flaybench-film-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }() // the system clears what is left
	const name = "film.mp4"
	var complaint bytes.Buffer
	feed := &frameReader{pixels: first.Pix, next: 1, frames: frames, frameAt: frameAt}
	ffmpeg := exec.CommandContext(ctx, "ffmpeg", ffmpegArguments(first.Rect.Size(), name)...)
	ffmpeg.Dir, ffmpeg.Stdin, ffmpeg.Stderr = folder, feed, &complaint
	err = ffmpeg.Run()
	switch cause := cmp.Or(ctx.Err(), feed.err); {
	case cause != nil:
		return nil, cause
	case err != nil:
		return nil, fmt.Errorf("ffmpeg failed (%w): %s", err, strings.TrimSpace(complaint.String()))
	}
	return os.ReadFile(filepath.Join(folder, name))
}

// ffmpegArguments ask for what every player takes: even sides, and 4:2:0 colour that says what it is.
func ffmpegArguments(size image.Point, name string) []string {
	return strings.Fields(fmt.Sprintf(`-loglevel error -f rawvideo -pixel_format rgba -video_size %dx%d -framerate %d -i -
		-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709 -pix_fmt yuv420p
		-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1
		-c:v libx264 -crf 17 -movflags +faststart %s`, size.X, size.Y, MP4FramesPerSecond, name))
}

// frameReader draws each frame as it is read, so that a film of any length takes the memory of one.
type frameReader struct {
	pixels       []byte // not yet read
	next, frames int
	frameAt      func(index int) (*image.RGBA, error)
	err          error
}

func (r *frameReader) Read(to []byte) (int, error) {
	if len(r.pixels) == 0 {
		if r.next == r.frames {
			return 0, io.EOF
		}
		frame, err := r.frameAt(r.next)
		if err != nil {
			r.err = err
			return 0, err
		}
		r.pixels, r.next = frame.Pix, r.next+1
	}
	count := copy(to, r.pixels)
	r.pixels = r.pixels[count:]
	return count, nil
}
