"""Each rule's cases lie in a folder named after its code, with a file for each library.

`# E: code` marks a mistake, and every other line is correct code. The marks are model-labelled. A
`betterproto_both.py` is run a second time, spelled for betterproto2.
"""

import shutil
from pathlib import Path

from casewise.rules import CODES
from rules.dataclass_messages import betterproto_packages, for_betterproto2
from support import SCHEMAS, check, mypy, write

HERE = Path(__file__).parent
FOLDERS = sorted({path.parent.name for path in HERE.glob("*/*.py")} - {SCHEMAS.name})


def copy_cases(project, folders=FOLDERS):
    """Makes each folder a package, so that its google.py hides nothing. Gives the files that it wrote."""
    files = [Path(shutil.copy(path, project)) for path in SCHEMAS.glob("*.py")]
    if any(any((HERE / name).glob("betterproto*.py")) for name in folders):
        write(project, betterproto_packages())
    for name in folders:
        shutil.copytree(HERE / name, project / name)
        for both in (project / name).glob("betterproto_both.py"):
            both.with_name("betterproto2_both.py").write_text(for_betterproto2(both.read_text()))
        files += (project / name).glob("*.py")
        (project / name / "__init__.py").touch()
    return files


def check_cases(project):
    return check(project, *(f"--enable={code}" for code in CODES), ".")


def mypy_cases(project, *flags, config=""):
    """One run for all folders, since most of mypy's time goes to starting."""
    return mypy(project, *flags, *FOLDERS, config=f"{config}\nenable_error_code = {', '.join(CODES)}")
