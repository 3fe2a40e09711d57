"""Every benchmark, one after another: uv run python -m benchmarks"""

from importlib import import_module

for name in "rolling agreement odds fights strengths adventures action load long_table limits routes kills".split():
    print(f"\n# {name}", flush=True)
    import_module(f"benchmarks.{name}").main()
