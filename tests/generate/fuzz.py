"""Feeds damaged copies of sample files to `generate`. For a long run: `fuzz.py SEED ROUNDS FILE...`.

Each must give an error or a package that imports. It caps the memory and time of its process.
"""

import io
import random
import re
import resource
import signal
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from casewise.errors import CasewiseError
from casewise.generate.layout import homes_of
from casewise.generate.sources import read_enums
from casewise.generate.writers.package import write_package

MEMORY = 2**30
CPU_SECONDS_EACH = 20


def damaged(data, generator):
    data = bytearray(data)
    for _ in range(generator.choice((1, 1, 2, 4))):
        at, other = (generator.randrange(len(data) + 1) for _ in range(2))
        # Most damage keeps the length, or a class file would be refused before any of its code ran.
        match generator.randrange(20):
            case 0:
                del data[at:]
            case 1:
                del data[at : at + generator.randrange(40)]
            case 2:
                data[at:at] = data[other : other + generator.randrange(40)] * generator.choice((1, 1000))
            case 3 | 4 | 5:
                data[at : at + 1] = generator.choice(
                    (b"\x00", b"\xff", b"\x7f", b'"', b"\\", b"\n", b".", b"/")
                )
            case 6 | 7 | 8 | 9 | 10:
                data[at : at + 1] = data[other : other + 1]
            case _:
                data[at : at + 1] = generator.randbytes(1)
    return data


def rewired_class(data, generator):
    """With other indices, counts and instructions, which makes circles and ill-typed code of a whole file."""
    data, pool_size = bytearray(data), int.from_bytes(data[8:10])
    indices = [at for at in range(10, len(data) - 1) if 0 < data[at] * 256 + data[at + 1] < pool_size]
    for at in generator.choices(indices, k=generator.choice((1, 2, 4))):
        old = int.from_bytes(data[at : at + 2])
        if generator.randrange(4):
            new = generator.choice((generator.randrange(pool_size), old ^ 1, old ^ 2, 0x7FFF, 0xFFFF))
            data[at : at + 2] = new.to_bytes(2)
        else:
            data[at - 1] = generator.randrange(0xCA)  # the instruction that has the index
    return data


def repacked_jar(data, generator):
    """Its entries under odd names, in jars within jars, and with headers that lie."""
    with zipfile.ZipFile(io.BytesIO(data)) as jar:
        entries = [(name, jar.read(name)) for name in jar.namelist()]
    for _ in range(generator.choice((1, 1, 2, 3, 6))):
        packed, folder = (
            io.BytesIO(),
            generator.choice(("", "", "", "../", "/", "META-INF/versions/9/", "\n")),
        )
        with zipfile.ZipFile(packed, "w", generator.choice((0, 8, 8, 8, zipfile.ZIP_BZIP2))) as jar:
            jar.writestr("META-INF/MANIFEST.MF", "Multi-Release: true\n")
            for name, content in entries:
                jar.writestr(zipfile.ZipInfo(folder + name), content, jar.compression)
            field = generator.choice(("file_size", "compress_size", "header_offset", "flag_bits", "", "", ""))
            if field:
                lies = (1, 0x40, 0x800) if field == "flag_bits" else (0, 1, 2**25, 2**31, 2**63)
                setattr(generator.choice(jar.infolist()), field, generator.choice(lies))
        entries = [(f"lib/{number}.jar", packed.getvalue()) for number in range(generator.choice((1, 3)))]
    return packed.getvalue()


def reordered_page(data, generator):
    """With lines or tags dropped, moved, or repeated many times."""
    parts = re.split(rb"(?=<\w)|(?<=\n)", data)
    for _ in range(generator.choice((1, 2, 4))):
        at, other = (generator.randrange(len(parts)) for _ in range(2))
        piece = b"".join(parts[other : other + generator.choice((0, 1, 5))])
        piece = generator.choice((piece, piece, piece.replace(b"\n", b" "), piece[:4]))
        parts[at : at + generator.randrange(3)] = [generator.choice((piece, piece, piece[:200] * 5000))]
    return b"".join(parts)


BY_STRUCTURE = {
    ".class": rewired_class,
    ".jar": repacked_jar,
    ".html": reordered_page,
    ".txt": reordered_page,
}


def generates(path):
    try:
        enums = read_enums([path], non_public=True).enums
    except CasewiseError as error:
        assert path.parent.name in str(error), error
        return False
    for name, content in write_package(enums, homes_of(enums.values())).items():
        assert all(part.isidentifier() for part in name.rpartition(".")[0].split("/")), name
        code = compile(content, name, "exec")
        if name.endswith(".py"):
            exec(code, {"__name__": "fuzzed"})
    return True


def main(seed, rounds, samples):
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    accepted = 0
    with TemporaryDirectory() as folder:
        for sample in samples:  # a class finds its neighbours
            Path(folder, sample.name).write_bytes(sample.read_bytes())
        for number in range(rounds):
            generator = random.Random(f"{seed}/{number}")
            sample = generator.choice(samples)
            path = Path(folder, sample.name)
            damage = generator.choice((damaged, BY_STRUCTURE.get(sample.suffix, damaged)))
            path.write_bytes(damage(sample.read_bytes(), generator))
            signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS_EACH)  # its signal ends the process
            try:
                accepted += generates(path)
            except BaseException as error:
                error.add_note(f"in round {number}, on {sample.name}")
                raise
            path.write_bytes(sample.read_bytes())
    print(f"{accepted} of {rounds} accepted")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), [Path(name) for name in sys.argv[3:]])
