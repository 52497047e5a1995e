"""The parts of `python -m tests.record_release`. The tests read today's version through the same code."""
