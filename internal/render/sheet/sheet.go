package sheet

import (
	"image"
	"image/draw"
	"strings"
)

// gap is the space between the cells of a grid, in pixels.
const gap = 4

// Cell is a picture with a caption. Detail may have several lines.
type Cell struct {
	Image         image.Image
	Title, Detail string
}

// Grid lays cells out in rows, each with its caption beneath it. A cell without
// an image stays blank.
func Grid(cells []Cell, columns int) *image.RGBA {
	columns = max(min(columns, len(cells)), 1)
	var picture image.Point
	for _, cell := range cells {
		if cell.Image != nil {
			size := cell.Image.Bounds().Size()
			picture = image.Pt(max(picture.X, size.X), max(picture.Y, size.Y))
		}
	}
	caption, captionHeight := newCaption(picture.X), 0
	for _, cell := range cells {
		captionHeight = max(captionHeight, caption.size(cell.Title, cell.Detail).Y)
	}
	pitch := picture.Add(image.Pt(gap, captionHeight+gap))
	sheet := blank(image.Pt(columns*pitch.X-gap, (len(cells)+columns-1)/columns*pitch.Y-gap))
	for i, cell := range cells {
		corner := image.Pt(i%columns*pitch.X, i/columns*pitch.Y)
		if cell.Image != nil {
			paste(sheet, corner, cell.Image)
		}
		area := image.Rect(0, picture.Y, picture.X, picture.Y+captionHeight).Add(corner)
		caption.write(sheet, area, cell.Title, cell.Detail)
	}
	return sheet
}

// Stack puts images one below the other, centred.
func Stack(images ...image.Image) *image.RGBA {
	var size image.Point
	for _, img := range images {
		size = image.Pt(max(size.X, img.Bounds().Dx()), size.Y+img.Bounds().Dy())
	}
	sheet, top := blank(size), 0
	for _, img := range images {
		paste(sheet, image.Pt((size.X-img.Bounds().Dx())/2, top), img)
		top += img.Bounds().Dy()
	}
	return sheet
}

func blank(size image.Point) *image.RGBA {
	sheet := image.NewRGBA(image.Rect(0, 0, max(size.X, 1), max(size.Y, 1)))
	Fill(sheet, sheet.Rect, Ground)
	return sheet
}

func paste(to *image.RGBA, corner image.Point, img image.Image) {
	draw.Draw(to, image.Rectangle{corner, corner.Add(img.Bounds().Size())}, img, img.Bounds().Min, draw.Over)
}

// caption sets a title over its details, in letters that suit a picture's width.
type caption struct {
	title, detail Pen
	margin        int
}

func newCaption(pictureWidth int) caption {
	pixels := min(max(float64(pictureWidth)/32, 13), 20)
	return caption{NewPen(pixels), NewPen(pixels * 0.86), int(pixels / 2)}
}

func (c caption) size(title, detail string) image.Point {
	if title == "" && detail == "" {
		return image.Point{}
	}
	size := image.Pt(c.title.Width(title), c.title.LineHeight())
	for line := range strings.Lines(detail) {
		size = image.Pt(max(size.X, c.detail.Width(strings.TrimSpace(line))), size.Y+c.detail.LineHeight())
	}
	return size.Add(image.Pt(2*c.margin, c.margin))
}

func (c caption) write(to *image.RGBA, area image.Rectangle, title, detail string) {
	at, width := area.Min.Add(image.Pt(c.margin, c.margin/2)), area.Dx()-2*c.margin
	c.title.Write(to, at, c.title.Shorten(title, width), Bright)
	at.Y += c.title.LineHeight()
	for line := range strings.Lines(detail) {
		c.detail.Write(to, at, c.detail.Shorten(strings.TrimSpace(line), width), Dim)
		at.Y += c.detail.LineHeight()
	}
}
