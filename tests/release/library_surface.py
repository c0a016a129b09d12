"""What `engine` and `solver` make public, as facts that a later version must keep true.

    python -m tests.release.library_surface    # adds today's new facts to library.txt

A fact is one line, so adding a name, a member or an optional parameter takes none away.
"""

import dataclasses
import inspect
import re
from argparse import ArgumentParser
from enum import Enum
from functools import cached_property
from importlib import import_module
from pathlib import Path

import msgspec

from solver import cli

PUBLIC_MODULES = ("engine", "engine.ranking", "solver", "solver.cli", "solver.judging")
SNAPSHOT = Path(__file__).with_name("library.txt")

_OPAQUE = {"engine.FOUNDATION", "engine.ranking.FIRST_RESIGNED_KEY"}


def facts():
    for module in map(import_module, PUBLIC_MODULES):
        for name in module.__all__:
            yield from _facts_of(f"{module.__name__}.{name}", getattr(module, name))
    yield from _flags()


def _facts_of(name, thing):
    yield name
    if inspect.isclass(thing) and _is_ours(thing):
        yield from _class_facts(name, thing)
    elif inspect.isroutine(thing):
        yield from signature_facts(name, thing)
    elif isinstance(thing, dict):
        yield from (f"{name} has {key!r}" for key in thing)
    elif isinstance(thing, int | str) and name not in _OPAQUE:
        yield f"{name} is {thing.value if isinstance(thing, Enum) else thing!r}"


def _is_ours(kind):
    return kind.__module__.partition(".")[0] in PUBLIC_MODULES


def _class_facts(name, kind):
    bases = (base for base in kind.__mro__[1:] if _is_ours(base) or base.__module__ == "builtins")
    yield from (f"{name} is a {base.__name__}" for base in bases if base is not object)
    if not issubclass(kind, Enum | Exception) and not inspect.isabstract(kind):
        yield from signature_facts(name, kind)
    for member in sorted(_members(kind)):
        value = inspect.getattr_static(kind, member, None)
        if member in _fields(kind) or isinstance(value, property | cached_property | None):
            yield f"{name}.{member}"
        else:
            yield from _facts_of(f"{name}.{member}", getattr(kind, member))


def _fields(kind):
    if dataclasses.is_dataclass(kind):
        return [field.name for field in dataclasses.fields(kind)]
    return (
        kind.__struct_fields__ if issubclass(kind, msgspec.Struct) else getattr(kind, "_fields", ())
    )


def _members(kind):
    names = {*_fields(kind), *getattr(kind, "__members__", ())}
    for base in filter(_is_ours, kind.__mro__):
        names.update(vars(base), inspect.get_annotations(base))
        if issubclass(kind, Enum):
            names &= set(kind.__members__)
        elif "__init__" in vars(base) and not dataclasses.is_dataclass(base):
            names.update(re.findall(r"\bself\.(\w+)", inspect.getsource(base.__init__)))
    return {name for name in names if not name.startswith("_")}


def signature_facts(name, function):
    parameters = inspect.signature(function).parameters.values()
    parameters = [each for each in parameters if each.name != "self"]
    for place, each in enumerate(parameters):
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            yield f"{name}() takes any {each.kind.description} arguments"
            continue
        where = "by keyword" if each.kind is each.KEYWORD_ONLY else f"in place {place + 1}"
        plain = isinstance(each.default, int | str | None)
        yield f"{name}() takes {each.name} {where}" + (f", or {each.default}" if plain else "")
    needed = [each for each in parameters if each.default is each.empty]
    yield f"{name}() needs {', '.join(each.name for each in needed) or 'nothing'}"


def _flags():
    parser = ArgumentParser()
    cli.add_arguments(parser)
    for game, options in parser._subparsers._group_actions[0].choices.items():
        for action in options._actions:
            for flag in action.option_strings or [action.metavar]:
                name = f"solve {game} {flag}"
                need = "needed" if action.required and action.option_strings else "optional"
                value = "a switch" if action.nargs == 0 else f"a value, or {action.default}"
                yield f"{name} is {need}: {value}"
                yield from (f"{name} may be {choice}" for choice in action.choices or ())


def released():
    return set(SNAPSHOT.read_text().splitlines())


if __name__ == "__main__":
    SNAPSHOT.write_text("".join(f"{fact}\n" for fact in sorted({*released(), *facts()})))
