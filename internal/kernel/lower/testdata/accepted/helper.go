package accepted

func bounce(x, v *float32, dt, edge float32) {
	*x += *v * dt
	if *x > edge {
		*x, *v = edge, -*v
	}
}
