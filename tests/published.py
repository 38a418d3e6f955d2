"""Publishing in a test, and reading what was published."""

import gzip
import json
import re
from functools import cache

import pytest

from holosign.server.publishing import Publication, folder, publish, runtime
from holosign.server.publishing.runtime import PACKAGES
from tests.needs import lacking

_packed_once = cache(folder.packed)


@pytest.fixture
def quick_packing(monkeypatch):
    """Every site holds the same large files, and compressing them is most of a small site's time."""
    if not PACKAGES.is_file():
        lacking("the browser's Python is not built: run python -m build_steps python")
    for module in (folder, runtime):
        monkeypatch.setattr(module, "packed", _packed_once)


def published(library, course, out, **options):
    publish(library, Publication.of(library, [course], **options), out)
    return out


def unpacked(site, name):
    return gzip.decompress((site / name).read_bytes())


def contents_of(site):
    page = (site / "index.html").read_text(encoding="utf-8")
    return json.loads(unpacked(site, re.search(r'name="holosign-site" content="(.+?)"', page)[1]))


def answers_of(site):
    return {
        url: json.loads(line)
        for name, urls in contents_of(site)["answers"].items()
        for url, line in zip(urls, unpacked(site, name).split(b"\n"), strict=True)
    }
