"""Responses that a browser saves."""

from urllib.parse import quote


def attachment(file_name: str) -> dict[str, str]:
    """The header that names the saved file, whatever letters the name has."""
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(file_name, safe='')}"}
