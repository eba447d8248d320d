"""The five enums, as their Javadoc pages specify them."""

import copy
import enum
import operator
import pickle
import subprocess
import sys
from importlib import import_module
from typing import get_args

import pytest

from casewise.enums.onnx import ValueCase
from casewise.enums.pytorch import WorkResult
from casewise.enums.systemds import PResultMerge, PSRuntimeBalancing
from casewise.enums.tensorflow import WhatCase

DECLARED = {
    WorkResult: "SUCCESS=0 TIMEOUT=1 COMM_ERROR=2 UNKNOWN=100",
    PResultMerge: "LOCAL_MEM LOCAL_FILE LOCAL_AUTOMATIC REMOTE_SPARK UNSPECIFIED",
    PSRuntimeBalancing: "NONE BASELINE CYCLE_MIN CYCLE_AVG CYCLE_MAX SCALE_BATCH",
    WhatCase: "DEBUG_METADATA=3 SOURCE_FILE=4 STACK_FRAME_WITH_ID=6 GRAPH_OP_CREATION=7 DEBUGGED_GRAPH=8"
    " EXECUTION=9 GRAPH_EXECUTION_TRACE=10 GRAPH_ID=11 DEBUGGED_DEVICE=12 WHAT_NOT_SET=0",
    ValueCase: "DIM_VALUE=1 DIM_PARAM=2 VALUE_NOT_SET=0",
}
each_enum = pytest.mark.parametrize("cls", DECLARED)
each_case_enum = pytest.mark.parametrize("cls", [WhatCase, ValueCase])


@each_enum
def test_names_values_and_order(cls):
    assert issubclass(cls, enum.Enum)
    assert " ".join(m.name if m.value == m.name else f"{m.name}={m.value}" for m in cls) == DECLARED[cls]
    assert get_args(getattr(import_module(cls.__module__), f"{cls.__name__}Name")) == tuple(cls.__members__)


@each_enum
def test_javas_methods(cls):
    for ordinal, member in enumerate(cls.values()):
        assert member
        assert member.ordinal() == member.compareTo(cls.values()[0]) == ordinal
        assert cls.valueOf(member.name) is cls[member.name] is cls(member.value) is member
        assert str(member) == f"{member}" == member.toString() == member.name
        assert member.getDeclaringClass() is cls
        assert member.equals(member)
        assert not member.equals(member.name)
        assert -(2**31) <= member.hashCode() < 2**31
    cls.values().clear()
    assert cls.values() == list(cls)


@each_enum
def test_members_pickle_copy_hash_and_sort(cls):
    assert sorted(set(cls)) == list(cls)
    first, second, *_ = cls
    assert first < second <= second
    assert second > first >= first
    for member in cls:
        assert copy.copy(member) is copy.deepcopy(member) is member
        for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
            assert pickle.loads(pickle.dumps(member, protocol)) is member


def test_a_stored_pickle_opens():
    stored = b"c__builtin__\ngetattr\np0\n(ccasewise.enums.pytorch\nWorkResult\np1\nVTIMEOUT\np2\ntp3\nRp4\n."
    assert pickle.loads(stored) is WorkResult.TIMEOUT
    assert pickle.dumps(WorkResult.TIMEOUT, 0) == stored


def test_different_enums_are_neither_equal_nor_ordered():
    for other in WorkResult.TIMEOUT, 1, "DIM_VALUE", None:
        assert other != ValueCase.DIM_VALUE
        for comparison in operator.lt, operator.le, operator.gt, operator.ge, ValueCase.compareTo:
            with pytest.raises(TypeError):
                comparison(ValueCase.DIM_VALUE, other)


@pytest.mark.parametrize("name", ["TIMEOT", "timeout", " TIMEOUT"])
def test_value_of_is_exact_and_suggests_a_name(name):
    with pytest.raises(ValueError) as raised:
        WorkResult.valueOf(name)
    jvm_message = f"No enum constant org.bytedeco.pytorch.global.torch.WorkResult.{name}"
    assert str(raised.value) == f'{jvm_message}; did you mean "TIMEOUT"?'


@each_enum
def test_value_of_refuses_what_is_no_name(cls):
    with pytest.raises(TypeError, match="Name is null"):
        cls.valueOf(None)
    for wrong in b"NONE", ["NONE"], cls.values()[0]:
        with pytest.raises(TypeError):
            cls.valueOf(wrong)
    for attribute in "", "name", "values", "__class__":
        with pytest.raises(ValueError, match="No enum constant"):
            cls.valueOf(attribute)


@each_case_enum
def test_numbers(cls):
    for member in cls:
        assert cls.forNumber(member.getNumber()) is member
        with pytest.deprecated_call() as warnings:
            assert cls.valueOf(member.value) is member
        assert warnings[0].filename == __file__
    with pytest.deprecated_call():
        assert cls.valueOf(99) is cls.forNumber(99) is cls.forNumber(-1) is None
    with pytest.raises(TypeError):
        cls.forNumber("1")


def test_methods_of_single_pages():
    assert [member.isLocal() for member in PResultMerge] == [True, True, True, False, False]
    assert [member.intern() for member in WorkResult] == list(WorkResult)
    assert not hasattr(WorkResult, "forNumber")


def test_importing_loads_neither_mypy_nor_protobuf():
    modules = ", ".join(sorted({cls.__module__ for cls in DECLARED}))
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"import sys, {modules}; print(*sys.modules)"], text=True
    )
    assert "casewise.enums.onnx" in loaded.split()
    assert not [name for name in loaded.split() if name.startswith(("mypy", "google.protobuf"))]
