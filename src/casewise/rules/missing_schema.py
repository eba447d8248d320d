"""A schema that the code imports cannot be found or read, so the code that uses it has not been checked.

`casewise check` takes a schema from a generated `_pb2.py`, or straight from its `.proto`. Put either in the
project, install the package that holds it, or name its folder with `--proto-path`. The exit status is 2. The
same holds for names imported from a file of the project that is not checked itself and cannot be read, and
for a generated client of Google Cloud or Google Ads that is not installed.

```python
from billing_pb2 import Invoice  # error: Cannot find the schema of billing_pb2
```

Use instead, to accept that this code goes unchecked:

```python
from billing_pb2 import Invoice  # casewise: ignore[missing-schema]
```

It is also reported where code looks into a field whose type is declared in a file that cannot be found, and
where it uses a message or an enum whose class statement computes its fields or members. It is
silent where another import in the file finds a module of the same name, as after `except ImportError`.
"""

from __future__ import annotations

from collections.abc import Iterator

from mypy.nodes import MemberExpr

from casewise.analysis.engine import Analysis
from casewise.model.findings import Report
from casewise.model.operations import FieldAccess, ImportSchema, ReadField, WriteField

ON = (ImportSchema, ReadField, WriteField)


def check(operation: ImportSchema | FieldAccess, analysis: Analysis) -> Iterator[Report]:
    if isinstance(operation, ImportSchema):
        if operation.why_unread:
            yield Report(operation.site, operation.why_unread, about=operation.module)
        return
    field, is_looked_into = operation.field, isinstance(analysis.index.parent(operation.site), MemberExpr)
    if (
        field
        and is_looked_into
        and field.is_message
        and not field.repeated
        and field.proto.type_name
        and not field.type
    ):
        name, importer = field.proto.type_name.lstrip("."), field.message.file.proto.name
        text = f"Cannot find the schema of {name}, which {importer} imports"
        yield Report(operation.site, f"{text}; install the package that holds it")
