"""Enums of Apache SystemDS."""

from typing import Literal, LiteralString, TypeAlias, overload

from casewise.runtime import MYPY, JavaEnum
from typing_extensions import deprecated

__all__ = [
    "PResultMerge",
    "PResultMergeName",
    "PSRuntimeBalancing",
    "PSRuntimeBalancingName",
]

PResultMergeName: TypeAlias = Literal[
    "LOCAL_MEM",
    "LOCAL_FILE",
    "LOCAL_AUTOMATIC",
    "REMOTE_SPARK",
    "UNSPECIFIED",
]

class PResultMerge(JavaEnum):
    """Where a `parfor` loop merges the results of its workers."""

    _java_class_ = "org.apache.sysds.runtime.controlprogram.ParForProgramBlock$PResultMerge"

    LOCAL_MEM = "LOCAL_MEM"
    LOCAL_FILE = "LOCAL_FILE"
    LOCAL_AUTOMATIC = "LOCAL_AUTOMATIC"
    REMOTE_SPARK = "REMOTE_SPARK"
    UNSPECIFIED = "UNSPECIFIED"

    def isLocal(self) -> bool:
        """Whether this is one of the three `LOCAL_*` members."""

    if not MYPY:
        @overload
        @classmethod
        def valueOf(cls, name: Literal["LOCAL_MEM"], /) -> Literal[PResultMerge.LOCAL_MEM]: ...
        @overload
        @classmethod
        def valueOf(cls, name: Literal["LOCAL_FILE"], /) -> Literal[PResultMerge.LOCAL_FILE]: ...
        @overload
        @classmethod
        def valueOf(cls, name: Literal["LOCAL_AUTOMATIC"], /) -> Literal[PResultMerge.LOCAL_AUTOMATIC]: ...
        @overload
        @classmethod
        def valueOf(cls, name: Literal["REMOTE_SPARK"], /) -> Literal[PResultMerge.REMOTE_SPARK]: ...
        @overload
        @classmethod
        def valueOf(cls, name: Literal["UNSPECIFIED"], /) -> Literal[PResultMerge.UNSPECIFIED]: ...
        @overload
        @classmethod
        def valueOf(cls, name: PResultMergeName, /) -> PResultMerge: ...
        @overload
        @classmethod
        @deprecated("PResultMerge has no member of this name: valueOf() raises ValueError.")
        def valueOf(cls, name: LiteralString, /) -> PResultMerge: ...
        @overload
        @classmethod
        def valueOf(cls, name: str, /) -> PResultMerge: ...

PSRuntimeBalancingName: TypeAlias = Literal[
    "NONE",
    "BASELINE",
    "CYCLE_MIN",
    "CYCLE_AVG",
    "CYCLE_MAX",
    "SCALE_BATCH",
]

class PSRuntimeBalancing(JavaEnum):
    """How a parameter server evens out federated workers that hold unequal amounts of data."""

    _java_class_ = "org.apache.sysds.parser.Statement$PSRuntimeBalancing"

    NONE = "NONE"
    BASELINE = "BASELINE"
    CYCLE_MIN = "CYCLE_MIN"
    CYCLE_AVG = "CYCLE_AVG"
    CYCLE_MAX = "CYCLE_MAX"
    SCALE_BATCH = "SCALE_BATCH"

    if not MYPY:
        @overload
        @classmethod
        def valueOf(cls, name: Literal["NONE"], /) -> Literal[PSRuntimeBalancing.NONE]: ...
        @overload
        @classmethod
        def valueOf(cls, name: Literal["BASELINE"], /) -> Literal[PSRuntimeBalancing.BASELINE]: ...
        @overload
        @classmethod
        def valueOf(cls, name: Literal["CYCLE_MIN"], /) -> Literal[PSRuntimeBalancing.CYCLE_MIN]: ...
        @overload
        @classmethod
        def valueOf(cls, name: Literal["CYCLE_AVG"], /) -> Literal[PSRuntimeBalancing.CYCLE_AVG]: ...
        @overload
        @classmethod
        def valueOf(cls, name: Literal["CYCLE_MAX"], /) -> Literal[PSRuntimeBalancing.CYCLE_MAX]: ...
        @overload
        @classmethod
        def valueOf(cls, name: Literal["SCALE_BATCH"], /) -> Literal[PSRuntimeBalancing.SCALE_BATCH]: ...
        @overload
        @classmethod
        def valueOf(cls, name: PSRuntimeBalancingName, /) -> PSRuntimeBalancing: ...
        @overload
        @classmethod
        @deprecated("PSRuntimeBalancing has no member of this name: valueOf() raises ValueError.")
        def valueOf(cls, name: LiteralString, /) -> PSRuntimeBalancing: ...
        @overload
        @classmethod
        def valueOf(cls, name: str, /) -> PSRuntimeBalancing: ...
