"""Enums of Apache SystemDS."""

from typing import Literal, TypeAlias

from casewise.runtime import JavaEnum

__all__ = ["PResultMerge", "PResultMergeName", "PSRuntimeBalancing", "PSRuntimeBalancingName"]

PResultMergeName: TypeAlias = Literal[
    "LOCAL_MEM", "LOCAL_FILE", "LOCAL_AUTOMATIC", "REMOTE_SPARK", "UNSPECIFIED"
]
PSRuntimeBalancingName: TypeAlias = Literal[
    "NONE", "BASELINE", "CYCLE_MIN", "CYCLE_AVG", "CYCLE_MAX", "SCALE_BATCH"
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
        return self in (PResultMerge.LOCAL_MEM, PResultMerge.LOCAL_FILE, PResultMerge.LOCAL_AUTOMATIC)


class PSRuntimeBalancing(JavaEnum):
    """How a parameter server evens out federated workers that hold unequal amounts of data."""

    _java_class_ = "org.apache.sysds.parser.Statement$PSRuntimeBalancing"

    NONE = "NONE"
    BASELINE = "BASELINE"
    CYCLE_MIN = "CYCLE_MIN"
    CYCLE_AVG = "CYCLE_AVG"
    CYCLE_MAX = "CYCLE_MAX"
    SCALE_BATCH = "SCALE_BATCH"
