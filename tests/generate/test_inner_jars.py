"""Jars inside jars, as Spring Boot, .war and .ear files hold them."""

import io
import zipfile

import pytest

from casewise.generate.readers.classpath import MAX_NESTING
from generate.support import compiled, write_jar


def packed(entries):
    return write_jar(io.BytesIO(), entries).getvalue()


@pytest.mark.parametrize("compression", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_an_inner_jar_gives_what_it_gives_alone(zoo, zoo_jar, out, tmp_path, compression):
    with zipfile.ZipFile(tmp_path / "app.jar", "w", compression) as app:
        app.write(zoo_jar, "BOOT-INF/lib/zoo.jar")
    out.generate(tmp_path / "app.jar")
    assert out.files() == zoo.files()


def test_own_classes_come_first_and_values_come_from_any_inner_jar(jdk, out, tmp_path):
    other = compiled(tmp_path, "public enum E { OTHER }")
    holder = "class K { static final int N = f(); static int f() { return 3; } }"
    own = compiled(tmp_path, f"public enum E {{ A; public int n() {{ return K.N; }} }} {holder}")
    war = {
        "WEB-INF/lib/a.jar": packed({"E.class": other, "K.class": (tmp_path / "K.class").read_bytes()}),
        **{f"WEB-INF/lib/{number}.jar": packed({"notes": ""}) for number in range(20)},
        "WEB-INF/classes/E.class": own,
    }
    printed = out.generate(write_jar(tmp_path / "app.ear", {"web.war": packed(war)}), "--include", "E")
    assert out.module().E.A.n() == 3
    assert "app.ear!web.war!WEB-INF/lib/a.jar has other constants" in printed


def test_the_limit_of_depth(zoo_jar, out, tmp_path):
    jar, data = tmp_path / "deep.jar", zoo_jar.read_bytes()
    for _ in range(MAX_NESTING):
        data = packed({"in.jar": data})
    jar.write_bytes(data)
    out.generate(jar, "--include", "Twins")
    assert f"deeper than the limit of {MAX_NESTING}" in out.refuse(write_jar(jar, {"in.jar": data}))


def test_inner_jars_share_the_limit_of_size(out, tmp_path):
    inner = packed({"large.jar": packed({}).rjust(2**24, b"\0")})
    bomb = write_jar(tmp_path / "bomb.jar", {f"{number}.jar": inner for number in range(5)})
    assert "bomb.jar: its classes expand to over the limit" in out.refuse(bomb)


def test_a_broken_inner_jar_is_named(zoo_jar, out, tmp_path):
    app = write_jar(tmp_path / "app.jar", {"lib/zoo.jar": zoo_jar.read_bytes()[:-30]})
    assert "app.jar!lib/zoo.jar: cannot be unpacked" in out.refuse(app)


def test_a_jar_that_was_closed_is_opened_again(zoo, zoo_jar, out, tmp_path):
    others = {f"lib/{number}.jar": write_jar(tmp_path / "x.jar", {}).read_bytes() for number in range(50)}
    out.generate(write_jar(tmp_path / "app.jar", {"lib/zoo.jar": zoo_jar.read_bytes(), **others}))
    assert out.constants() == zoo.constants()
