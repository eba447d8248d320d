"""One module per error code, named after it.

A rule's docstring is its page. It has `ON`, the operations to call it on, and `check(operation, analysis)`,
which yields a report for each finding.
"""

# Each code, and whether it is on by default.
CODES = {
    "invalid-lookup": True,
    "presence-test": True,
    "impossible-case": True,
    "redundant-case": True,
    "wrong-arm": True,
    "arm-overwrite": True,
    "lost-write": True,
    "missing-required": True,
    "swapped-fields": True,
    "enum-definition": True,
    "unknown-field": True,
    "illegal-write": True,
    "wrong-value": True,
    "wrong-api": True,
    "missing-case": False,
    "missing-schema": True,
    "stale-schema": True,
}
# This one is about comments and not operations, and mypy has a code of its own by that name.
UNUSED_IGNORE = "unused-ignore"
CHECK_CODES = CODES | {UNUSED_IGNORE: False}  # those that `casewise check` takes
DRIFT = "enum-drift"  # of `casewise compare`
ALL_CODES = (*CHECK_CODES, DRIFT, "syntax")  # each has a page
# With a finding of one of these, some code has not been checked, or not against the truth.
INCOMPLETE = frozenset({"missing-schema", "stale-schema", "syntax"})


def module_name(code: str) -> str:
    return f"{__name__}.{code.replace('-', '_')}"
