"""Training through Accelerate: the same code on a CPU, a GPU or several."""
