"""`--standalone`. The tests against a JVM and in checkers run on such a package too."""

import shutil
import subprocess
import sys

from generate.support import descriptor_set

USER = """
import pickle, sys
from vendor.enums.zoo.lookups import Tables
from vendor.enums.zoo.values import Operator, Side

assert Operator.PLUS.side() is Side.LEFT is pickle.loads(pickle.dumps(Side.LEFT))
assert Tables.fromString("Fast") is Tables.FAST
assert {name.partition(".")[0] for name in sys.modules} <= {*sys.stdlib_module_names, "__main__", "vendor"}
Side.valueOf("LEFF")
"""


def test_it_runs_on_the_standard_library_under_any_name(standalone_zoo, tmp_path):
    shutil.copytree(standalone_zoo.folder, tmp_path / "vendor" / "enums")
    result = subprocess.run([sys.executable, "-SEc", USER], cwd=tmp_path, capture_output=True, text=True)
    assert result.stderr.endswith('No enum constant zoo.Values.Side.LEFF; did you mean "LEFT"?\n')


def test_the_runtime_comes_and_goes_with_the_option(out, palette):
    usual = out.files()
    status, printed = out.run(palette, "--standalone", "--check")
    assert (status, "new enum" in printed) == (1, False)
    out.generate(palette, "--standalone")
    assert out.run(palette, "--standalone", "--check")[0] == 0
    out.generate(palette)
    assert out.files() == usual


def test_a_java_package_cannot_take_the_runtimes_name(out, tmp_path):
    out.generate(descriptor_set(tmp_path, ["A"], package="_casewise_runtime"), "--standalone")
    assert out.constants() == {"_casewise_runtime.F$E": ["A"]}
