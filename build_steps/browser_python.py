"""The libraries that a published site's Python imports, as bytecode: a phone would take long to compile them."""

import io
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from importlib.metadata import distribution
from pathlib import Path

from build_steps.client import npm

REQUIREMENTS = Path(__file__).with_suffix(".txt")
COMPILER = Path(__file__).with_name("compile_in_pyodide.mjs")
PYTHON, PLATFORMS = "3.14", ("pyemscripten_2026_0_wasm32", "win32")
LICENCE_NAMES = ("LICEN", "COPYING", "NOTICE")
READ_AS_TEXT = ["anyio/__init__.py"]
"""Kept as source: anyio reads its own to import lazily, and would otherwise import what Pyodide lacks."""
UNUSED = [
    *("**/tests", "**/testing", "**/*.pyi", "**/*.pyd", "**/*.c", "**/*.pxd", "**/*.a", "*.dist-info", "bin"),
    *("numpy/f2py", "numpy/_core/include", "numpy/_core/*_tests.*", "numpy/_core/_simd.*", "numpy/random/_examples"),
    *("sqlalchemy/dialects/mssql", "sqlalchemy/dialects/mysql", "sqlalchemy/dialects/oracle"),
    *("numpy/random", "numpy/fft", "numpy/polynomial"),
    *("alembic/templates", "pydantic/v1"),
]
UNUSED_STANDARD = [
    *(
        "_pyrepl",
        "curses",
        "dbm",
        "unittest",
        "wsgiref",
        "xmlrpc",
        "xml",
        "_pydecimal.py",
        "_pydatetime.py",
        "_pyio.py",
    ),
    *("doctest.py", "pdb.py", "pydoc.py", "mailbox.py", "imaplib.py", "smtplib.py", "ftplib.py", "pickletools.py"),
]


def pyodide_version(sources: Path) -> str:
    version: str = json.loads((sources / "package.json").read_bytes())["dependencies"]["pyodide"]
    return version


def build(version: str, out: Path) -> None:
    """Writes standard.zip, packages.tar.xz and licenses.md."""
    with tempfile.TemporaryDirectory(prefix="holosign-python-") as folder:
        scratch = Path(folder)
        standard, packages = scratch / "python" / "standard", scratch / "python" / "packages"
        target = ["--only-binary=:all:", f"--python-version={PYTHON}", *(f"--platform={each}" for each in PLATFORMS)]
        target.append("--ignore-requires-python")  # pip would check the Python that it runs on
        install = ["install", "--quiet", "--disable-pip-version-check", "--no-deps", "--no-compile", "--require-hashes"]
        subprocess.run(
            [sys.executable, "-m", "pip", *install, *target, "--target", packages, "-r", REQUIREMENTS], check=True
        )
        (out / "licenses.md").write_text(_licences(packages) + _onnx_licence(), encoding="utf-8")
        npm(["install", "--ignore-scripts", "--prefix", folder, f"pyodide@{version}"], scratch)
        shutil.unpack_archive(scratch / "node_modules" / "pyodide" / "python_stdlib.zip", standard)
        _remove(packages, UNUSED)
        _remove(standard, UNUSED_STANDARD)
        npm(["exec", "--call", f"node {Path(shutil.copy(COMPILER, scratch)).name}"], scratch)
        (out / "standard.zip").write_bytes(_zip(standard))
        (out / "packages.tar.xz").write_bytes(_tar(packages))


def _kept(folder: Path) -> dict[str, bytes]:
    files = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*")) if path.is_file()}
    return {name: path.read_bytes() for name, path in files.items() if path.suffix != ".py" or name in READ_AS_TEXT}


def _zip(folder: Path) -> bytes:
    """Uncompressed, since compressing the whole does better than compressing each file."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in _kept(folder).items():
            archive.writestr(zipfile.ZipInfo(name), data)
    return content.getvalue()


def _tar(folder: Path) -> bytes:
    """The libraries are a third smaller in xz than in gzip, and a tar is unpacked without being held whole."""
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:xz") as archive:
        for name, data in _kept(folder).items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return content.getvalue()


def _licences(packages: Path) -> str:
    return "".join(
        f"## {about.name.removesuffix('.dist-info')}\n\n{path.read_text(encoding='utf-8')}\n\n"
        for about in sorted(packages.glob("*.dist-info"))
        for path in sorted(about.rglob("*"))
        if path.is_file() and path.name.upper().startswith(LICENCE_NAMES)
    )


def _onnx_licence() -> str:
    """ONNX Runtime's licence, from the Python package, since the web package lacks the text."""
    text = Path(str(distribution("onnxruntime").locate_file("onnxruntime/LICENSE"))).read_text(encoding="utf-8")
    return f"## onnxruntime-web\n\n{text}"


def _remove(folder: Path, patterns: list[str]) -> None:
    for pattern in patterns:
        for path in list(folder.glob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)
