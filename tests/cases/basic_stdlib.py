"""One mistake in each function. The marks are model-labelled."""

from plain_enums import Color, Shape


def std_getitem_typo() -> Color:
    return Color["GREN"]  # E(check): invalid-lookup


def std_call_bad_value() -> Color:
    return Color(99)  # E: invalid-lookup


def std_call_with_name() -> Shape:
    return Shape("ROUND")  # E: invalid-lookup


def std_name_eq_typo(c: Color) -> bool:
    return c.name == "GREN"  # E: impossible-case


def std_name_eq_alias(c: Color) -> bool:
    return c.name == "CRIMSON"  # E: impossible-case


def std_value_eq_impossible(c: Color) -> bool:
    return c.value == 99  # E: impossible-case


def std_member_eq_string(c: Color) -> bool:
    return c == "GREEN"  # E: impossible-case


def std_strenum_eq_typo(s: Shape) -> bool:
    return s == "rnoud"  # E: impossible-case


def std_members_typo() -> Color:
    return Color.__members__["GREN"]  # E: invalid-lookup


def std_match_missing_member(c: Shape) -> str:
    out = "unhandled"
    match c:  # E: missing-case
        case Shape.ROUND:
            out = "seen"
    return out
