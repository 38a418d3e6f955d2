"""What a course's size costs before its first sign is shown.

python -m benchmarks.opening [COURSE...]    built-in courses; by default the largest and a small one
"""

import os
import subprocess
import sys
import time
from tempfile import TemporaryDirectory


def first_sign(name: str) -> list[float]:
    """The CPU seconds of this process so far when it has opened the course, listed it, and performed its first sign."""
    from holosign.courses import Library
    from holosign.server.routes.courses import show_course
    from holosign.server.routes.signer import perform_sign
    from holosign.server.services import Services
    from holosign.tutor.database import Database

    services = Services(Library(), Database())
    times = [time.process_time()]
    course = services.library.open(name)
    times.append(time.process_time())
    show_course(name, services).model_dump_json()
    times.append(time.process_time())
    perform_sign(name, course.signs[0].id, services).model_dump_json()
    return [*times, time.process_time()]


def in_new_process(name: str, home: str) -> list[float]:
    code = f"from benchmarks.opening import first_sign; print(*first_sign({name!r}))"
    printed = subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"HOLOSIGN_HOME": home})
    return list(map(float, printed.split()))


if __name__ == "__main__":
    for name in sys.argv[1:] or ["asl-words", "asl-alphabet"]:
        with TemporaryDirectory() as home:
            for start in ("first", "later"):
                began, opened, listed, shown = in_new_process(name, home)
                steps = f"open {opened - began:.3f}, list {listed - opened:.3f}, first sign {shown - listed:.3f}"
                print(f"{name}, {start} start: {steps}, whole process {shown:.2f} CPU seconds")
