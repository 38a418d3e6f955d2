from datetime import UTC, date, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from holosign.tutor.progress import due_signs, progress_by_sign, signs_to_practise, streak
from tests.tutor.records import START, attempt

TODAY = START.date()


def book(*attempts, zone=UTC, today=date.max):
    return progress_by_sign(attempts, zone, today)["book"]


def test_a_refused_sign_is_due_tomorrow_and_an_accepted_one_later():
    assert book(attempt("wrong")).due == TODAY + timedelta(1)
    assert book(attempt("right")).due > TODAY + timedelta(1)


def test_each_review_that_is_passed_lengthens_the_wait_until_the_sign_is_mastered():
    history, day, waits = [], 0, []
    for _ in range(4):
        history.append(attempt("right", day, mode="review"))
        waits.append((book(*history).due - TODAY).days - day)
        day += waits[-1]
    assert waits == sorted(set(waits))
    assert (book(history[0]).stage, book(*history).stage) == ("learned", "mastered")
    assert (book(*history, attempt("wrong", day)).due - TODAY).days - day < waits[-2]


@given(st.lists(st.sampled_from(["right", "almost", "wrong"]), min_size=1, max_size=8))
def test_drill_on_one_day_does_not_move_the_review(verdicts):
    drill = [attempt(verdict, index / 100) for index, verdict in enumerate(verdicts)]
    assert book(*reversed(drill)).due == book(drill[0]).due


def test_a_copied_sign_is_not_learned_and_the_days_attempt_from_memory_sets_its_review():
    copied, forgotten, recalled = (
        attempt("right"),
        attempt("wrong", 0.01, mode="review"),
        attempt(day=0.02, mode="test"),
    )
    assert (book(copied, forgotten).stage, book(copied, forgotten, recalled).stage) == ("copied", "learned")
    assert book(copied, forgotten, recalled).due == TODAY + timedelta(1)


def test_an_overruled_attempt_counts_as_right_in_every_way():
    assert book(attempt("wrong", fault="thumb-in", overruled=True)) == book(attempt("right"))


def test_almost_is_no_pass_unless_it_was_credited():
    almost, credited = book(attempt("almost")), book(attempt("almost", credited=True))
    assert (almost.accepted, almost.stage, almost.due) == (0, "trying", book(attempt("wrong")).due)
    assert (credited.accepted, credited.stage) == (1, "copied")


@given(st.lists(st.floats(-0.5, 0.499), min_size=6, max_size=6), st.sampled_from(["right", "wrong"]))
def test_the_time_of_day_does_not_move_the_review(hours, first):
    days = [(first, 0), *(("right", day) for day in (1, 2, 3, 9, 30))]
    shifted = [attempt(verdict, day + part) for (verdict, day), part in zip(days, hours, strict=True)]
    assert book(*shifted) == book(*(attempt(verdict, day) for verdict, day in days))


def test_a_visit_with_the_clock_a_year_ahead_does_not_put_reviews_off():
    made, ahead = [attempt("right"), attempt("right", 2)], attempt("right", 365)
    today = TODAY + timedelta(3)
    assert book(*made, ahead, today=today).due == book(*made).due
    assert (book(ahead, today=today).due, book(ahead, today=today).stage) == (today, "copied")


def test_days_are_the_learners_own():
    late = attempt("wrong", 0.25)  # 18:00 in London is 03:00 of the next day in Seoul
    assert book(late, zone=ZoneInfo("Asia/Seoul")).due == book(late).due + timedelta(1)


def test_the_quiz_and_spelling_say_nothing_on_how_a_sign_is_made():
    assert progress_by_sign([attempt(mode="quiz"), attempt("wrong", mode="spelling")], UTC, TODAY) == {}


def test_a_mended_fault_stops_being_usual():
    faults = [
        attempt("almost", fault="thumb-in"),
        attempt("wrong", fault="thumb-in"),
        attempt("wrong", fault="place-up"),
    ]
    assert [(fault.code, times) for fault, times in book(*faults).faults.most_common()] == [
        ("thumb-in", 2),
        ("place-up", 1),
    ]
    assert not book(*faults, *[attempt("right", 1)] * 20).faults


def test_what_to_review_and_to_practise():
    made = [attempt("right", sign="a"), attempt("wrong", 1, sign="b"), attempt("wrong", sign="c")]
    progress = progress_by_sign(made, UTC, TODAY + timedelta(1))
    assert due_signs(progress, TODAY) == []
    assert due_signs(progress, TODAY + timedelta(2))[0] == "c"
    assert signs_to_practise(["a", "b", "c", "d"], progress) == ["b", "c", "a", "d"]


@pytest.mark.parametrize(("days", "length"), [([], 0), ([10], 1), ([8, 9], 2), ([7, 9, 10], 2), ([7, 8], 0)])
def test_streak(days, length):
    assert streak({date(2030, 3, day) for day in days}, date(2030, 3, 10)) == length
