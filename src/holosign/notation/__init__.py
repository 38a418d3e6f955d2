"""Signs written as text, compiled to clips. docs/notation.md describes the language."""

from holosign.notation.compiler import compile_text, compile_variant
from holosign.notation.mistakes import NotationError
from holosign.notation.reader import SUFFIX, parse_course, read_course, read_signs
from holosign.notation.written import Lesson, Variant, WrittenCourse, WrittenSign

__all__ = [
    "SUFFIX",
    "Lesson",
    "NotationError",
    "Variant",
    "WrittenCourse",
    "WrittenSign",
    "compile_text",
    "compile_variant",
    "parse_course",
    "read_course",
    "read_signs",
]
