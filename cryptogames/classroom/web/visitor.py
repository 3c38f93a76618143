"""Which language a page is asked for in."""

from tornado.web import RequestHandler

from cryptogames.base import language

COOKIE, COOKIE_DAYS = "cryptogames-lang", 365


def language_of(handler: RequestHandler, usual: str = "") -> str:
    """That of `?lang=`, which is remembered; or else the `usual` one, or else the browser's."""
    if chosen := language.find(handler.get_argument("lang", None)):
        handler.set_cookie(COOKIE, chosen, expires_days=COOKIE_DAYS, samesite="Lax")
    wishes = chosen, handler.get_cookie(COOKIE), usual, handler.request.headers.get("Accept-Language")
    return language.find(*wishes) or language.ENGLISH
