from beta.store import Color


def members() -> None:
    print(Color.COLOR_RED)  # E: invalid-lookup
    Color(99)  # E: invalid-lookup
    Color.try_value(99)
