import json

import onnx
import pytest

from holosign.courses import Library
from holosign.courses.archive import export_course, import_course
from holosign.courses.using_models import use_model
from holosign.errors import HolosignError
from holosign.recognition.bundle import METADATA_KEY, SHIPPED
from tests.classifiers.tiny_model import write_tiny_model
from tests.courses.samples import add_signs, sign


@pytest.fixture
def contrary(tmp_path):
    """It has the two signs the wrong way round, so that its answers cannot be the examples'."""
    examples = {"Thanks": sign("meet"), "meet": sign("thanks"), "stranger": sign("love")}
    return write_tiny_model(tmp_path / "contrary.onnx", examples)


def best(library, name):
    return library.open("mine").recogniser().recognize(sign(name)).candidates[0].sign


def test_a_running_library_takes_a_model_up_and_lets_it_go(library, course, contrary):
    assert best(library, "meet") == "meet"
    assert use_model(Library(), "mine", contrary) == []
    contrary.unlink()
    recogniser = library.open("mine").recogniser()
    assert best(library, "meet") == "thanks"
    assert recogniser.check(sign("meet"), "meet").verdict == "wrong"
    assert recogniser.check(sign("meet"), "thanks").verdict == "right"
    assert recogniser.recognize(sign("love")).sign is None  # the model's label is no sign of the course
    use_model(Library(), "mine", None)
    assert best(library, "meet") == "meet"
    assert not list(course.folder.glob("models/*"))


def test_a_renamed_sign_keeps_the_model_and_a_new_one_is_judged_by_its_examples(library, course, contrary):
    with library.edit("mine") as editor:
        editor.sign(course.sign("thanks").id).name = "thank you"
        add_signs(editor, "cold")
    assert use_model(library, "mine", contrary) == ["cold"]
    assert best(library, "meet") == "thank you"
    assert library.open("mine").recogniser().check(sign("cold"), "cold").verdict == "right"


def test_a_broken_or_unrelated_model_is_refused_and_the_old_one_serves(library, course, contrary, tmp_path):
    use_model(library, "mine", contrary)
    (tmp_path / "cut.onnx").write_bytes(contrary.read_bytes()[:500])
    write_tiny_model(tmp_path / "other.onnx", {"a": sign("cold"), "b": sign("love")})
    for name, message in [("cut", "damaged"), ("other", "none of the course's signs"), ("missing", "no model file")]:
        with pytest.raises(HolosignError, match=message):
            use_model(library, "mine", tmp_path / f"{name}.onnx")
    assert best(Library(), "meet") == "thanks"
    assert len(list(course.folder.glob("models/*"))) == 1


def test_a_researchers_encoder_gets_embeddings_of_its_own(library, course, tmp_path):
    best(library, "meet")
    model = onnx.load(SHIPPED)
    model.doc_string = "another"
    onnx.save(model, tmp_path / "own.onnx")
    use_model(library, "mine", tmp_path / "own.onnx")
    assert best(library, "meet") == "meet"
    assert len(list((library.cache / "embeddings" / "mine").iterdir())) == 2


def test_the_model_goes_along_in_an_archive(library, course, contrary, tmp_path):
    use_model(library, "mine", contrary)
    export_course(library.open("mine"), tmp_path / "out")
    import_course(elsewhere := Library(tmp_path / "elsewhere"), tmp_path / "out")
    assert best(elsewhere, "meet") == "thanks"


def test_a_course_with_the_older_kind_of_encoder_opens_on_the_shipped_one(library, course, tmp_path, caplog):
    model = onnx.load(SHIPPED)
    about = {"format": 1, "accept": {"whole": 0.1}, "spread": {"whole": 0.05}}
    onnx.helper.set_model_props(model, {METADATA_KEY: json.dumps(about)})
    onnx.save(model, tmp_path / "old.onnx")
    with library.edit("mine") as editor, (tmp_path / "old.onnx").open("rb") as file:
        editor.manifest.model = editor.store(file, "models", ".onnx")
    assert best(library, "meet") == "meet"
    assert "make it anew with 'holosign pretrain'" in caplog.text
    with pytest.raises(HolosignError, match="older kind of encoder"):
        use_model(library, "mine", tmp_path / "old.onnx")
