"""Reading what people typed."""

from pathlib import Path


def unicode_text(path: Path) -> str:
    """A file's text, whether in Unicode or in a Windows code page."""
    from chardet import EncodingEra, detect

    # Plain lines say nothing about the code page, and would outvote the few that do.
    lines = b"\n".join(line for line in path.read_bytes().split(b"\n") if not line.isascii() or b"\0" in line)
    found = detect(lines, encoding_era=EncodingEra.MODERN_WEB, prefer_superset=True)
    return path.read_text(found["encoding"] or "utf-8")
