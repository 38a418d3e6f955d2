"""`holosign check`."""

from dataclasses import asdict
from typing import Annotated

import typer

from holosign.cli.common import BadFiles, HandOption, InputsArgument, JsonOption, print_json

app = typer.Typer()


@app.command()
def check(
    inputs: InputsArgument,
    course: Annotated[str, typer.Option(metavar="NAME", help="The course that teaches the sign.")],
    sign: Annotated[str, typer.Option("--sign", metavar="SIGN", help="The sign that was attempted.")],
    hand: HandOption = "auto",
    as_json: JsonOption = False,
) -> None:
    """Judge attempts at one sign, and say what to change."""
    from holosign import api, jobs

    with BadFiles(as_json) as bad:
        for path, judged in api.check_all(inputs, course, sign, hand=hand):
            if isinstance(judged, jobs.Failure):
                bad.add(path, judged.message)
            elif as_json:
                verdict = {
                    "sign": judged.sign,
                    "verdict": judged.verdict,
                    "score": judged.score,
                    "instead": judged.instead,
                }
                print_json({"file": str(path), **verdict, "hints": [asdict(hint) for hint in judged.hints]})
            elif judged.verdict == "unseen":
                print(f"{path}: unseen (no sign could be seen)")
            else:
                told = [f"That was {judged.instead}."] if judged.instead else []
                told += [hint.text for hint in judged.hints]
                print(f"{path}: {judged.verdict} ({judged.score:.2f})", *told, sep="\n  ")
