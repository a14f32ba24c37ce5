"""Everything that a player is asked or told has a text in the catalogue, and the facts to fill it in."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from importlib import resources
from typing import Any

from fusefuda.conformance.possible_facts import PossibleFacts
from fusefuda.conformance.trial import Fault
from fusefuda.engine import SPECTATOR, AnyGame, Options, Prompt
from fusefuda.engine.referee import Position
from fusefuda.library import LibraryError, builtin_pack_file, texts_of
from fusefuda.packs.texts import file_of_text
from fusefuda_protocol.texts import PLACEHOLDER


class TextCheck:
    """Gathers the missing keys of a whole run, so that they can be written in one go."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        try:
            self._texts = texts_of(game)
        except LibraryError as error:
            raise Fault("texts", str(error)) from None
        self._keys = set(self._texts)
        for file in (resources.files("fusefuda_protocol") / "catalogue").iterdir():
            if file.name.endswith(".json"):
                self._keys.update(json.loads(file.read_bytes()))
        options = set(game.options_type.__struct_encode_fields__) - set(Options.__struct_fields__)
        wanted = {"game.name", "game.blurb", *(f"option.{name}" for name in options)}
        wanted.update(f"side.{side}" for side in game.sides)
        self._missing = wanted - self._keys
        self._facts: defaultdict[str, set[str]] = defaultdict(set, {key: set() for key in wanted})
        """The names of the facts that each key has been given."""
        self._variants: defaultdict[str, set[str]] = defaultdict(set)

    def note(self, position: Position) -> None:
        for event in position.events:
            self._need(f"event.{event.data['kind']}", event.data)
        if position.outcome is not None:
            self._need(f"outcome.{position.outcome.reason}", {})
            for seat in position.match.seats:
                if side := self._game.side(position.match.state, seat):
                    self._need(f"side.{side}", {})
            for line in self._game.explain_outcome(position.match.state):
                self._need(f"outcome.{line['kind']}", line)
        else:
            for viewer in {*position.match.seats, SPECTATOR} - position.prompts.keys():
                if wait := self._game.explain_wait(position.match.state, viewer):
                    self._need(f"waiting.{wait['kind']}", wait)
            for viewer in (*position.match.seats, SPECTATOR):
                if goal := self._game.explain_goal(position.match.state, viewer):
                    self._need(f"goal.{goal['kind']}", goal)
        self._note_prompts(position.prompts.values())

    def note_reason(self, reason: Mapping[str, Any] | None) -> None:
        if reason:
            self._need(f"hint.{reason['kind']}", reason)

    def note_forecasts(self, position: Position) -> None:
        state = position.match.state
        self._note_prompts(self._game.forecast_prompt(state, *asked) for asked in position.prompts.items())

    def _note_prompts(self, prompts: Iterable[Prompt]) -> None:
        for prompt in prompts:
            self._need(f"prompt.{prompt.key}", prompt.about)
            for choice in prompt.choices.values():
                self._need(f"choice.{choice.do['kind']}", {**choice.do, **choice.about})
                if warning := choice.about.get("warning"):
                    self._need(
                        f"warning.{warning}",
                        dict.fromkeys({*choice.do, *choice.pick, *choice.about} - {"variant"}),
                    )
                for field in choice.pick:
                    self._need(f"pick.{field}", {})

    def conclude(self) -> None:
        if self._missing:
            folder = builtin_pack_file(type(self._game)).with_name("texts")
            files = ", ".join(map(str, sorted(folder.glob("*.toml")))) or folder / "game.toml"
            raise Fault("texts", f"there is no text for {', '.join(sorted(self._missing))} in {files}")
        if unfilled := list(self._unfilled()):
            raise Fault("texts", "; ".join(unfilled))

    def _unfilled(self) -> Iterator[str]:
        """A placeholder that was never given, and that the source could not give on a rarer occasion."""
        possible = PossibleFacts(self._game)
        for key, met in sorted(self._facts.items()):
            group, _, kind = key.partition(".")
            forms = {key, *(f"{key}.{variant}" for variant in self._variants[key])}
            for form in sorted((forms | {f"{each}.you" for each in forms}) & self._texts.keys()):
                written = " ".join(self._texts[form].by_language().values())
                for name in sorted({name for name, _ in PLACEHOLDER.findall(written)} - met):
                    if name not in possible.of(group, kind, met) and not possible.is_named(key):
                        given = sorted(met - {"kind"})
                        close = get_close_matches(name, given, 1)
                        advice = (
                            f"did you mean {{{close[0]}}}?"
                            if close
                            else f"it has {', '.join(given) or 'none'}"
                        )
                        file = file_of_text(type(self._game), form)
                        yield f"{file}: {form} has {{{name}}}, a fact that it is never given ({advice})"

    def _need(self, key: str, facts: Mapping[str, Any]) -> None:
        self._facts[key].update(facts)
        if isinstance(shown := facts.get("shown"), Mapping):
            self._facts[key].update(shown)
        if "variant" in facts:
            self._variants[key].add(str(facts["variant"]))
        if key not in self._keys:
            exact = f"{key}.{facts['variant']}" if "variant" in facts else key
            if exact not in self._keys:
                self._missing.add(exact)
