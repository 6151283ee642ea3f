"""Speed and memory, measured beside a peer where there is one: `python -m benchmarks [topic]`."""
