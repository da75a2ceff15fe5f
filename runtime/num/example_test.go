package num_test

import (
	"fmt"
	"math"

	"github.com/ecsgen/ecsgen/runtime/num"
)

// The result has the argument's type, and every digit is the same on every platform.
func Example() {
	type Radians float32
	fmt.Println(num.Sin(Radians(1)))
	fmt.Println(num.Sin(1.0))
	// Output:
	// 0.84147096
	// 0.8414709848078965
}

func ExampleSincos() {
	var heading, speed float32 = math.Pi / 6, 10
	sin, cos := num.Sincos(heading)
	fmt.Printf("%.3f %.3f\n", speed*cos, speed*sin)
	// Output: 8.660 5.000
}

func ExampleAtan2() {
	var dx, dy float32 = -3, 3
	fmt.Printf("%.0f degrees, %.3f away\n", num.Atan2(dy, dx)*180/math.Pi, num.Hypot(dx, dy))
	// Output: 135 degrees, 4.243 away
}

// Keep a quarter of the speed each second, whatever the frame rate.
func ExamplePow() {
	var speed, delta float32 = 80, 0.5
	fmt.Println(speed * num.Pow(0.25, delta))
	// Output: 40
}

func ExampleMod() {
	fmt.Println(num.Mod(370.5, 360), num.Mod(-370.5, 360))
	// Output: 10.5 -10.5
}
