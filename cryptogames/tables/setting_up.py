"""Setting a table on one's own screen, in a notebook or on the site: who sits where, and its form."""

from collections import Counter
from collections.abc import Mapping
from itertools import cycle, islice

import msgspec

from cryptogames.catalog import spec_for
from cryptogames.engine import AnyGame, Bot
from cryptogames.spec import Spec
from cryptogames.tables.dealer import LONGEST_NAME, OWN, Player
from cryptogames.tables.saves import Seating
from cryptogames.usercode.own_games import label


def set_table(
    name: str,
    players: object,
    seed: int | None,
    timed: bool,
    minutes: float | None,
    options: dict[str, object],
    follows: Mapping[str, object] = {},
) -> tuple[AnyGame, Seating, dict[str, str], dict[str, Bot]]:
    """From the arguments of `table`: the game, its seating, its form's answers and the players' own bots.

    `follows` has the options that an earlier game handed on. They come from a browser, so they name no file.
    """
    spec = spec_for(name)
    seated, own_bots = _seat(spec, players)
    loaded = spec.load(spec.table_options(options, len(seated), timed))
    game = spec.game(len(seated), seed, **{**follows, **loaded})
    answers = {option: str(value) for option, value in options.items() if isinstance(value, (str, int))}
    if not timed:
        answers |= {field.name: "untimed" for field in spec.form() if "untimed" in dict(field.choices)}
    return game, Seating(seated, timed, minutes), answers, own_bots


def _bot_name(bot: str) -> str:
    return label(bot.removeprefix(OWN))[: LONGEST_NAME - 3]


def form(spec: Spec, bots: Mapping[str, Bot], answers: dict[str, str]) -> str:
    """What the new-game panel asks, as JSON."""
    fields = spec.form()
    offered = {field.name for field in fields if answers.get(field.name) in dict(field.choices)}
    typed = {field.name for field in fields if field.kind in ("text", "date")}
    panel = {
        "fields": fields,
        "answers": {name: answer for name, answer in answers.items() if name in offered | typed},
        "bots": [
            {"bot": name, "name": _bot_name(name), "about": (bot.__doc__ or "").strip().partition("\n")[0]}
            for name, bot in bots.items()
        ],
        "least": spec.game.seating[0],
        "most": spec.game.seating[-1],
        "longest_name": LONGEST_NAME,
    }
    return msgspec.json.encode(panel).decode()


def _seat(spec: Spec, players: object) -> tuple[tuple[Player, ...], dict[str, Bot]]:
    """Who sits where, and the functions among them by name."""
    if players is None:
        players = len(spec.opponents) + 1
    if isinstance(players, int):
        spec.game.check_players(players)
        players = ["You", *islice(cycle(spec.usual_bots), players - 1)]
    if not isinstance(players, (list, tuple)) or not all(
        isinstance(player, str) or callable(player) for player in players
    ):
        raise ValueError('players is a number, or a list of names and bots such as ["Ana", "miner", my_bot].')
    seen: Counter[str] = Counter()
    seated, own = [], {}
    for player in players:
        name = player if isinstance(player, str) else OWN + getattr(player, "__name__", "bot").strip("<>")
        seen[name] += 1
        number = f" {seen[name]}" if seen[name] > 1 else ""
        if callable(player):
            own[name + number] = player
            seated.append(Player(_bot_name(name) + number, name + number))
        else:
            seated.append(
                Player(_bot_name(name) + number, name) if name in spec.bots else Player(name + number)
            )
    return tuple(seated), own
