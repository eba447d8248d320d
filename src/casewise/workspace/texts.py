"""The Python source of modules and notebooks, saved or not."""

from __future__ import annotations

from casewise.model.findings import Finding
from casewise.schema.descriptors import decode_module, read_source
from casewise.workspace.notebooks import Notebook, read_notebook


class Texts:
    def __init__(self) -> None:
        self.unsaved: dict[str, str] = {}
        self._notebooks: dict[str, Notebook] = {}

    def read(self, path: str) -> str:
        text = self.unsaved[path] if path in self.unsaved else decode_module(read_source(path), path)
        if not path.endswith(".ipynb"):
            return text
        self._notebooks.pop(path, None)
        self._notebooks[path] = read_notebook(path, text)
        return self._notebooks[path].source

    def in_its_cell(self, finding: Finding) -> Finding:
        notebook = self._notebooks.get(finding.path)
        if notebook is None:
            return finding
        cell, line = notebook.place(finding.span.line)
        span = finding.span._replace(line=line, end_line=line + finding.span.end_line - finding.span.line)
        return finding._replace(span=span, cell=cell, related=(), fixes=())
