"""What Locust loads: the scenarios, their settings, and the rules for ending and failing a run."""

import logging
import time
from argparse import ArgumentParser
from typing import Any

import gevent
from locust import events
from locust.env import Environment
from locust.runners import MasterRunner, WorkerRunner

from loadtest.games import GAMES
from loadtest.scenarios import STAGE_MESSAGE, Audience, Bots, Rush, Stage, Steady, Storm

__all__ = ["Audience", "Bots", "Rush", "Stage", "Steady", "Storm"]


def add_settings(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--games", nargs="+", choices=list(GAMES), default=list(GAMES), help="played in turn")
    add("--think", type=float, default=1.0, help="mean seconds before each action")
    add("--chat-chance", type=float, default=0.03, help="chance of a chat line with each action")
    add("--drop-chance", type=float, default=0.01, help="chance of a view check, a drop and a resume")
    add("--storm-every", type=float, default=15.0, help="seconds between Storm's mass reconnects")
    add("--bot-level", choices=["easy", "normal", "hard"], default="normal")
    add("--short", action="store_true", help="small boards and few turns")
    add("--matches", type=int, default=0, help="stop once each scenario has finished this many of each game")


def wire_up(environment: Environment, **_: object) -> None:
    runner = environment.runner
    assert runner

    def pass_on_stage(msg: Any, **_: object) -> None:
        if isinstance(runner, MasterRunner):
            runner.send_message(STAGE_MESSAGE, msg.data)
        else:
            Audience.showing = tuple(msg.data)

    runner.register_message(STAGE_MESSAGE, pass_on_stage)
    if not isinstance(runner, WorkerRunner):
        gevent.spawn(_stop_after_enough_matches, environment)


def _stop_after_enough_matches(environment: Environment) -> None:
    settings, runner = environment.parsed_options, environment.runner
    assert settings and runner
    rows = [
        (f"{user.__name__} {game}", "match") for user in environment.user_classes for game in settings.games
    ]
    while settings.matches:
        time.sleep(0.2)
        entries = environment.stats.entries
        if environment.stats.total.num_failures or all(
            row in entries and entries[row].num_requests >= settings.matches for row in rows
        ):
            runner.quit()
            return


def fail_an_idle_run(environment: Environment, **_: object) -> None:
    """Locust itself fails a run with any failure in it."""
    if (
        not isinstance(environment.runner, WorkerRunner)
        and ("to ack", "action") not in environment.stats.entries
    ):
        logging.error("No action was acknowledged, so this run shows nothing.")
        environment.process_exit_code = 1


events.init_command_line_parser.add_listener(add_settings)  # type: ignore[no-untyped-call]
events.init.add_listener(wire_up)  # type: ignore[no-untyped-call]
events.quitting.add_listener(fail_an_idle_run)  # type: ignore[no-untyped-call]
