"""The questions about the whole project, and the census: what they need to know of each file."""

from casewise.project.guessing.guesser import known_schemas, schemas_probed_in
from casewise.project.guessing.lexicon import (
    defined_names,
    messages_declared_in,
    methods_named,
    names_defined_in,
    own_lexicon,
)
from casewise.project.modules import imported_modules

CENSUS = tuple(
    one.__name__ for one in (schemas_probed_in, messages_declared_in, names_defined_in, imported_modules)
)
WHOLE_PROJECT = frozenset(one.__name__ for one in (known_schemas, own_lexicon, defined_names, methods_named))
