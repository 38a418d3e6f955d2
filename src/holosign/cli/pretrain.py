"""`holosign pretrain`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from holosign.cli import lab_options as lab
from holosign.cli.common import BadFiles, JsonOption, print_json

app = typer.Typer()


@app.command()
def pretrain(
    dataset: lab.DatasetArgument,
    out: Annotated[Path, typer.Option(metavar="FOLDER", file_okay=False, help="Where to write encoder.onnx.")],
    steps: Annotated[int, typer.Option(min=2, help="Of the first round. All three take 2.75 times that.")] = 4000,
    critic_steps: Annotated[int, typer.Option(min=0, help="Also train critic.onnx, which gives the hints.")] = 0,
    batch_size: Annotated[int, typer.Option(min=8)] = 192,
    width: Annotated[int, typer.Option(min=16, help="Of the encoder's layers; a multiple of 4.")] = 192,
    generated: Annotated[int, typer.Option(min=2, help="How many pairs of made-up signs to add.")] = 600,
    aspect: Annotated[float | None, typer.Option(min=0.1, help="Picture width over height, where unstated.")] = None,
    seed: lab.SeedOption = 0,
    device: lab.DeviceOption = lab.Device.AUTO,
    as_json: JsonOption = False,
) -> None:
    """Pretrain an encoder on many signs, for courses of other signs to use. The same command resumes."""
    if width % 4:
        raise typer.BadParameter("must be a multiple of 4", param_hint="--width")
    from holosign.lab.pretraining import pretrain as pretraining

    plan = pretraining.Plan(steps, critic_steps, batch_size, width, generated, seed, aspect)
    with BadFiles(as_json) as bad_files:
        done = pretraining.pretrain(dataset, out, plan, device.value, bad_files.add)
        if as_json:
            print_json({"encoder": str(out / "encoder.onnx"), **asdict(done)})
        else:
            print(f"Wrote {out / 'encoder.onnx'}, from {done.clips} clips of {done.words} signs.")
            print(f"Top-1 from one example, on {done.held_out_words} signs set aside: {done.held_out_top1:.3f}")
