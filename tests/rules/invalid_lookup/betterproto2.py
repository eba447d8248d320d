from second.store import Color


def members() -> None:
    print(Color.COLOR_RED)  # E(check): invalid-lookup
    Color(99)
