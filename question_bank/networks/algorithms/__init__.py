"""The solvers that only this subject uses."""
