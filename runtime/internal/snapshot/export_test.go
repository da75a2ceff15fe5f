package snapshot

// HashImage returns the checksum of an image, before its last mixing.
func HashImage(img Image) ([2]uint32, error) {
	h := hashers.New().(*hasher)
	h.image = img
	err := h.hash()
	return [2]uint32{h.high, h.low}, err
}
