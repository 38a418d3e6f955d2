"""Use an installed Holosign as a newcomer would. Run by check-installed, with a folder of labelled videos."""

import json
import re
import socket
import subprocess
import sys
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

HOLOSIGN = Path(sys.executable).with_name("holosign")


def fetch(url: str) -> bytes:
    with build_opener(ProxyHandler({})).open(url, timeout=60) as response:
        return response.read()


def serve_the_tutor() -> None:
    with subprocess.Popen([HOLOSIGN, "--no-browser"], stderr=subprocess.PIPE, text=True) as server:
        try:
            address = next(found[0] for line in server.stderr if (found := re.search(r"http://\S+", line)))
            fetch(urljoin(address, "api/health"))
            scripts = re.findall(r'<script[^>]* src="([^"]+)"', fetch(address).decode())
            assert scripts, "the page loads no script"
            assert all(fetch(urljoin(address, script)) for script in scripts)
            assert fetch(urljoin(address, "models/hand_lite.task")).startswith(b"PK")
            assert b"ksl-basics" in fetch(urljoin(address, "api/courses"))
        finally:
            server.terminate()


def recognise_a_video(videos: Path) -> None:
    """Another take of one of three signs, by whoever signs it."""
    folders = sorted(path for path in videos.iterdir() if path.is_dir())[:3]
    takes = {folder.name: sorted(folder.glob("*.mp4")) for folder in folders}
    subprocess.run([HOLOSIGN, "course", "create", "mine", *(files[0] for files in takes.values())], check=True)
    sign, files = next(iter(takes.items()))
    output = subprocess.check_output([HOLOSIGN, "recognize", files[1], "--course", "mine", "--json"])
    best = json.loads(output)["candidates"][0]["sign"]
    assert best == files[0].stem, f"a take of '{sign}' was recognised as {best}"


if __name__ == "__main__":
    assert [name for _, name in socket.if_nameindex() if name.startswith(("eth", "en", "wl"))] == [], "not offline"
    serve_the_tutor()
    recognise_a_video(Path(sys.argv[1]))
