from pympi import Elan

from holosign.formats.elan import TIER, write_eaf


def test_spans_come_back_in_milliseconds_as_text(tmp_path):
    spans = [(2.0, 2.0, "<b>&\x00"), (0.5, 1.2004, "사랑"), (1.1, 1.5, "book")]
    write_eaf(tmp_path / "a.eaf", spans, tmp_path / "videos" / "my talk.mp4")

    document = Elan.Eaf(tmp_path / "a.eaf")

    assert document.get_annotation_data_for_tier(TIER) == [
        (500, 1200, "사랑"),
        (1200, 1500, "book"),
        (2000, 2001, "<b>&\ufffd"),
    ]
    [media] = document.get_linked_files()
    assert (media["RELATIVE_MEDIA_URL"], media["MIME_TYPE"]) == ("./videos/my talk.mp4", "video/mp4")
