"""Carries constants to a live JVM and back, through Py4J or JPype. Neither is a dependency."""

from importlib import import_module
from typing import Any


def constant(binary_name: str, name: str, gateway: Any) -> Any:
    """A Java constant. `gateway` is a Py4J gateway or its `jvm` view, or None for JPype."""
    if gateway is None:
        java_class = import_module("jpype").JClass
        return java_class("java.lang.Enum").valueOf(java_class(binary_name).class_, name)
    # A view answers to every attribute, with a package if it knows no such class. So `hasattr` cannot tell
    # it from a gateway, and only reflection says that a class is missing.
    view = vars(gateway).get("jvm", gateway)
    return view.java.lang.Enum.valueOf(view.py4j.reflection.ReflectionUtil.classForName(binary_name), name)


def name_of(java_constant: Any, binary_name: str) -> str:
    """The name of a Java constant, which must belong to the class `binary_name`."""
    is_java_enum = "getDeclaringClass" in dir(java_constant) and hasattr(java_constant, "getClass")
    found = str(java_constant.getDeclaringClass().getName()) if is_java_enum else type(java_constant).__name__
    if found != binary_name:
        raise TypeError(f"Expected a Java constant of {binary_name}, not {found}")
    return str(java_constant.name())
