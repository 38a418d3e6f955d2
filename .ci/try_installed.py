"""Use an installed Holosign as a newcomer would. Run by check-installed, with the folder of WLASL's videos."""

import json
import re
import shutil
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
            assert fetch(urljoin(address, "models/hand_landmark.tflite"))[4:8] == b"TFL3"
            assert b"ksl-basics" in fetch(urljoin(address, "api/courses"))
        finally:
            server.terminate()


def recognise_a_video(videos: Path) -> None:
    """One signer's "enjoy", in a course that has it from another."""
    for sign, take in {"enjoy": "19258", "tell": "57278", "time": "58502"}.items():
        Path("signs", sign).mkdir(parents=True, exist_ok=True)
        shutil.copyfile(videos / sign / f"{take}.mp4", f"signs/{sign}/1.mp4")
    subprocess.run([HOLOSIGN, "course", "create", "mine", "signs"], check=True)
    output = subprocess.check_output([HOLOSIGN, "recognize", videos / "enjoy/19260.mp4", "--course", "mine", "--json"])
    assert json.loads(output)["candidates"][0]["sign"] == "enjoy", output


def publish_a_site() -> None:
    subprocess.run([HOLOSIGN, "publish", "mine", "asl-digits", "--out", "site"], check=True)
    page = Path("site/index.html").read_text(encoding="utf-8")
    assert all(Path("site", named).is_file() for named in re.findall(r'(?:src|href)="([^"]+)"', page))
    assert "no commercial usage" in Path("site/holosign-licences.txt").read_text(encoding="utf-8")


if __name__ == "__main__":
    assert not any(name.startswith(("eth", "en", "wl")) for _, name in socket.if_nameindex()), "not offline"
    serve_the_tutor()
    recognise_a_video(Path(sys.argv[1]))
    publish_a_site()
