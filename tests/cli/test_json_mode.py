import json
from random import Random

from fusefuda_protocol.choices import random_action
from tests.cli.piped import Piped


async def test_a_program_that_answers_each_ask_finishes_a_match(server, tmp_path):
    room = ("--game", "dungeon", "--bots", "1", "--level", "easy", "-o", "sheets=4", "-o", "turn_limit=2")
    random = Random(1)
    async with Piped(tmp_path, *room, "--server", server.url, "--json") as bot:
        while (line := await bot.line()) is not None:
            if (message := json.loads(line))["t"] == "ask":
                bot.type(json.dumps(random_action(message["prompt"], random)))
        assert await bot.finish() == 0
    *_, last_view, over = messages = [json.loads(line) for line in bot.lines]
    assert {message["t"] for message in messages} == {"view", "ask", "over"}
    assert over["outcome"] == last_view["view"]["outcome"]
    assert over["fair"] is True
    assert over["won"] == (last_view["seat"] in over["outcome"]["winners"])


async def test_a_bad_line_gets_an_error_and_the_question_again_and_other_messages_pass(server, tmp_path):
    async with Piped(tmp_path, "--game", "shell", "--bots", "1", "--server", server.url, "--json") as bot:
        asked = await bot.message("ask")
        for line, code in [
            ("not json", "bad_message"),
            ("[" * 5000, "bad_message"),
            ('{"kind": "cheat"}', "illegal_action"),
            ('{"t": "act", "prompt": 77, "action": {"kind": "ready"}}', "stale_prompt"),
            ('{"t": "act", "action": 5}', "bad_message"),
        ]:
            bot.type(line)
            assert (await bot.message("error"))["code"] == code
            assert await bot.message("ask") == asked
        bot.type('{"t": "dance"}', '{"t": "hint"}')
        assert "dance" in (await bot.message("error"))["message"]
        assert (await bot.message("hint"))["prompt"] == asked["prompt"]["id"]
        bot.type('{"t": "chat", "text": "やあ"}')
        assert await bot.finish() == 0
    assert json.loads(bot.lines[-1])["events"][0]["text"] == "やあ"
