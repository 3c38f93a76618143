"""Python's reader of HTML, made to put up with what a browser does."""

from html.parser import HTMLParser


class TagReader(HTMLParser):
    def parse_marked_section(self, i: int, report: object = True) -> int:
        """A browser takes Word's `<![if …]>` and the like for a comment. Python raises on most of them."""
        return self.parse_bogus_comment(i)
