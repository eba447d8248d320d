"""An enum that is used by name alone, so that its values are placeholders."""

from enum import Enum


class Unit(Enum):
    YEAR = (0,)
    MONTH = 1

    def in_java(self, java_class: object) -> object:
        return getattr(java_class, self.name)


class UsedElsewhere(Enum):
    YEAR = (0,)  # E: enum-definition
    MONTH = 1
