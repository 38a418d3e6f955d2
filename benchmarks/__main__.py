"""Time each feature through each interface, beside its peer where it has one. Linux only.

python -m benchmarks DATA [PART...]

DATA holds the data sets wlasl-hands-pretrain and wlasl-video.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import judge_timings, serving, workbench

ON_THE_WORKBENCH = {
    "starting": judge_timings.starting,
    "judging": judge_timings.judging,
    "spotting": judge_timings.spotting,
    "http": serving.http,
    "browser": serving.browser,
}
ON_THEIR_OWN = ("tracking", "live_class", "signer_frame_rate")


def main() -> None:
    parts = [*ON_THE_WORKBENCH, *ON_THEIR_OWN]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", help=f"all by default: {', '.join(parts)}")
    asked = parser.parse_args()
    if unknown := set(asked.parts) - set(parts):
        parser.error(f"there is no part '{unknown.pop()}'")
    with TemporaryDirectory() as scratch:
        os.environ.update(HOLOSIGN_HOME=str(Path(scratch, "home")), HOLOSIGN_DATABASE="", ORT_DISABLE_TELEMETRY="1")
        bench = None
        for part in asked.parts or parts:
            if part in ON_THE_WORKBENCH:
                bench = bench or workbench.build(asked.data / "wlasl-hands-pretrain", Path(scratch))
                ON_THE_WORKBENCH[part](bench)
            else:
                videos = [asked.data / "wlasl-video"] if part == "tracking" else []
                subprocess.run([sys.executable, "-m", f"benchmarks.{part}", *videos], check=True)


if __name__ == "__main__":
    main()
