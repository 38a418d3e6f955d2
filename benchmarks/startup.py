"""How long `holosign --help` takes, beside importing the two libraries that any recogniser needs.

python -m benchmarks.startup
"""

import os
import sys
from statistics import median

from benchmarks.timing import timed

ROUNDS = 7
PEER = "import numpy, onnxruntime"
COMMANDS = {
    PEER: ["-c", PEER],
    "import holosign": ["-c", "import holosign"],
    "holosign --help": ["-m", "holosign", "--help"],
}


def main() -> None:
    env = os.environ | {"ORT_DISABLE_TELEMETRY": "1"}
    rounds = [{name: timed([sys.executable, *words], env) for name, words in COMMANDS.items()} for _ in range(ROUNDS)]
    wall, cpu = ({name: median(run[name][kind] for run in rounds) for name in COMMANDS} for kind in range(2))
    for name in COMMANDS:
        print(
            f"{name:<28}{wall[name] * 1000:5.0f} ms ({wall[name] / wall[PEER]:.2f} times)"
            f"{cpu[name] * 1000:6.0f} ms of CPU ({cpu[name] / cpu[PEER]:.2f} times)"
        )


if __name__ == "__main__":
    main()
