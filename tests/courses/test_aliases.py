import pytest

from holosign.courses import NotFoundError
from holosign.courses.archive import export_course, import_course


@pytest.fixture
def course(library, course):
    with library.edit("mine") as editor:
        editor.sign_named("thanks").aliases = {"en": ["Thank you", "meet", "greeting"], "es": ["gracias", "thank you"]}
        editor.sign_named("meet").aliases = {"en": ["greeting"]}
    return library.open("mine")


@pytest.mark.parametrize(("word", "meant"), [("thank  YOU", "thanks"), ("gracias", "thanks"), ("meet", "meet")])
def test_an_alias_finds_its_sign_unless_another_has_that_name(course, word, meant):
    assert course.sign(word).name == meant


def test_a_word_for_two_signs_names_both(course):
    with pytest.raises(NotFoundError, match="'greeting' can mean 'thanks' or 'meet'"):
        course.sign("greeting")


def test_aliases_travel_in_an_archive(library, course, tmp_path):
    export_course(course, tmp_path / "mine.holosign")
    assert import_course(library, tmp_path / "mine.holosign").sign("gracias").name == "thanks"


def test_the_notations_other_words_are_aliases(library):
    assert library.open("asl-words").sign("mom").name == "mother"
