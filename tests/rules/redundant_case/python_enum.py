"""Tests of a member that earlier tests have decided."""

import enum
import threading

from plain_enums import Color, Perm


class Phase(enum.Enum):
    QUEUED = enum.auto()
    RUNNING = enum.auto()
    DONE = enum.auto()


def phase_twice(phase: Phase) -> int:
    if phase is Phase.QUEUED:
        return 0
    elif phase is Phase.RUNNING or phase is Phase.RUNNING:  # E: redundant-case
        return 1
    return 2


def bare_member(phase: Phase) -> bool:
    return bool(phase == Phase.QUEUED or Phase.RUNNING)  # E: redundant-case


def aliases_side_by_side(color: Color) -> bool:
    return color is Color.RED or color is Color.CRIMSON


def rebound_between(phase: Phase, later: Phase) -> int:
    if phase is Phase.DONE:
        return 0
    phase = later
    if phase is Phase.DONE:
        return 1
    return 2


class Worker:
    """Another thread may change an attribute."""

    def __init__(self) -> None:
        self.phase = Phase.QUEUED
        self.lock = threading.Lock()

    def checked_twice(self) -> bool:
        if self.phase is Phase.QUEUED:
            return False
        with self.lock:
            if self.phase is Phase.QUEUED:
                return False
        return True

    def spin(self) -> None:
        if self.phase == Phase.DONE:
            return
        while self.phase != Phase.DONE:
            pass


def constant_subject() -> int:
    phase = Phase.QUEUED
    if phase is Phase.DONE:
        return 0
    if phase is Phase.DONE:
        return 1
    return 2


def assertion_of_what_is_ruled_out(phase: Phase) -> None:
    if phase is Phase.DONE:
        return
    assert phase is Phase.DONE or phase is Phase.DONE


class Setting(enum.IntEnum):
    VERBOSE = 0


def member_alone(color: Color, granted: Perm) -> str:
    if Color.GREEN:  # E: redundant-case
        return "green"
    return "read" if granted and Perm.R else ""  # E(check): redundant-case


def members_that_are_no_tests(color: Color | None, granted: Perm) -> object:
    return color or Color.RED, "read" if granted & Perm.R else "", "loud" if Setting.VERBOSE else ""
