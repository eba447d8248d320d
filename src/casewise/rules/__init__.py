"""One module per error code, named after it.

A rule's docstring is its page. It has `SITES`, the kinds of site to call it on, and `check(site, analysis)`,
which yields the node and the message of each finding.
"""

# Each code, and whether it is on by default.
CODES = {
    "invalid-lookup": True,
    "presence-test": True,
    "impossible-case": True,
    "redundant-case": True,
    "wrong-arm": True,
    "arm-overwrite": True,
    "missing-case": False,
}


def module_name(code: str) -> str:
    return f"{__name__}.{code.replace('-', '_')}"
