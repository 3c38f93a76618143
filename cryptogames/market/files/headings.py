"""What column headings mean, in the languages of the sites that export prices."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from cryptogames.market.files.dates import fold


def _vocabulary(text: str) -> frozenset[str]:
    return frozenset(fold(text).split())


DATE = _vocabulary(
    "date datetime day time timestamp opentime unix epoch snapped period month year week datum data fecha "
    "dato tarih tanggal ngày dátum päivämäärä zeit tag jour día dag дата время ημερομηνία "
    "日付 日付け 年月日 日期 时间 날짜 일자 تاريخ التاريخ תאריך"
)
CLOCK = _vocabulary("time hour zeit uhrzeit heure hora ora czas tijd время")
CLOSE = _vocabulary(
    "close closing closeprice last settle schluss schlusskurs zuletzt letzter dernier clôture fermeture "
    "último última cierre cerrar fechamento fecho fechar chiusura slot slotkoers laatste zamknięcie ostatnio "
    "senaste stängning stängningskurs sidste siste viimeisin şimdi kapanış son terakhir penutupan záró "
    "закрытие закрытия закриття τελευταία κλείσιμο 終値 收盘 收盘价 收盤 收盤價 收市 종가 إغلاق اخر "
    "kapanýþ þimdi"  # Turkish, from a file that was not saved as Unicode
)
PRICE = _vocabulary(
    "price prices priceusd rate value nav preis kurs prix cours precio preço cotação prezzo prijs koers cena "
    "pris hinta fiyat harga giá preț valor valeur valore wert цена курс ціна τιμή 価格 价格 價格 가격 السعر"
)
ENGLISH = _vocabulary("close closing closeprice last settle price prices priceusd rate value nav")
VAGUE = _vocabulary("last son slot rate value nav settle")
"""Words that mean a price only when they stand alone: "Last" is one, "DiffLast" is not."""
ADJUSTED = _vocabulary("adj adjusted adjclose ajustado ajusté bereinigt aggiustato")
NOT_A_CLOSE = _vocabulary(
    "open opening high low bid ask prev previous volume vol cap marketcap change chg return returns percent "
    "pct % supply trades count hash fee ignore id rank sno dividends splits amount quantity qty total "
    "eröffnung eröffnungskurs hoch tief volumen umsatz vortag ouverture haut bas variation var apertura "
    "abertura máximo máxima mínimo mínima massimo minimo otwarcie najwyższy najniższy wolumen "
    "откр открытие открытия макс мин объём 始値 高値 安値 出来高 开盘 成交量 시가 고가 저가 거래량"
)
INFLATION = _vocabulary(
    "inflation infl deflated inflationsbereinigt inflación inflação inflazione inflatie deflactado "
    "deflacionado déflaté constant constants constantes costanti"
)
REAL = _vocabulary("real reales reais realer reale réel")
OTHER_REAL = _vocabulary("estate time tiempo tempo temps em")
"""Beside these, "real" is not about inflation: "Real estate", "Preço em real"."""
SYMBOL = _vocabulary(
    "symbol ticker asset coin pair name currency slug holding security instrument stock share fund product "
    "market company token crypto cryptocurrency base code isin wkn wertpapier produkt titre activo titolo "
    "símbolo moneda criptomoneda par nombre emisora instrumento acción fondo empresa ativo papel nome"
)
TOTALS = _vocabulary(
    "total totals subtotal sum average mean summe gesamt moyenne totale totaal suma promedio итого 合計"
)
DATE_PARTS = tuple(
    map(_vocabulary, ("year jahr année año ano anno", "month monat mois mes mese", "day tag jour día giorno"))
)
EXPLANATION = re.compile(r"(?<=\w) ?[A-Z][a-z]+(?: [a-z]\S*){4,}.*")
"""A tooltip that was copied with its heading from a web page: "Close Close price adjusted for splits."."""
GARBLED = re.compile(r"(?!.*[A-Za-z]{4})(.*[\x80-\xffŒ-ˆ˜–-™\ufffd]){2}")
"""A heading in another script, from a file that was not saved as Unicode."""
OF_ONE_YEAR = re.compile(
    r"(?i)((?<!\d)(19|20)\d\d|today'?’?s)[ _]?(dollars|euros|pounds|money|usd|eur|gbp)"
    r"|(dollars|d[oó]lares|euros|pesos) (de|of|von) (19|20)\d\d|cpi[- _]?adj|adj\w*\.? (for|by) cpi"
)
CURRENCIES = {"usd": "$", "usdt": "$", "$": "$", "eur": "€", "€": "€", "gbp": "£", "£": "£"}


class Kind(IntEnum):
    CLOSE = 0
    ADJUSTED = 1
    PRICE = 2


class Rank(NamedTuple):
    """How surely a heading names the closing price. The lowest is the surest."""

    kind: Kind
    says_more: bool  # "Close ETH"
    lacks_dollars: bool  # "Price", beside "Price (USD)"
    only_last: bool  # "Last", beside "Close"


@lru_cache(maxsize=2048)
def words(heading: str) -> frozenset[str]:
    """The words of a heading: "PriceUSD", "price_usd" and "Price (USD)" all give price and usd."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:100])
    return frozenset(re.findall(r"[^\W\d_]+|[%$€£]", fold(spaced)))


def is_known(heading: str) -> bool:
    return any(words(heading) & vocabulary for vocabulary in (DATE, CLOSE, PRICE, NOT_A_CLOSE))


def rules_out(heading: str) -> bool:
    """Whether a heading says that its column is something other than a closing price."""
    said = words(heading)
    return bool(said & NOT_A_CLOSE or said & CLOCK or said & {"timestamp", "unix", "date"})


def is_foreign(heading: str) -> bool:
    """Whether a heading names a price in another language than English."""
    return bool((words(heading) & (CLOSE | PRICE)) - ENGLISH)


def is_deflated(heading: str) -> bool:
    """Whether a heading says that inflation was taken out: "Real price", "Close in 2020 dollars"."""
    said = words(heading)
    return bool(said & INFLATION or (said & REAL and not said & OTHER_REAL) or OF_ONE_YEAR.search(heading))


def rank(heading: str) -> Rank | None:
    """None if the heading names no price at all."""
    if rules_out(heading):
        heading = EXPLANATION.sub("", heading)
    said = words(heading)
    if is_deflated(heading):
        said -= ADJUSTED  # but not for splits
    says_more = bool(said - CLOSE - PRICE - ADJUSTED - CURRENCIES.keys())
    if says_more:
        said -= VAGUE
    if rules_out(heading) or not said & (CLOSE | PRICE | ADJUSTED):
        return None
    if said & ADJUSTED:
        kind = Kind.ADJUSTED
    elif said & CLOSE:
        kind = Kind.CLOSE
    else:
        kind = Kind.PRICE
    lacks_dollars = not says_more and not said & {"usd", "$"}
    return Rank(kind, says_more, lacks_dollars, only_last=said & CLOSE == {"last"})


def subject(heading: str) -> frozenset[str]:
    """What a heading says beyond naming a price."""
    return words(EXPLANATION.sub("", heading)) - CLOSE - PRICE - ADJUSTED - {"split"}


def currency(heading: str) -> str:
    """The currency that a heading or a symbol such as BTC-USD ends on, if it names one."""
    found = re.search(r"(?P<sign>usdt?|eur|gbp|[$€£])\W*$", heading[-20:].lower())
    return CURRENCIES[found["sign"]] if found else ""
