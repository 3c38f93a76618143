import io
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

import cryptogames as cg
from cryptogames.games.moon.deck import BUILT_IN, Card, Deck, History, built_in
from cryptogames.games.moon.deck_files import MOST_BYTES, read_deck, write_deck
from cryptogames.games.moon.table import SPEC
from cryptogames.spec import Upload
from tests.support import finish

SAMPLES = Path(__file__).parent
CARDS = (
    Card("Café takes coins", "Hope, mostly.", "shop", btc=12_500, alt=-1_000),
    *[Card("Block found", mine="BTC")] * 2,
    Card("Bills", cash=-5_000, bill=2_000),
)
SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=100)


def workbook(*rows, percent=()):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cell in percent:
        book.active[cell].number_format = "0%"
    book.save(file)
    return file.getvalue()


HEADLINES = ("Bitcoin news", "Up, up and away", "News", "Oh; no")


@pytest.mark.parametrize(
    "file",
    [
        "\n".join(["name,Ours", "headline", *HEADLINES]).encode(),
        "\r\n".join(["name;Ours", "", "Headlines", *HEADLINES, ""]).encode("utf-8-sig"),
        "\n".join(["name,Ours", "Title,", *(f'"{headline}",' for headline in HEADLINES)]).encode(),
        "\n".join(["name,Ours", "#,Event", *(f'1,"{headline}"' for headline in HEADLINES)]).encode(),
        workbook(["name", "Ours"], ["Headline"], *([headline] for headline in HEADLINES)),
        "".join(['name = "Ours"\n', *(f'[[cards]]\nheadline = "{text}"\n' for text in HEADLINES)]).encode(),
    ],
    ids=["typed", "semicolons", "padded", "numbered", "xlsx", "toml"],
)
def test_only_the_headline_is_needed(file):
    assert read_deck(file) == Deck("Ours", tuple(map(Card, HEADLINES)))


@pytest.mark.parametrize("rules", ["classic", "realistic"])
def test_a_bare_list_of_headlines_can_be_played_and_described(rules):
    deck = read_deck(b'headline\nBitcoin news\n"Up, up and away"\nA shop takes coins\n')
    assert [card.headline for card in deck.cards] == ["Bitcoin news", "Up, up and away", "A shop takes coins"]
    assert finish(cg.new_game("moon", 2, 1, deck=deck, rules=rules, rounds=2)).winners()
    assert "No card moves a price." in SPEC.profile(deck).warnings()


@pytest.mark.parametrize("kind", ["toml", "csv"])
def test_format_1_stays_readable(kind):
    assert read_deck(SAMPLES / f"deck-format-1.{kind}") == Deck("Sample", CARDS, about="Four cards.")


@pytest.mark.parametrize("kind", ["toml", "csv"])
@pytest.mark.parametrize("name", BUILT_IN)
def test_a_starter_reads_back_as_the_same_deck(name, kind):
    assert read_deck(write_deck(built_in(name), kind)) == built_in(name)


SPELLINGS = {
    "a German spreadsheet": (
        "Mein Deck\r\n\r\nNr;Title;Why;Icon;Bitcoin ($);Altcoin change;Mining;Money;Bill per rig;Qty\r\n"
        "1;Café takes coins;Hope, mostly.;Shop;12.500;-1.000,00;;;;\r\n;;;;;;;;;\r\n"
        "2;Block found;;;;;bitcoin;;;2\r\n3;Bills;;;-;;none;-5.000 $;2 000;1\r\n4;Left out;;;9;;;;;0\r\n"
    ).encode("cp1252"),
    "an accountant's": (
        ",HEADLINE,why,topic,btc,alt,mine,cash,bill,copies,notes\n"
        '0,Café takes coins,"Hope,\nmostly.",shop,"+$12,500","($1,000)",,$ -,,,check this\n'
        '1,Block found,,,,,btc,,,2.0\n2,Bills,,,,,,"−5,000",2000\n'
    ).encode("utf-16"),
    "a workbook": workbook(
        ["headline", "why", "topic", "btc", "alt", "mine", "cash", "bill", "Number of copies"],
        ["Café takes coins", "Hope, mostly.", "shop", 12500, -1000.0000000001],
        ["Block found", None, None, None, None, "BTC", None, None, 2],
        ["Bills", None, None, None, None, None, "-5,000", 2000],
    ),
    "TOML from Notepad": (
        '[[Card]]\r\nHeadline = "Café takes coins"\r\nwhy = "Hope, mostly."\r\ntopic = "shop"\r\n'
        'bitcoin = "$12,500"\r\nalt\xa0= -1_000\r\n[[Card]]\r\nheadline = "Block found"\r\nmine = "btc"\r\n'
        'copies = 2\r\n[[Card]]\r\nheadline = "Bills"\r\ncash = -5e3\r\nbill = 2000\r\n```'
    ).encode("utf-8-sig"),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_deck_may_be_written_many_ways(spelling):
    assert read_deck(SPELLINGS[spelling]) == Deck("My deck", CARDS)


@pytest.mark.parametrize(
    "file",
    [
        b"headline,btc,alt\nUp,12.5%,0\n",
        b"headline;btc (%);alt\nUp;12,5;\n",
        b"Unit:,Percent\nheadline,btc\nUp,12.500\n",
        b'unit = "percent"\n[[cards]]\nheadline = "Up"\nbtc = 12.5',
        b'[[cards]]\nheadline = "Up"\nbtc = "+12.5 %"',
        workbook(["headline", "btc"], ["Up", 0.125], percent=["B2"]),
    ],
    ids=range(6),
)
def test_percentages(file):
    assert read_deck(file) == Deck("My deck", (Card("Up", btc=12.5),), "percent")


def test_the_name_comes_from_the_caller_the_file_or_its_filename(tmp_path):
    path = tmp_path / "Year 9.csv"
    path.write_bytes(b"headline,btc\nUp,1000\n")
    with path.open(encoding="utf-8") as file:
        assert read_deck(path).name == read_deck(str(path)).name == read_deck(file).name == "Year 9"
    assert read_deck(SAMPLES / "deck-format-1.csv", "Mine").name == "Mine"


def test_every_mistake_is_listed_with_its_row_and_field():
    file = b"My title\n\nheadline,btc,mine,topic,bill\nA,lots\n,5\n\nB,1.5,ETH,hak,-1\n"
    with pytest.raises(ValueError) as error:
        read_deck(file)
    assert str(error.value).splitlines() == [
        "Row 4, btc: “lots” is not a number.",
        "Row 5, headline: every card needs one.",
        "Row 7, btc: write a whole number from -1,000,000 to 1,000,000, not “1.5”.",
        "Row 7, mine: “ETH” is not one of BTC, ALT or both.",
        "Row 7, topic: “hak” is not one of news, halving, hack, law, celebrity, rug, power, mining, bank, "
        "shop, crowd, code, life. Did you mean “hack”?",
        "Row 7, bill: write a whole number from 0 to 1,000,000, not “-1”.",
    ]


CARD = '[[cards]]\nheadline = "A"\n'
MISTAKES = [
    ("", "empty"),
    ("date,close\n2020-01-01,5", "No row has the headings"),
    ("btc,alt\n1,2", "do not include headline"),
    ("headline,btc\n", "no cards"),
    ("headline,copies\nA,0", "each has 0 copies"),
    ("headline,bitcoyn,alt\nA,1,1", "Row 1: “bitcoyn” is not a field. Did you mean “bitcoin”"),
    ("headline,btc,Bitcoin\nA,1,1", "Row 1: btc is given twice"),
    ("headline,btc\nUp, up,1000", "Row 2: “1000” has no heading"),
    ("headline,btc\nA,1\nTotal,1", "Row 3, headline: “Total” is not a card"),
    ("headline,btc\nA,#REF!", "Row 2, btc: “#REF!” is not a number"),
    ("headline,btc\nA,10%\nB,5000", "Row 3, btc: “5000” has no % sign"),
    ("headline,btc %\nA,$50", "Row 2, btc: .* has no % sign"),
    ("headline,btc %,alt $\nA,1,1", "Row 1: .* is in dollars, but the deck is not"),
    ("unit,dollars\nheadline,btc\nA,10%", "Row 3, btc: “10%” is a percentage"),
    ("unit,euros\nheadline,btc\nA,10", "Row 1, unit: write dollars or percent"),
    ("headline,btc\nA,-101%", "Row 2, btc: a price moves by −100%"),
    ("headline;btc\nA;1,250%", "Row 2, btc: .* could be 1250 or 1.25"),
    (f"headline,btc\n{'A' * 81},1", "Row 2, headline: 80 characters fit"),
    ("headline,copies\nA,400\nB,101", "Row 3, copies: .* limit of 500"),
    ("headline,copies\nA,1e99", "Row 2, copies: write a whole number"),
    ("headline,btc\n" + "A,x\n" * 50, "Row 11, .*\nThere are more mistakes"),
    ("headline,btc\n" + "A,1\n" * 5000, "too large for a deck"),
    ("headline,btc\n" + "\n" * 300_000, "too large for a deck"),
    ("x" * (MOST_BYTES + 1), "too large for a deck"),
    ("format,2\nheadline,btc,gold\nA,1,1", "Row 1, format: .* update cryptogames"),
    ("%PDF-1.4", "a PDF"),
    (f"{CARD}\n{CARD}btc = true", r"Card 2 \(line 4\), btc: “True” is not a number"),
    (f"{CARD}btc = nan", "btc: .* is not a number"),
    (f"{CARD}btc = 0x{'f' * 9000}", "btc: .* is not a number"),
    (f"{CARD}btc = [1, 2]", "“btc” takes one number"),
    (f"{CARD}csh = 1", r"Card 1 \(line 1\): “csh” is not a field. Did you mean “cash”"),
    (f"{CARD}btc = 10,000", "Line 3, “btc = 10,000”, cannot be read"),
    ("[[cards]]\nheadline = “A”", "Line 2, .*straight quotes"),
    (f'{CARD}headline = "B"', "Line 3, .* each field once"),
    ('[cards]\nheadline = "A"', "double square brackets"),
    (f'colour = "red"\n{CARD}', "At the top: “colour”"),
    (f"{CARD}why = {'[' * 5000}", "not TOML"),
    (f"{CARD}{'a.' * 5_000}a = 1", "Line 3 has over 50 full stops"),
]


@pytest.mark.parametrize(("file", "message"), MISTAKES, ids=[message for _, message in MISTAKES])
def test_a_mistake_is_named(file, message):
    with pytest.raises(ValueError, match=message):
        read_deck(file.encode())


@pytest.mark.parametrize(("source", "message"), [("no-such.csv", "Cannot open"), (7, "path, bytes or")])
def test_what_is_no_file_is_refused(source, message):
    with pytest.raises(ValueError, match=message):
        read_deck(source)


def test_a_small_file_that_unpacks_to_a_huge_workbook_is_refused():
    with pytest.raises(ValueError, match="unpacks to over 3 MB"):
        read_deck(workbook(*([f"{row}{'x' * 32_000}"] for row in range(100))))


def test_text_stays_text_in_a_spreadsheet():
    deck = Deck("=1+1", (Card("@SUM(A1)", "-5% today", btc=-5), Card("'=x", "'quoted'")))
    file = write_deck(deck, "csv")
    assert b"'=1+1" in file and b"'@SUM" in file and b",-5," in file
    assert read_deck(file) == deck


def test_a_history_deck_is_not_written():
    with pytest.raises(ValueError, match="history deck"):
        write_deck(Deck("H", (Card("A"),), "percent", history=History("a", "b", ("2020-01-01",) * 2)))


def test_the_new_game_form_takes_a_deck_of_mine():
    upload = Upload("Year 9.xlsx", SPELLINGS["a workbook"])
    setting = SPEC.read_form({"deck": "file"}, {"deck_file": upload}, 2)
    assert cg.new_game("moon", 2, **setting.options).deck == Deck("Year 9", CARDS)
    with pytest.raises(ValueError, match="Choose a deck file"):
        SPEC.read_form({"deck": "file"}, {}, 2)


def plays_or_is_refused(file):
    """The only outcomes: a short ValueError of our own, or a deck whose games finish and replay."""
    try:
        deck = read_deck(file)
    except ValueError as error:
        assert not isinstance(error, UnicodeError) and 0 < len(str(error)) < 3000
    else:
        game = finish(cg.new_game("moon", 2, 1, deck=deck, rounds=2), ["miner", "holder"])
        assert cg.replay(game.record()).view() == game.view()


SCRAPS = st.sampled_from([*'",;\t\n%$-.()[]=#\\\0', "1e999", "9" * 30, "nan", "[[cards]]", "unit", "\\u0000"])
FILES = [*(write_deck(Deck("D", CARDS), kind) for kind in ("toml", "csv")), *SPELLINGS.values()]
EDITS = st.tuples(st.floats(0, 1), st.integers(0, 12), SCRAPS.map(str.encode) | st.binary(max_size=4))


@SEEDED
@given(st.sampled_from(FILES), st.lists(EDITS, min_size=1, max_size=3))
def test_damaged_files(file, edits):
    for where, cut, scrap in edits:
        at = int(where * len(file))
        file = file[:at] + scrap + file[at + cut :]
    plays_or_is_refused(file)


CELLS = SCRAPS | st.text(max_size=5) | st.integers().map(str) | st.floats().map("{}%".format) | st.just("")


@SEEDED
@given(st.sampled_from(["why", "topic", "btc", "alt %", "mine", "cash", "bill", "copies"]), CELLS, CELLS)
def test_any_cells(field, headline, cell):
    plays_or_is_refused(f"headline,{field}\nA{headline},{cell}".encode())
    plays_or_is_refused(f'{CARD}"{field}" = {cell}'.encode())


@SEEDED
@given(st.binary(max_size=200))
def test_any_bytes(file):
    plays_or_is_refused(file)


def test_the_manuals_examples_are_one_deck_and_its_code_runs(tmp_path, monkeypatch):
    manual = (Path(__file__).parents[3] / "docs" / "games" / "decks.md").read_text(encoding="utf-8")
    blocks = dict(re.findall(r"(?s)```(\w+)\n(.*?)```", manual))
    assert read_deck(blocks["csv"].encode()) == read_deck(blocks["toml"].encode())
    monkeypatch.chdir(tmp_path)
    Path("year-9.csv").write_text(blocks["csv"], encoding="utf-8")
    names = {}
    exec(blocks["python"], names)
    assert len(names["deck"].cards) == 8
