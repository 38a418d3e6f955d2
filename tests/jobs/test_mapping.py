import io
import os
import subprocess
import sys
import time

import pytest

from holosign import jobs
from holosign.errors import HolosignError
from holosign.jobs.processes import CRASHED


def test_results_keep_their_order_and_failures_stay_apart():
    def task(number):
        time.sleep(0.2 * (number == 0))
        if number == 2:
            raise HolosignError("two is bad")
        if number == 4:
            os.abort()
        return 12 // (number - 3)

    outcomes = list(jobs.map(task, range(7), workers=2))

    assert outcomes[:3] == [-4, -6, jobs.Failure("two is bad")]
    assert outcomes[3].message.startswith("ZeroDivisionError")
    assert outcomes[4:] == [jobs.Failure(CRASHED), 6, 4]


def test_one_worker_is_this_process():
    assert list(jobs.map(lambda _: os.getpid(), [1], workers=1)) == [os.getpid()]


def test_a_worker_starts_no_workers_of_its_own():
    [(outer, inner)] = jobs.map(lambda _: (os.getpid(), *jobs.map(lambda _: os.getpid(), [1])), [1])
    assert outer == inner != os.getpid()


def test_work_does_not_run_far_ahead_of_its_reader(tmp_path):
    outcomes = jobs.map(lambda number: (tmp_path / str(number)).touch(), range(1000), workers=2)
    next(outcomes)
    time.sleep(0.3)
    outcomes.close()
    assert 1 <= len(list(tmp_path.iterdir())) < 20


def test_results_raises_the_first_failure():
    with pytest.raises(HolosignError, match="no good"):
        list(jobs.results([1, jobs.Failure("no good"), 3]))


def test_workers_end_when_their_parent_is_killed(tmp_path):
    script = tmp_path / "unguarded.py"
    script.write_text(
        "import time\nfrom holosign import jobs\n"
        "list(jobs.map(lambda _: (print('working', flush=True), time.sleep(120)), [1]))"
    )
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        assert parent.stdout.readline().strip() == b"working"
        parent.kill()
        assert parent.communicate(timeout=60)[0] == b""  # the pipe closes only when the worker is gone


def test_a_bar_is_drawn_on_a_terminal_and_leaves_piped_results_alone(monkeypatch, capsys):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    for number in jobs.progress(range(2), "Counting [sheep]", 2):
        print(number)
    assert "Counting [sheep]" in terminal.getvalue()
    assert capsys.readouterr().out == "0\n1\n"


def test_no_bar_is_drawn_in_a_log(capsys):
    assert list(jobs.progress(range(2), "Counting", 2)) == [0, 1]
    assert capsys.readouterr().err == ""
