"""Lets several commands share one list of options. Typer reads options only from a command's signature."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Concatenate


def add_option_group[G](
    make_group: Callable[..., G],
) -> Callable[[Callable[Concatenate[G, ...], None]], Callable[..., None]]:
    """Return a decorator that replaces a command's first parameter with the parameters of `make_group`.

    `make_group` is a dataclass or a function with Typer's annotations. The command receives its result.
    """
    group_parameters = signature(make_group).parameters

    def wrap_command(command: Callable[Concatenate[G, ...], None]) -> Callable[..., None]:
        @wraps(command)
        def run_command(**arguments: object) -> None:
            group = make_group(**{name: arguments.pop(name) for name in group_parameters})
            command(group, **arguments)

        _, *own_parameters = signature(command).parameters.values()
        parameters = [
            parameter.replace(kind=Parameter.KEYWORD_ONLY)
            for parameter in (*own_parameters, *group_parameters.values())
        ]
        run_command.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
        run_command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return run_command

    return wrap_command
