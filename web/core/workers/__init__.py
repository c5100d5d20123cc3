"""A pool of processes for the solver, so that slow work never delays a move."""
