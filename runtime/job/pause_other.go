//go:build !amd64 || purego

package job

// pause takes about as long as the instruction that amd64 has for spinning.
func pause() {
	for range 48 {
	}
}
