"""The pump and dump for a class to act out. The class is the crowd, and trades with the game's own pool."""

from collections.abc import Mapping
from typing import Any

from cryptogames.base.words import dollars, phrase, say
from cryptogames.games.pump.rules import LOT, MOST_GOOD_TURNS, WALLET, Pump, Wait
from cryptogames.market.pool import Pool, Trader
from cryptogames.market.pump import AFTERMATH, POOL_CASH, POOL_COINS, QUIET_BUYS
from cryptogames.paper.acting import Cue, debrief, print_cues
from cryptogames.paper.canvas import Canvas, Text
from cryptogames.paper.sheets import Sheet, sealed, to_circle

ASKS = ("trick",)
BUNDLE = 1_000  # coins on screen to one on paper, which keeps the sums short
TURNS = range(1, MOST_GOOD_TURNS + AFTERMATH["dump"] + 5)  # more than any script has, so they tell nothing
ROLES = {
    "Admin": phrase("You run the group, and you are always certain. You do not trade with the class."),
    "moth_2k": phrase("You are a member who believes every word. Trade as you like."),
    "jaybee": phrase("You are a member who is afraid of missing out. Trade as you like."),
}


def draw(canvas: Canvas, options: Mapping[str, Any]) -> None:
    game = Pump(1, **canvas.seeded(options))
    while game.to_move():
        game.play(0, Wait())
    pool, organisers = Pool(POOL_CASH, POOL_COINS // BUNDLE), Trader(sum(QUIET_BUYS))
    if game.options.trick == "dump":
        pool.buy(organisers, organisers.cash)
    roles = [
        Cue(say(voice), [say(part), say("When the teacher hands you a turn's card, read out your line.")])
        for voice, part in ROLES.items()
        if voice in dict(game.chat)
    ]
    keeper = Cue(
        say("Market keeper"), [say("You keep the ledger, with a calculator, and call out the price.")]
    )
    script = [
        Cue(
            say("Turn {turn}", turn=turn) if turn else say("The signal"),
            _steps(game, turn, organisers),
            *map(say, said),
        )
        for turn, said in enumerate(game.chat)
    ]
    _rules(canvas, pool)
    canvas.finish_leaf()
    _wallet(canvas)
    _ledger(canvas, pool)
    print_cues(canvas, [keeper, *roles], script)
    _truth(canvas, game, organisers)


def _steps(game: Pump, turn: int, organisers: Trader) -> list[str]:
    market, rug = game.market, game.options.trick == "rug"
    if not turn:
        return [say("Read this before anyone chooses.")]
    if rug and turn == market.exit_turn:
        steps = [
            say("Before any order, the pool's owner takes out all that is in it."),
            say("Every order fails."),
        ]
    elif rug and turn > market.exit_turn:
        steps = [say("Every order fails, and the coins are worth nothing.")]
    elif turn == market.exit_turn:
        steps = [
            say("Before any order, someone sells {coins:,} coins.", coins=organisers.coins),
            say("Then fill the orders."),
        ]
    else:
        steps = [say("Fill the orders.")]
    if turn == market.turn:
        steps.append(
            say("Open the truth.")
            if rug
            else say("Then all coins still held are sold as one order. Open the truth.")
        )
    return steps


def _rules(canvas: Canvas, pool: Pool) -> None:
    lot, example = dollars(LOT / 100), 10 * LOT
    bought = pool.coins_for(example)
    sheet = Sheet(canvas, say("Rules"), say("For a teacher and a class of 10 or more"))
    sheet.steps(
        say("Set up"),
        say(
            "Keep the turn cards in order in an envelope, so that nobody can count them. Seal the last page."
        ),
        say("Hand out the role cards, and give the market keeper the ledger. Everyone else takes a wallet."),
        say(
            "Say: “You have {cash}, and you are in a group that announces which coin to buy.” "
            "Then have the signal read out.",
            cash=dollars(WALLET / 100),
        ),
    )
    sheet.steps(
        say("Each turn"),
        say(
            "Everyone circles a choice in secret: buy {lot} of the coin, wait, or sell all their coins.",
            lot=lot,
        ),
        say("Take out the next card, and do what it says."),
        say(
            "To fill the orders, count the buyers and add up the sellers' coins. All the buying "
            "is one order, and all the selling another. Toss a coin for which goes first."
        ),
        say(
            "The keeper calls out the new price. Hand the card to the actor whose line it has, or "
            "read that too."
        ),
    )
    sheet.section(
        say("The keeper's sums"),
        say("Every trade is with one pool of cash and coins, so every trade moves the price. Round down."),
        say(
            "Buying: coins out = pool's coins × dollars in ÷ (pool's cash + dollars in). Share them equally."
        ),
        say(
            "Selling: dollars out = pool's cash × coins in ÷ (pool's coins + coins in). Split by coins sold."
        ),
        say(
            "If ten people buy first, {sum} goes in and {coins:,} × {paid:,} ÷ {cash:,} = "
            "{bought:,} coins come out: {each:,} each.",
            sum=dollars(example / 100),
            coins=pool.coins,
            paid=example // 100,
            cash=(pool.cash + example) // 100,
            bought=bought,
            each=bought // 10,
        ),
    )
    debrief(sheet, say("Who knew when the price would fall? Why could everyone not sell at the top price?"))


def _wallet(canvas: Canvas) -> None:
    sheet = Sheet(canvas, say("Your wallet"), say("Copy one for each student. The money is pretend."))
    sheet.ask_name()
    columns = [
        (say("Turn"), 1),
        (say("Your choice"), 3.4),
        (say("Cash"), 2),
        (say("Coins"), 2),
        (say("Coins × the price"), 2),
    ]
    choices = to_circle((say("Buy"), say("Wait"), say("Sell")))
    start = [say("At start"), "", dollars(WALLET / 100), "0", "$0"]
    sheet.fill(columns, [start, *([str(turn), choices] for turn in TURNS)], "centre")


def _ledger(canvas: Canvas, pool: Pool) -> None:
    sheet = Sheet(canvas, say("The ledger"), say("For the market keeper. Use one row for each order."))
    headings = (
        say("Buy or sell"),
        say("Dollars"),
        say("Coins"),
        say("Pool's cash"),
        say("Pool's coins"),
        say("Price: cash ÷ coins"),
    )
    start = [
        say("At start"),
        "",
        "",
        "",
        dollars(pool.cash / 100),
        f"{pool.coins:,}",
        dollars(pool.price / 100, 3),
    ]
    sheet.fill(
        [(say("Turn"), 0.6), *((name, 1) for name in headings)], [start, *[[]] * 2 * len(TURNS)], "centre"
    )


def _truth(canvas: Canvas, game: Pump, organisers: Trader) -> None:
    sheet = sealed(canvas, say("The truth"), say("Do not open it until a card says so."))
    turn = game.market.exit_turn
    if game.options.trick == "rug":
        stake = dollars(POOL_CASH / 100)
        story = say(
            "Admin's friends made the coin and put {stake} in its pool, which stayed theirs. In "
            "turn {turn} they emptied it, with all that the class had paid in.",
            stake=stake,
            turn=turn,
        )
    else:
        stake = dollars(organisers.spent / 100)
        story = say(
            "Days before the signal, Admin's friends quietly bought {coins:,} coins for {stake}. "
            "The big sale in turn {turn} was theirs. The signal gave them someone to sell to.",
            coins=organisers.coins,
            stake=stake,
            turn=turn,
        )
    sheet.section(say("The organisers were there first"), story)
    sheet.section(say("Follow the money"), say("Fill this in from the ledger and the wallets."))
    rows = [
        [say("What the organisers took out in turn {turn}", turn=turn)],
        [say("What they had put in"), stake],
        [say("The organisers' gain")],
    ]
    rows += [[say("The gains of everyone who came out ahead")], [say("The losses of everyone else")]]
    sheet.table([("", 3), (say("Dollars"), 1)], rows, 10, "end")
    sheet.write(Text(say("The losses equal the two gains together, give or take the rounding."), gap=3))
