"""Jinja, compiled for the one way in which we use it, so that a drawing does little but join strings.

A template may therefore not call a function that asks for Jinja's context, nor unpack arguments. A missing attribute
is an error at once, so `x is has("name")` stands in for `x.name is defined`.
"""

import html
from collections.abc import MutableMapping
from keyword import iskeyword
from typing import Any

from jinja2 import BaseLoader, Environment, StrictUndefined, nodes
from jinja2.compiler import CodeGenerator, Frame, MacroRef
from jinja2.visitor import NodeTransformer

from zorome.core.text import Lang, Text


class _Constants(NodeTransformer):
    """Lays bare the fixed words, which Jinja then escapes once, as it compiles."""

    def __init__(self, lang: Lang) -> None:
        self._lang = lang

    def visit_Call(self, node: nodes.Call) -> nodes.Node:
        match node:
            case nodes.Call(node=nodes.Name(name="t"), args=[nodes.Const() as en, nodes.Const() as ja], kwargs=[]):
                return ja if self._lang == "ja" else en
        return self.generic_visit(node)

    def visit_Output(self, node: nodes.Output) -> list[nodes.Node]:
        steps: list[nodes.Node] = []
        for part in map(self.visit, node.nodes):
            if isinstance(part, nodes.CondExpr):
                either, other = (
                    self.visit_Output(nodes.Output([branch], lineno=part.lineno)) if branch else []
                    for branch in (part.expr1, part.expr2)
                )
                steps.append(nodes.If(part.test, either, [], other, lineno=part.lineno))
            elif steps and isinstance(steps[-1], nodes.Output):
                steps[-1].nodes.append(part)
            else:
                steps.append(nodes.Output([part], lineno=part.lineno))
        return steps


def _parameter(name: str) -> str:
    return f"{name}_" if iskeyword(name) else name


class _Code(CodeGenerator):
    """Writes plain Python calls, attributes and functions, where Jinja would go through its own helpers."""

    environment: "Templates"

    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        _Constants(self.environment.lang).visit(node).set_environment(self.environment)
        super().visit_Template(node, frame)

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        if node.dyn_args or node.dyn_kwargs:
            self.fail("Arguments cannot be unpacked.", node.lineno)
        self.visit(node.node, frame)
        self.write("(")
        for name, value in [("", arg) for arg in node.args] + [(one.key, one.value) for one in node.kwargs]:
            self.write(name and f"{_parameter(name)}=")
            self.visit(value, frame)
            self.write(", ")
        self.write("caller=caller)" if forward_caller else ")")

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        self.write(f"(environment.getattr(owner, {node.attr!r}) if type(owner := ")
        self.visit(node.node, frame)
        self.write(f") is dict else owner.{node.attr})")

    def macro_def(self, macro_ref: MacroRef, frame: Frame) -> None:
        names = [_parameter(arg.name) for arg in macro_ref.node.args]
        parameters = [f"{name}=missing" for name in names]
        if macro_ref.accesses_caller:
            names.append("caller")
            parameters.append("caller=None")
        # Markup's own constructor would first ask the string whether it is markup already.
        drawn = f"str.__new__(Markup, macro({', '.join(names)}))"
        self.write(f"(lambda macro: lambda {', '.join(parameters)}: {drawn})(macro)")

    def _output_child_pre(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write("(shown if type(shown := ")

    def _output_child_post(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write(") is Markup else environment.escaped(shown))")


class Templates(Environment):
    """Everything that is printed is escaped, and a Text or `t(en, ja)` is printed in `lang`."""

    code_generator_class = _Code

    def __init__(self, loader: BaseLoader, lang: Lang) -> None:
        self.lang = lang
        super().__init__(
            loader=loader,
            autoescape=True,
            auto_reload=False,
            cache_size=-1,  # there are few templates, and a cache that never forgets is quicker
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self.globals.update(lang=lang, t=self._words)
        self.filters.update(local=self.local)
        self.tests.update(has=hasattr)

    def local(self, value: Any) -> Any:
        return value(self.lang) if type(value) is Text else value

    def escaped(self, value: object) -> str:
        return html.escape(getattr(value, self.lang) if type(value) is Text else str(value))

    def _words(self, en: str, ja: str, **values: Any) -> str:
        words = ja if self.lang == "ja" else en
        return words.format_map({key: self.local(value) for key, value in values.items()}) if values else words

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja would chain the two, and then copy that slow chain for every drawing."""
        return {**self.globals, **d} if d else self.globals
