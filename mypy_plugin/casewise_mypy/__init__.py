"""The mypy plugin: `plugins = ["casewise_mypy"]`.

A run in which nothing has changed imports little more than this module. The hooks are imported when mypy
reads its first class, and the analysis when the first name that matters is used.
"""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from mypy.plugin import Plugin

from casewise_mypy import codes as codes  # mypy must know them before it reads its settings
from casewise_mypy.generated import GeneratedModules, installed_version

if TYPE_CHECKING:
    from mypy.nodes import MypyFile
    from mypy.options import Options
    from mypy.plugin import ReportConfigContext

    from casewise_mypy.hook import Hook
    from casewise_mypy.offers import ClassHook, Offers

__version__ = installed_version()  # mypy drops its cache when this changes


class CasewisePlugin(Plugin):
    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self._generated = GeneratedModules(options)

    @cached_property
    def _offers(self) -> Offers:
        from casewise_mypy.offers import Offers

        return Offers(self, self._generated)

    def get_method_hook(self, fullname: str) -> Hook | None:
        return self._offers.methods[fullname]

    def get_function_hook(self, fullname: str) -> Hook | None:
        return self._offers.functions[fullname]

    def get_attribute_hook(self, fullname: str) -> Hook | None:
        return self._offers.attributes[fullname]

    def get_class_attribute_hook(self, fullname: str) -> Hook | None:
        return self._offers.class_attributes[fullname]

    def get_customize_class_mro_hook(self, fullname: str) -> ClassHook:
        return self._offers.read_class

    def get_base_class_hook(self, fullname: str) -> ClassHook | None:
        return self._offers.for_base(fullname)

    def report_config_data(self, ctx: ReportConfigContext) -> str | None:
        return self._generated.fingerprint(ctx.id, ctx.path)

    def get_additional_deps(self, file: MypyFile) -> list[tuple[int, str, int]]:
        # mypy has parsed a file. In dmypy that is the only sign of an edit.
        self.__dict__.pop("_offers", None)
        self._generated.forget()
        return []


def plugin(version: str) -> type[Plugin]:
    return CasewisePlugin
