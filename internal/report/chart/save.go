package chart

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"path/filepath"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/flaybench/flaybench/internal/base/savefile"
)

// Formats lists the extensions that [Chart.Save] knows.
var Formats = []string{".png", ".svg", ".csv"}

// The size of a saved picture, in points.
const savedWidth, savedHeight = 900, 380

// Save writes the chart in the format that the path's extension names. A
// picture shows a span of X, and a CSV file holds all the data.
func (c *Chart) Save(path string, span Span) error {
	var data bytes.Buffer
	var err error
	switch strings.ToLower(filepath.Ext(path)) {
	case ".png":
		err = png.Encode(&data, c.Image(span, image.Pt(2*savedWidth, 2*savedHeight), 2))
	case ".svg":
		canvas := vgsvg.New(savedWidth, savedHeight)
		c.paint(draw.New(canvas), span)
		_, err = canvas.WriteTo(&data)
	case ".csv":
		err = c.WriteCSV(&data)
	default:
		err = fmt.Errorf("cannot save %s: a plot's name must end in one of %s", path, strings.Join(Formats, ", "))
	}
	if err != nil {
		return err
	}
	return savefile.Write(path, data.Bytes())
}

// Image draws a span of the chart. Lettering is about 11 times scale pixels high.
func (c *Chart) Image(span Span, size image.Point, scale float64) image.Image {
	canvas := vgimg.NewWith(vgimg.UseImage(image.NewRGBA(image.Rectangle{Max: size})), vgimg.UseDPI(int(scale*float64(vg.Inch))))
	c.paint(draw.New(canvas), span)
	return canvas.Image()
}

// Under draws a span of the chart in a shape that suits the foot of a sheet of some width.
func (c *Chart) Under(span Span, sheetWidth int) image.Image {
	width := min(max(sheetWidth, 640), 2400)
	scale := max(float64(width)/1200, 1.15)
	return c.Image(span, image.Pt(width, int(260*scale)), scale)
}
