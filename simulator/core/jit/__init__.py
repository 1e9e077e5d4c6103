"""How kernels are compiled. Nothing else imports Numba."""
