"""The Android recipe, and the app as it would be packaged, with a stand-in for Android's Java."""

import ast
import compileall
import configparser
import importlib.metadata
import re
import runpy
import shutil
import sys
from pathlib import Path
from xml.etree import ElementTree

import polib
import pytest
import zxingcpp
from PIL import Image

from avatars_hanim import cast_figure
from handheld_app.joining.memory import Memory
from network_layer.client.pairing import accept
from network_layer.wire.invitations import SCHEME, read_invitation
from tests.checkout import PROJECT
from tests.handheld_app.joining.abroad import TabletAbroad
from tests.network_layer.loopback import PATIENCE_S, LoopbackHub, add_character, role_at

RECIPE = PROJECT / "install" / "android"
ANDROID = "{http://schemas.android.com/apk/res/android}"
spec = configparser.ConfigParser()
spec.read(RECIPE / "buildozer.spec")


def listed(option):
    return [each.strip() for each in spec["app"][option].split(",")]


def canonical(requirement):
    return re.sub("[-_.]", "-", re.match(r"[\w.-]+", requirement)[0].lower())


REQUIRED = set(map(canonical, listed("requirements")))


@pytest.fixture(scope="module")
def modules():
    """Those that the recipe's requirements bring."""
    sources = importlib.metadata.packages_distributions()
    return [
        name for name, brought_by in sources.items() if REQUIRED & {*map(canonical, brought_by)}
    ]


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    """The folder that buildozer would pack. What it would leave out is in `left_out` beside it."""
    folder = tmp_path_factory.mktemp("android") / spec["app"]["source.dir"]
    runpy.run_path(RECIPE / "stage.py")["stage"](folder)
    for excluded in listed("source.exclude_dirs"):
        shutil.rmtree(folder / excluded)
    (left_out := folder.with_name("left_out")).mkdir()
    for path in list(folder.rglob("*.*")):
        if path.suffix[1:] not in listed("source.include_exts"):
            path.replace(left_out / path.name)
    return folder


def imports_of(path, package):
    if path.suffix == ".kv":
        return re.findall(r"^#:import \w+ (\S+)", path.read_text("utf-8"), re.MULTILINE)
    names = []
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert not node.level
            members = (f"{node.module}.{alias.name}" for alias in node.names)
            names += [node.module, *(each for each in members if file_of(each, package))]
    return names


def file_of(module, package):
    stem = package.joinpath(*module.split("."))
    return next(filter(Path.exists, (stem / "__init__.py", stem.with_suffix(".py"))), None)


def test_no_import_on_any_path_needs_what_the_recipe_lacks(package, modules):
    assert {"android", "pyjnius"} <= REQUIRED
    outside = {*modules, *sys.stdlib_module_names, "android", "jnius"}
    waiting, seen = [package / "main.py", *package.rglob("*.kv")], set()
    while waiting:
        if (path := waiting.pop()) in seen:
            continue
        seen.add(path)
        for name in imports_of(path, package):
            parts = name.split(".")
            if parts[0] not in outside:
                files = [file_of(".".join(parts[: n + 1]), package) for n in range(len(parts))]
                needed = files[:-1] if path.suffix == ".kv" and files[1:] else files
                assert all(needed), f"{path.relative_to(package)} imports {name}"
                waiting += filter(None, files)
    assert package / "handheld_app/ui/app.py" in seen


def test_every_data_file_is_packed(package):
    left_out = {path.name for path in package.with_name("left_out").iterdir()}
    assert left_out <= {Path(spec["app"]["icon.filename"]).name, "py.typed"}


def test_the_manifest_opens_links_and_can_own_the_device(tmp_path, monkeypatch):
    links = (RECIPE / spec["app"]["android.manifest.intent_filters"]).read_text()
    (manifest := tmp_path / "src/main/AndroidManifest.xml").parent.mkdir(parents=True)
    manifest.write_text(
        f'<manifest xmlns:android="{ANDROID[1:-1]}">'
        f"<application><activity>{links}</activity></application></manifest>"
    )
    monkeypatch.chdir(tmp_path)
    runpy.run_path(RECIPE / spec["app"]["p4a.hook"])["before_apk_assemble"](None)
    application = ElementTree.parse(manifest).find("application")

    assert application.find("activity/intent-filter/data").get(f"{ANDROID}scheme") == SCHEME
    receiver = application.find("receiver").get(f"{ANDROID}name")
    assert (RECIPE / spec["app"]["android.add_src"] / f"{receiver.replace('.', '/')}.java").exists()
    assert f'"{receiver}"' in (RECIPE / "main.py").read_text()
    policies = application.find("receiver/meta-data").get(f"{ANDROID}resource")
    assert policies == f"@xml/{(RECIPE / spec['app']['android.res_xml']).resolve(True).stem}"


@pytest.fixture(scope="module")
def hub():
    with LoopbackHub() as hub:
        hub.operator = hub.station("Ana")
        hub.guide = add_character(hub.operator, "Guide", cast_figure("guide"))
        yield hub


@pytest.fixture(scope="module")
def tablet(package, modules, tmp_path_factory):
    """As python-for-android leaves it: optimised byte code, with no sources."""
    files = tmp_path_factory.mktemp("device")
    packed = shutil.copytree(package, files / "app")
    assert compileall.compile_dir(packed, quiet=1, legacy=True, optimize=2)
    for source in packed.rglob("*.py"):
        source.unlink()
    with TabletAbroad(files, "main.pyc", android=[str(packed), modules, str(files)]) as tablet:
        tablet.files = files
        yield tablet


@pytest.mark.timeout(420)  # It builds a park from nothing, as a new tablet does.
@pytest.mark.long
def test_the_packaged_app_through_all_its_screens(tablet, hub, pytestconfig):
    tablet.resize(360, 640)
    joins_by_the_camera(tablet, hub)
    for language in ("de", "es") if pytestconfig.getoption("--long") else ("de",):
        tablet.tap("me")
        tablet.tap(f"language:{language}")
        tablet.tap("back")
        shown, cut_short = tour(tablet)
        assert (cut_short, shown & foreign_to(language)) == (set(), set())
    tablet.tap("me")
    invites_another(tablet, hub)
    is_made_to_forget(tablet, hub)


def joins_by_the_camera(tablet, hub):
    invitation = hub.operator.invite("operator").result(PATIENCE_S)
    tablet.tap("address")
    tablet.shows("page", "address")
    tablet.hit("escape")
    tablet.shows("page", "welcome")
    assert not tablet.locked()
    tablet.scan(invitation.link)
    tablet.shows("page", "progress")
    tablet.waits_for_its_park()
    assert tablet.locked()
    assert list((tablet.files / "cache").glob("park.*.zip")), "the park is kept for the next start"


def foreign_to(language):
    """Text that can only have been left over from another language."""
    files = (PROJECT / "handheld_app/translation/languages").glob("*.po")
    entries = {path.stem: polib.pofile(str(path)) for path in files}
    every = {
        text.lower() for file in entries.values() for e in file for text in (e.msgid, e.msgstr)
    }
    return every - {entry.msgstr.lower() for entry in entries[language]}


def tour(tablet):
    """Opens every panel and tab of the map and of the studio."""
    shown, cut_short = set(), set()

    def look():
        shown.update(map(str.lower, tablet.state()["texts"]))
        cut_short.update(tablet.cut_short())

    look()
    for enter in (lambda: tablet.tap("map"), lambda: tablet.open("Guide")):
        enter()
        for panel in tablet.panels():
            tablet.tap(panel)
            look()
            for tab in tablet.tabs():
                if tablet.where(tab):
                    tablet.tap(tab)
                    look()
        tablet.tap("back")
    return shown, cut_short


def invites_another(tablet, hub):
    tablet.tap("invite")
    tablet.says(hub.operator.staff_code)
    shown = tablet.shows("texts", lambda texts: any(text.count("-") == 4 for text in texts))
    tablet.shot(str(picture := tablet.files / "invitation.png"))
    (scanned,) = zxingcpp.read_barcodes(Image.open(picture).convert("L"))
    assert read_invitation(scanned.text).code in shown
    assert role_at(accept(read_invitation(scanned.text))) == "visitor"
    tablet.tap("back")


def is_made_to_forget(tablet, hub):
    memory = tablet.files / "greenway" / "tablet.json"
    tablet.tap("staff")
    tablet.key_in(hub.operator.staff_code)
    tablet.tap("unlock")
    kept = Memory(memory).now.hub
    assert not tablet.locked() and role_at(kept) == "operator"
    tablet.tap("forget")
    tablet.tap("yes")
    assert tablet.process.stdout.readline() == '"started afresh"\n'
    assert kept.token not in memory.read_text()
