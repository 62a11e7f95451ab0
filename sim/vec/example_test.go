package vec_test

import (
	"fmt"

	"github.com/flaybench/flaybench/sim/vec"
)

func Example() {
	muzzle, target := vec.Vec3{Y: 1, Z: 2}, vec.Vec3{Y: 1}
	ray := vec.Ray{Origin: muzzle, Direction: target.Sub(muzzle).UnitOr(vec.Vec3{Z: -1})}
	fmt.Println(ray.Direction)
	// Output: {0 0 -1}
}
