package lockstep

func stride() int { return 1 }
