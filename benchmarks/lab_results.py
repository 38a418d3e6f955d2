"""Run the commands behind the results in docs/recipes.md.

python benchmarks/lab_results.py DATA OUT [NAME...]
"""

import argparse
import subprocess
import sys
from pathlib import Path

CONVERGED = (
    "--folds 3 --epochs 300 --set patience=25 --set validation=0.1 --set monitor=accuracy --set schedule=constant"
    " --set learning_rate=0.001"
)
SMALL_VIT = "--folds 3 --vary attention --set tuning=frozen --set frames=8 --set size=160"
HEAD_HANDS = "padded-lstm isl-head-hands --folds 3 --set frames=104"

# Each is run as `holosign COMMAND`, in the folder that holds the data sets.
COMMANDS = {
    "letters-landmark": "evaluate landmark-lstm auslan-letters --folds 3 --epochs 20",
    "letters-graph": "compare dcrnn-probsparse lstm auslan-letters --folds 3",
    "isl-photos": "compare hsv-cnn isl-photos --folds 3 --vary colour --epochs 3",
    "digit-photos": "evaluate hsv-cnn asl-digit-photos --folds 3 --epochs 12",
    "wlasl-encoder": "evaluate encoder wlasl-hands-100",
    "wlasl-encoder-3": "evaluate encoder wlasl-hands-100 --folds 3",
    "wlasl-encoder-random": "evaluate encoder wlasl-hands-100 --folds 3 --split random",
    "wlasl-papers": f"compare dcrnn-probsparse lstm landmark-lstm padded-lstm wlasl-hands-100 {CONVERGED}",
    "wlasl-graph-random": f"compare dcrnn-probsparse lstm wlasl-hands-100 --split random {CONVERGED}",
    "head-hands-encoder": "evaluate encoder isl-head-hands",
    "head-hands-encoder-random": "evaluate encoder isl-head-hands --folds 3 --split random",
    "head-hands-paddings": f"compare {HEAD_HANDS} --vary padding --set mask=off",
    "head-hands-masked": f"evaluate {HEAD_HANDS}",
    "head-hands-masked-random": f"evaluate {HEAD_HANDS} --split random",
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
