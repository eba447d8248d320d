"""The assertions of unittest, pytest and their kin."""

from __future__ import annotations

from mypy.nodes import CallExpr, NameExpr

from casewise.flow.conditions import CallTest
from casewise.model.library import Expectation
from casewise.syntax.shapes import callee_name, positional

_COMPARING = {
    **dict.fromkeys(("assertEqual", "assertEquals", "assert_equal"), "=="),
    **dict.fromkeys(("assertNotEqual", "assert_not_equal"), "!="),
    "assertIs": "is",
    "assertIsNot": "is not",
    "assertIn": "in",
    "assertNotIn": "not in",
}
_OF_ONE = {"assertIsNone": "is", "assertIsNotNone": "is not", "assertTrue": "truthy", "assertFalse": "falsy"}
_NONE = NameExpr("None")
# The rest of unittest's, then those of absl, TensorFlow, numpy, hamcrest and Ward.
_OTHERS = """
    assertIsInstance assertNotIsInstance assertAlmostEqual assertNotAlmostEqual assertGreater
    assertGreaterEqual assertLess assertLessEqual assertRegex assertNotRegex assertCountEqual
    assertMultiLineEqual assertSequenceEqual assertListEqual assertTupleEqual assertSetEqual assertDictEqual
    assertStartsWith assertEndsWith assertItemsEqual assertEmpty assertNotEmpty assertLen assertSameElements
    assertContainsSubset assertSequenceAlmostEqual assertBetween assertProtoEquals assertProtoEqual
    assertAllEqual assertAllClose assertNear assert_allclose assert_array_equal assert_almost_equal
    assert_array_almost_equal assert_that expect
"""
ASSERTIONS = frozenset({*_COMPARING, *_OF_ONE, *_OTHERS.split()})
_RAISING = (
    "raises",
    "assertRaises",
    "assertRaisesRegex",
    "assertRaisesRegexp",
    "assertRaisesWithLiteralMatch",
)


def test(call: CallExpr) -> CallTest | None:
    name = callee_name(call)
    if name not in ASSERTIONS:
        return None
    given = positional(call)
    if name in _COMPARING and len(given) > 1:
        return CallTest(_COMPARING[name], given[0], given[1])
    if name in _OF_ONE and given:
        return CallTest(_OF_ONE[name], given[0], _NONE if name.endswith("None") else None)
    return None


def expectation(call: CallExpr) -> Expectation | None:
    name = callee_name(call)
    if name in _RAISING:
        return Expectation(call.args[:1], is_test=True)
    if name == "xfail":
        return Expectation([], is_test=True)
    return Expectation(call.args, is_test=False) if name == "suppress" else None
