"""Reading what people typed."""

import json
from pathlib import Path


def unicode_text(path: Path) -> str:
    """UTF-8, or the UTF-16 that Windows calls Unicode. Which older code page a file is in could only be guessed."""
    return path.read_text(json.detect_encoding(path.read_bytes()))
