"""The command-line options for the fields of `AnalysisOptions`. Each command gives the defaults."""

from typing import Annotated

from typer import Option

TextColumns = Annotated[
    list[str] | None,
    Option(
        "--text-column", help="The column of reviews, if it is not evident. Repeat it for title and body."
    ),
]
LikesColumns = Annotated[
    list[str] | None,
    Option("--likes-column", help="A column that answers what reviewers liked. It can be repeated."),
]
DislikesColumns = Annotated[
    list[str] | None,
    Option("--dislikes-column", help="A column that answers what reviewers disliked. It can be repeated."),
]
DetectQuestions = Annotated[
    bool,
    Option(
        "--detect-questions/--no-detect-questions",
        help="Recognise columns of likes and dislikes by names such as 'pros' and 'cons'.",
    ),
]
Model = Annotated[str, Option("--model", help="A pipeline's package name or directory.")]
Categories = Annotated[
    str | None,
    Option(
        "--categories",
        help="Names separated by commas, a preset (restaurant, laptop), or a file with a name, "
        "or 'name: description', on each line.",
    ),
]
Scope = Annotated[
    str | None,
    Option("--scope", help="'all' includes the product as a whole; 'features' only its parts and qualities."),
]
Threshold = Annotated[
    float | None, Option("--threshold", help="The minimum confidence of an aspect, from 0 to 1.")
]
Workers = Annotated[
    int | None, Option("--workers", min=1, help="The number of processes that share this machine's cores.")
]
GpuId = Annotated[int | None, Option("--gpu-id", min=0, help="The GPU to run on.")]
CheckLanguage = Annotated[
    bool,
    Option("--check-language/--no-check-language", help="Mark reviews in other languages, and skip them."),
]
