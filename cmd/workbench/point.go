package main

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/flaybench/flaybench/sim/vec"
)

// point is written like 0,1.4,-2.
type point vec.Vec3

// Decode also takes a value that starts with a minus sign, which kong would read as a flag.
func (p *point) Decode(ctx *kong.DecodeContext) error {
	const farthestMetres = 1e6
	token := ctx.Scan.Pop()
	text, _ := token.Value.(string)
	numbers := strings.Split(text, ",")
	coordinates := []*float32{&p.X, &p.Y, &p.Z}
	notAPoint := fmt.Errorf("%q is not a point: write three numbers in metres, like 0,1.4,-2", text)
	if len(numbers) != len(coordinates) {
		return notAPoint
	}
	for i, number := range numbers {
		metres, err := strconv.ParseFloat(strings.TrimSpace(number), 32)
		if err != nil {
			return notAPoint
		}
		if !(math.Abs(metres) <= farthestMetres) {
			return fmt.Errorf("%s is out of range: it must be from %.0f to %.0f", number, -farthestMetres, farthestMetres)
		}
		*coordinates[i] = float32(metres)
	}
	return nil
}
