"""`python -m build_steps [STEP...]` makes the assets again in a checkout."""

import argparse

from build_steps.steps import STEPS

parser = argparse.ArgumentParser(prog="python -m build_steps", description="Make src/holosign/assets/.")
parser.add_argument("steps", nargs="*", metavar="STEP", help=f"{', '.join(STEPS)}; all of them by default")
steps = parser.parse_args().steps or list(STEPS)
if unknown := set(steps) - set(STEPS):
    parser.error(f"there is no step {', '.join(unknown)}")
for step in steps:
    STEPS[step]()
