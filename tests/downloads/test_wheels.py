"""The wheels for each system, read without being run."""

import struct
import zipfile
from email import message_from_bytes

import pytest

from svmgui.locate import resource
from svmgui.version import VERSION

# The platform in a wheel's name, the ending of its libraries, and their kind and machine type.
WHEELS = {
    "manylinux2014_x86_64.musllinux_1_1_x86_64": (".so", "ELF", 62),
    "manylinux2014_aarch64.musllinux_1_1_aarch64": (".so", "ELF", 183),
    "macosx_13_0_x86_64": (".dylib", "Mach-O", 0x01000007),
    "macosx_13_0_arm64": (".dylib", "Mach-O", 0x0100000C),
    "win_amd64": (".dll", "PE", 0x8664),
    "win_arm64": (".dll", "PE", 0xAA64),
}
INFO = f"svmgui-{VERSION}.dist-info"


def machine_of(library):
    if library.startswith(b"\x7fELF"):
        return "ELF", *struct.unpack_from("<H", library, 18)
    if library.startswith(b"\xcf\xfa\xed\xfe"):
        return "Mach-O", *struct.unpack_from("<I", library, 4)
    (header,) = struct.unpack_from("<I", library, 0x3C)
    assert library[header : header + 4] == b"PE\0\0"
    return "PE", *struct.unpack_from("<H", library, header + 4)


@pytest.fixture(params=WHEELS)
def platform(request):
    return request.param


@pytest.fixture
def wheel(downloads, platform):
    with zipfile.ZipFile(downloads / f"svmgui-{VERSION}-py3-none-{platform}.whl") as wheel:
        yield wheel


def test_its_tags_are_those_of_its_name(wheel, platform):
    fields = message_from_bytes(wheel.read(f"{INFO}/WHEEL"))
    assert fields.get_all("Tag") == [f"py3-none-{each}" for each in platform.split(".")]
    assert fields["Root-Is-Purelib"] == "false"


def test_it_holds_the_libraries_of_its_machine_and_no_others(wheel, platform):
    ending, *machine = WHEELS[platform]
    levels = range(3 if platform.endswith(("x86_64", "amd64")) else 1)
    libraries = [name for name in wheel.namelist() if name.endswith((".so", ".dylib", ".dll", ".lib"))]
    assert sorted(libraries) == [f"svmgui/svm/solver/native/level{level}{ending}" for level in levels]
    assert {machine_of(wheel.read(name)) for name in libraries} == {tuple(machine)}


def test_it_carries_the_licence(wheel):
    assert message_from_bytes(wheel.read(f"{INFO}/METADATA"))["License-Expression"] == "GPL-3.0-or-later"
    assert wheel.read(f"{INFO}/licenses/resources/LICENSE.txt") == resource("LICENSE.txt").read_bytes()


def test_it_holds_the_resources_but_not_the_packaging_scripts(wheel):
    inside = {name.split("/")[2] for name in wheel.namelist() if name.startswith("svmgui/resources/")}
    assert inside == {path.name for path in resource().iterdir()} - {"packaging"}
    assert {name.split("/")[0] for name in wheel.namelist()} == {"svmgui", INFO}
