import os
from typing import Annotated

import typer

from recognizer.locations import ROOT, TASK_VARIABLE

_EVERY_ADDRESS = ("0.0.0.0", "::")


def app(
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="[default: 8501, or the next free one]")
    ] = None,
    host: Annotated[str, typer.Option(help="0.0.0.0 lets other machines connect.")] = "127.0.0.1",
    task: Annotated[
        str | None, typer.Option(help="The task to show first: a built-in one or a trained folder.")
    ] = None,
) -> None:
    """Run the app."""
    from streamlit import net_util
    from streamlit.web import cli as streamlit

    if task is not None:
        from recognizer.voting.folder import folder_of, read_folder

        read_folder(folder_of(task))  # a bad folder is reported here, not in the browser
        os.environ[TASK_VARIABLE] = task
    options = [f"--server.address={host}", *([f"--server.port={port}"] if port else [])]
    if host in _EVERY_ADDRESS:
        # Left to itself, a headless Streamlit asks amazonaws.com for the machine's public address.
        os.environ.setdefault("STREAMLIT_BROWSER_SERVER_ADDRESS", "localhost")
        typer.echo(f"On other machines, put {net_util.get_internal_ip()} in place of localhost.")
    streamlit.main(["run", str(ROOT / "app.py"), *options], prog_name="streamlit")
