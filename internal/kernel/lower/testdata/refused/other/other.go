package other

type Secret struct {
	x    float32
	name string
}

func (s Secret) Get() float32 { return s.x }

var scale float32 = 2

func Scaled(x float32) float32 { return x * scale }
