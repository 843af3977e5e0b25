"""The parts of tools/bench_solver.py."""
