package accepted

const width, height = 80, 1.0 / 3
