//go:build !never

package refused

func tagged(x float32) float32 { return x }
