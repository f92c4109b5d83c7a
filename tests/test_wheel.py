import os
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
PACKAGES = ("adapters", "bot", "kg", "playbooks")


def test_the_wheel_holds_every_file_and_works_from_any_folder(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, ROOT],
        check=True,
        capture_output=True,
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        packed = set(wheel.namelist())
    files = (path for package in PACKAGES for path in (ROOT / package).rglob("*") if path.is_file())
    assert {str(path.relative_to(ROOT)) for path in files if "__pycache__" not in path.parts} | {
        "bot/config.yaml"
    } <= packed

    script = "import bot; from adapters.cli.main import main; print(bot.__file__); main(['playbooks', 'list'])"
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    listed = subprocess.run(
        [sys.executable, "-c", script], cwd="/", env=environment, check=True, capture_output=True, text=True
    )
    assert listed.stdout.startswith(str(tmp_path / "site")) and "debugging" in listed.stdout
