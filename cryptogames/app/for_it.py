"""The page for a school's IT. Its figures are the ones that the server goes by."""

from importlib.metadata import version
from urllib.parse import urlsplit

from tornado import web

from cryptogames.app.front import AppHandler, Front
from cryptogames.classroom.school.quotas import DEVICE_DAYS
from cryptogames.classroom.web import visitor
from cryptogames.classroom.web.pages import entering
from cryptogames.classroom.web.proxy import USUAL_PORTS, Reach
from cryptogames.classroom.web.routes import Route


class ForITPage(AppHandler):
    @web.authenticated
    def get(self) -> None:
        from cryptogames.market.download import URL

        reach = Reach(self.settings.get("cryptogames_public_url"))
        scheme = "https" if reach.is_secure(self.request) else "http"
        address = urlsplit(reach.public_url or f"{scheme}://{self.request.host}")
        self.show(
            "for-it",
            shared=self.settings.get("cryptogames_shared", False),
            version=version("cryptogames"),
            scheme=scheme.upper(),
            host=address.hostname,
            port=address.port or USUAL_PORTS[scheme],
            price_host=urlsplit(URL).hostname,
            device_days=DEVICE_DAYS,
            key_days=entering.COOKIE_DAYS,
            language_days=visitor.COOKIE_DAYS,
        )


def for_it_route(site: Front) -> Route:
    return f"{site.base_url}cryptogames/for-it", ForITPage, {"site": site}
