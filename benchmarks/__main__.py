"""Every speed and memory figure in one table, with its baselines: python -m benchmarks"""

import subprocess
import sys

PARTS = {
    "speed": "The library and the command, beside a k-NN",
    "sizes": "Each feature at its usual size and at ten times that",
    "latency": "The pages, beside the usual canvas app",
    "dashboards": "The dashboards",
    "classroom": "A class of thirty",
}

for module, title in PARTS.items():
    print(f"\n{title}", flush=True)
    # A process apiece, so that one part's memory and threads do not weigh on the next.
    subprocess.run([sys.executable, "-m", f"benchmarks.{module}"], check=True)
