"""Which facts a game's source could give to a text. A run meets only some, so a rare one must be looked up.

Wherever the source is not plain to read, every name in it counts as possible. Then a typing slip is
still found, but a fact that only another event has is not.
"""

import ast
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Final, NamedTuple

import msgspec

from fusefuda.engine import AnyGame, Game
from fusefuda.library import builtin_pack_file

_MAKERS: Final = ("public", "private", "Event", "Prompt", "Choice")
_FACT_FIELDS: Final = ("about", "do", "data")


class _Maker(NamedTuple):
    """A call that makes an event, a prompt or a choice. None stands for what is worked out as it runs."""

    group: str | None
    kind: str | None
    facts: set[str] | None


class PossibleFacts:
    def __init__(self, game: AnyGame) -> None:
        self._game = game

    def of(self, group: str, kind: str, met: set[str]) -> set[str]:
        """`met` has those that a run has seen."""
        makers = [each for each in self._makers if each.group in (group, None) and each.kind in (kind, None)]
        facts = {"kind", *(name for each in makers for name in each.facts or ())}
        plain = any(each.kind for each in makers) and all(each.facts is not None for each in makers)
        # `shown` is a map of further facts.
        return facts if plain and met <= facts and "shown" not in facts else met | self._words

    def is_named(self, key: str) -> bool:
        """Whether a board asks for this text itself, and so may give it facts of its own."""
        boards = [*self._scripts, *(source for source in self._python if "fusefuda_cli" in source)]
        return any(re.search(rf"\b{re.escape(key)}\b", source) for source in boards)

    @cached_property
    def _modules(self) -> set[str]:
        """Of the game's own classes."""
        return {each.__module__ for each in type(self._game).__mro__ if each not in Game.__mro__}

    @cached_property
    def _folders(self) -> set[Path]:
        files = [getattr(sys.modules.get(name), "__file__", None) for name in self._modules]
        return {Path(file).parent for file in files if file} | {builtin_pack_file(type(self._game)).parent}

    @cached_property
    def _python(self) -> list[str]:
        """The loaded modules of the game's packages, and whatever lies beside its classes."""
        tops = {name.partition(".")[0] for name in self._modules} - {"fusefuda"}
        files = {
            Path(file)
            for name, module in list(sys.modules.items())
            if (file := getattr(module, "__file__", None))
            and (name.partition(".")[0] in tops or any(map(Path(file).is_relative_to, self._folders)))
        }
        files.update(file for folder in self._folders for file in folder.glob("*.py"))
        return [_read(file) for file in sorted(files) if file.suffix == ".py"]

    @cached_property
    def _scripts(self) -> list[str]:
        return [_read(file) for folder in self._folders for file in folder.glob("board/**/*.js")]

    @cached_property
    def _words(self) -> set[str]:
        in_pack = re.findall(r'"(\w+)"', msgspec.json.encode(self._game.pack).decode())
        return {*in_pack, *(name for tree in self._trees for name in _names_in(tree))}

    @cached_property
    def _makers(self) -> list[_Maker]:
        return [each for tree in self._trees for each in _makers_in(tree)]

    @cached_property
    def _trees(self) -> list[ast.AST]:
        trees: list[ast.AST] = []
        for source in self._python:
            # A file that does not parse is no part of the running game.
            with suppress(SyntaxError, ValueError):
                trees.append(ast.parse(source))
        return trees


def _makers_in(tree: ast.AST) -> Iterator[_Maker]:
    called = {id(node.func) for node in ast.walk(tree) if isinstance(node, ast.Call)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            yield from _made_by(node)
        # Facts may be added after the making, and a maker may go by another name.
        renames = isinstance(node, ast.alias) and node.asname and node.name in _MAKERS
        handed_on = _name_of(node) in ("public", "private") and id(node) not in called
        if _amends(node) or renames or handed_on:
            yield _Maker(None, None, None)


def _amends(node: ast.AST) -> bool:
    stores = isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store)
    if isinstance(node, ast.Subscript | ast.Attribute) and (
        stores or _name_of(node) in ("update", "setdefault")
    ):
        return _name_of(node.value) in _FACT_FIELDS
    return False


def _names_in(tree: ast.AST) -> Iterator[str]:
    """What could become a fact's name: a string, a keyword argument or a field."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value
        elif isinstance(node, ast.keyword) and node.arg:
            yield node.arg
        elif isinstance(node, ast.AnnAssign | ast.Attribute):
            yield _name_of(node.target if isinstance(node, ast.AnnAssign) else node) or ""


def _made_by(call: ast.Call) -> Iterator[_Maker]:
    name, named = _name_of(call.func), {each.arg: each.value for each in call.keywords}

    def argument(place: int, keyword: str) -> ast.expr | None:
        return call.args[place] if place < len(call.args) else named.get(keyword)

    if name not in _MAKERS:
        if named.keys() & _FACT_FIELDS:
            yield _Maker(None, None, None)
    elif any(isinstance(each, ast.Starred) for each in call.args):
        yield _Maker(None, None, None)
    elif name in ("public", "private"):
        facts = None if None in named else {str(each) for each in named}
        yield from (_Maker("event", kind, facts) for kind in _either(argument(name == "private", "kind")))
    elif None in named:
        yield _Maker(None, None, None)
    elif name == "Event":
        yield _Maker("event", _kind_in(argument(0, "data")), _keys(argument(0, "data")))
    elif name == "Prompt":
        yield from (_Maker("prompt", key, _keys(argument(2, "about"))) for key in _either(argument(0, "key")))
    else:
        do = argument(0, "do")
        yield _Maker("choice", _kind_in(do), _keys(do, argument(2, "about")))


def _keys(*maps: ast.expr | None) -> set[str] | None:
    """None unless each is written out, or left out."""
    given = [each for each in maps if each is not None]
    keys = [_text(key) for each in given for key in (each.keys if isinstance(each, ast.Dict) else [None])]
    return None if None in keys else {str(key) for key in keys}


def _kind_in(facts: ast.expr | None) -> str | None:
    if isinstance(facts, ast.Dict) and _keys(facts) is not None:
        return _text(dict(zip(map(_text, facts.keys), facts.values, strict=True)).get("kind"))
    return None


def _either(node: ast.expr | None) -> list[str | None]:
    return [*_either(node.body), *_either(node.orelse)] if isinstance(node, ast.IfExp) else [_text(node)]


def _text(node: ast.expr | None) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _name_of(node: ast.AST) -> str | None:
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else None


def _read(file: Path) -> str:
    return file.read_text("utf-8-sig", errors="replace")
