"""Runs code cells as a kernel does, and keeps what each shows, in order."""

import io
import os
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any, NamedTuple

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

WIDGET = "application/vnd.jupyter.widget-view+json"


class Output(NamedTuple):
    data: dict[str, Any]  # by media type
    metadata: dict[str, Any]
    is_result: bool = False  # the value of the cell's last line
    display_id: str | None = None


class Printed(NamedTuple):
    text: io.StringIO


class _Publisher(DisplayPublisher):
    shell: Any

    def publish(self, data: Any, metadata: Any = None, *_: Any, transient: Any = None, **more: Any) -> None:
        output, shown = (
            Output(data, metadata or {}, False, (transient or {}).get("display_id")),
            self.shell.shown,
        )
        if not more.get("update"):
            self.shell.output(output)
            return
        for place, earlier in enumerate(shown):
            if isinstance(earlier, Output) and earlier.display_id == output.display_id:
                shown[place] = output

    def clear_output(self, wait: bool = False) -> None:
        self.shell.shown[:] = [kept for kept in self.shell.shown if not isinstance(kept, Output | Printed)]


class _ResultHook(DisplayHook):
    shell: Any

    def write_output_prompt(self) -> None:
        """A class is not shown "Out[1]:"."""

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        self.shell.output(Output(format_dict, md_dict or {}, is_result=True))


class _Stdout(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, shown: list[Any]) -> None:
        self._shown = shown

    def write(self, text: str) -> int:
        if not (self._shown and isinstance(self._shown[-1], Printed)):
            self._shown.append(Printed(io.StringIO()))
        self._shown[-1].text.write(text)
        return len(text)


class Shell(InteractiveShell):
    shown: list[Any]  # by the cell that is running: outputs, prints, and what was given to `add`
    _added = False  # by the statement that is running

    @classmethod
    def start(cls) -> "Shell":
        os.environ["MPLBACKEND"] = "module://matplotlib_inline.backend_inline"
        config = Config()
        config.HistoryManager.enabled = False
        config.InlineBackend.figure_formats = {"retina"}  # sharp on a projector
        shell = cls.instance(config=config, display_pub_class=_Publisher, displayhook_class=_ResultHook)
        shell.shown = []
        return shell

    def add(self, step: object) -> None:
        """It stands for the card or the value that the same statement goes on to show."""
        self.shown.append(step)
        self._added = True

    def output(self, output: Output) -> None:
        if not (self._added and (output.is_result or WIDGET in output.data)):
            self.shown.append(output)

    async def run_code(self, *arguments: Any, **named: Any) -> Any:
        """IPython calls this for each statement of a cell."""
        self._added = False
        return await super().run_code(*arguments, **named)  # type: ignore[no-untyped-call]

    def on_display(self, kind: type, show: Callable[[Any], object]) -> None:
        """Things of this kind go to `show`, in place of being output."""
        formatter: Any = self.display_formatter
        formatter.ipython_display_formatter.for_type(kind, show)

    def enable_gui(self, gui: str | None = None) -> None:
        """`%matplotlib inline` asks for one."""

    def system_piped(self, cmd: str) -> None:
        """A class is spared the chatter of `!pip install`."""
        with redirect_stdout(io.StringIO()):
            super().system_piped(cmd)  # type: ignore[no-untyped-call]

    system = system_piped

    def run(self, code: str) -> list[Any]:
        """A cell that fails raises a ValueError with its cause. Warnings are not kept."""
        self.shown.clear()
        with redirect_stdout(_Stdout(self.shown)), redirect_stderr(_Stdout([])):
            ran = self.run_cell(code, store_history=True)  # type: ignore[no-untyped-call]
        if error := ran.error_before_exec or ran.error_in_exec:
            kind = "" if type(error) is ValueError else f"{type(error).__name__}: "
            raise ValueError(f"{kind}{error!s:.500}")
        return list(self.shown)
