"""Jinja, compiled for the one way in which we use it. Calling a macro and printing a value are most of a drawing."""

import html
import operator
from collections.abc import Callable, MutableMapping
from typing import Any

from jinja2 import BaseLoader, Environment, StrictUndefined, nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup

from zorome.core.text import Lang, Text


class _Code(CodeGenerator):
    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        """Jinja would ask each function, each time, whether it wants the context. None of ours does."""
        self.write("environment.invoke(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")

    def _output_child_pre(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write("environment.printed(")

    def _output_child_post(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write(")")


class Templates(Environment):
    """Everything that is printed is escaped, and a Text is printed in `lang`."""

    code_generator_class = _Code

    def __init__(self, loader: BaseLoader, lang: Lang) -> None:
        self.lang = lang
        self.invoke: Callable[..., object] = operator.call
        super().__init__(
            loader=loader,
            autoescape=True,
            auto_reload=False,
            cache_size=-1,  # there are few templates, and a cache that never forgets is quicker
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )

    def local(self, value: Any) -> Any:
        return value(self.lang) if type(value) is Text else value

    def printed(self, value: object) -> str:
        return value if type(value) is Markup else html.escape(str(self.local(value)))

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja would chain the two, and then copy that slow chain for every drawing."""
        return {**self.globals, **d} if d else self.globals
