"""Members cross to a live JVM and back. JPype cannot restart its JVM, so each bridge gets a process."""

import subprocess
import sys

import pytest

OPENINGS = {
    "py4j": """
from py4j.java_gateway import JavaGateway
gateway = JavaGateway.launch_gateway(classpath=jar, die_on_exit=True)
bridge = (gateway,)
assert Side.from_java(Side.LEFT.to_java(gateway.jvm)) is Side.LEFT
""",
    "jpype": """
import jpype
jpype.startJVM(classpath=[jar])
bridge = ()
""",
}
SCRIPT = """
import sys
import pytest
from casewise.enums.systemds import PResultMerge
from {package}.zoo.in_.names import Odd, Type
from {package}.zoo.in_.names.type import Inner
from {package}.zoo.values import Operator, Side
jar = sys.argv[1]
{opening}
for member in *Operator, *Side, Inner.B, Type.A, Odd.None_, Odd.aUx24_b:
    constant = member.to_java(*bridge)
    assert constant.ordinal() == member.ordinal()
    assert type(member).from_java(constant) is member
with pytest.raises(TypeError, match="Expected a Java constant of zoo.Values.Side, not zoo.Values.Operator"):
    Side.from_java(Operator.PLUS.to_java(*bridge))
for other in None, "LEFT", Side.LEFT:
    with pytest.raises(TypeError):
        Side.from_java(other)
with pytest.raises(Exception, match="PResultMerge"):
    PResultMerge.LOCAL_MEM.to_java(*bridge)
print("crossed")
"""


@pytest.mark.parametrize("bridge", OPENINGS)
def test_members_cross_and_come_back(zoo, zoo_jar, bridge):
    pytest.importorskip(bridge)
    script = SCRIPT.format(package=zoo.folder.name, opening=OPENINGS[bridge])
    result = subprocess.run(
        [sys.executable, "-c", script, zoo_jar], cwd=zoo.folder.parent, capture_output=True, text=True
    )
    assert result.stdout == "crossed\n", result.stderr
