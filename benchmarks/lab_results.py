"""Run the commands behind the results in docs/recipes.md.

python benchmarks/lab_results.py DATA OUT [NAME...]
"""

import argparse
import subprocess
import sys
from pathlib import Path

CONVERGED = "--epochs 300 --set patience=40 --set validation=0.1 --set monitor=accuracy --set schedule=constant"
SMALL_VIT = "--folds 3 --vary attention --set tuning=frozen --set frames=6 --set size=160"

# Each is run as `holosign COMMAND`, in the folder that holds the data sets.
COMMANDS = {
    "letters-landmark": "evaluate landmark-lstm auslan-letters",
    "letters-graph": "compare dcrnn-probsparse lstm auslan-letters --folds 3",
    "isl-photos": "compare hsv-cnn isl-photos --folds 3 --vary colour",
    "digit-photos": "compare hsv-cnn asl-digit-photos --folds 3 --vary colour",
    "wlasl-encoder": "evaluate encoder wlasl-hands-100",
    "wlasl-encoder-random": "evaluate encoder wlasl-hands-100 --split random",
    "wlasl-papers": f"compare dcrnn-probsparse lstm landmark-lstm padded-lstm wlasl-hands-100 {CONVERGED}",
    "wlasl-graph-random": f"compare dcrnn-probsparse lstm wlasl-hands-100 --split random {CONVERGED}",
    "head-hands-encoder": "evaluate encoder isl-head-hands",
    "head-hands-encoder-random": "evaluate encoder isl-head-hands --split random",
    "head-hands-papers": f"evaluate padded-lstm isl-head-hands {CONVERGED}",
    "head-hands-paddings": "compare padded-lstm isl-head-hands --folds 3 --vary padding --set mask=off",
    "head-hands-masked": "evaluate padded-lstm isl-head-hands --folds 3",
    "head-hands-masked-random": "evaluate padded-lstm isl-head-hands --folds 3 --split random",
    "glove-paddings": "compare padded-lstm auslan-glove --folds 3 --split sitting --vary padding --set mask=off",
    "glove-masked": "evaluate padded-lstm auslan-glove --folds 3 --split sitting",
    "glove-masked-random": "evaluate padded-lstm auslan-glove --folds 3 --split random",
    "video": f"compare vit-ta-bilstm wlasl-video {SMALL_VIT}",
    "video-random": f"compare vit-ta-bilstm wlasl-video --split random {SMALL_VIT}",
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Run the commands behind the results in docs/recipes.md.")
    parser.add_argument("data", type=Path, help="the folder that holds the data sets")
    parser.add_argument("out", type=Path, help="gets one report folder a command")
    parser.add_argument("names", nargs="*", help=f"all by default: {', '.join(COMMANDS)}")
    asked = parser.parse_args()
    for name in asked.names or COMMANDS:
        print(f"holosign {COMMANDS[name]}", flush=True)
        words = [*COMMANDS[name].split(), "--out", str(asked.out.resolve() / name)]
        subprocess.run([sys.executable, "-m", "holosign", *words], cwd=asked.data, check=False)


if __name__ == "__main__":
    main()
