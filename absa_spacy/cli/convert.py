"""`absa convert`: a labelled file to a DocBin."""

from pathlib import Path
from typing import Annotated

import typer

from ..core.annotation import SCOPES
from ..core.errors import AbsaError
from ..core.files import check_input_overlap
from ..data.readers import READERS, read_records
from ..data.records import count_records


def convert(
    input: Annotated[
        Path, typer.Argument(metavar="IN", help="A labelled file, or a directory in M2's format.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The .spacy file to write.")],
    format: Annotated[
        str | None, typer.Option(help=f"One of {', '.join(READERS)}. Detected if left out.")
    ] = None,
    scope: Annotated[
        str | None, typer.Option(help=f"What the labellers counted as an aspect: {' or '.join(SCOPES)}.")
    ] = None,
    source: Annotated[
        str | None, typer.Option(help="The data set's name. Files with one name share their categories.")
    ] = None,
) -> None:
    """Convert labelled data to spaCy's training format."""
    check_input_overlap(output, filter(Path.is_file, [input]))  # a directory may hold its DocBin
    if output.suffix != ".spacy":
        raise AbsaError(
            f"spaCy only trains on files that end in .spacy. Try -o {output.stem or 'train'}.spacy."
        )
    if scope not in (None, *SCOPES):
        raise AbsaError(f"Unknown scope {scope!r}. Choose from: {', '.join(SCOPES)}.")

    from ..data.catalog import find_dataset
    from ..data.docbins import make_doc, save_docs

    if dataset := find_dataset(input):
        source, scope = source or dataset.name, scope or dataset.scope
    records = read_records(input, format, source=source or input.absolute().parent.name, scope=scope)
    save_docs(map(make_doc, records), output)
    counts = " ".join(f"{name}={number}" for name, number in count_records(records).items())
    typer.echo(f"Wrote {output}: {counts}")
