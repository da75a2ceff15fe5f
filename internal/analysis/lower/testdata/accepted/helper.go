package accepted

func bounce(x, v *float32, dt, edge float32) {
	if *x += *v * dt; *x > edge {
		*x, *v = edge, -*v
	}
}
