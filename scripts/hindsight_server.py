#!/usr/bin/env python3
"""Run a Hindsight server and its PostgreSQL on loopback, with no language model, until Ctrl-C.

The first run installs it in `.hindsight` beside this folder (1.2 GB) and downloads an embedding model (90 MB).
"""

import argparse
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / ".hindsight"
PYTHON = FOLDER / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALLED = FOLDER / "installed"
# `hindsight-api` is this package with every extra. These two leave out PyTorch, which is several gigabytes.
PACKAGE = "hindsight-api-slim[local-onnx,embedded-db]==1.1.0"
MODEL = "Xenova/all-MiniLM-L6-v2"  # sentence-transformers/all-MiniLM-L6-v2, as ONNX
FETCH = f"""
from huggingface_hub import snapshot_download
snapshot_download({MODEL!r}, local_dir="model", allow_patterns=["*.json", "onnx/model.onnx"])
"""
LOOPBACK = "127.0.0.1"
SETTINGS = {
    "HOST": LOOPBACK,
    "LLM_PROVIDER": "none",
    "EMBEDDINGS_PROVIDER": "onnx",
    "EMBEDDINGS_ONNX_MODEL_ID": MODEL,
    "EMBEDDINGS_ONNX_MODEL_PATH": str(FOLDER / "model" / "onnx" / "model.onnx"),
    "EMBEDDINGS_ONNX_TOKENIZER_NAME_OR_PATH": str(FOLDER / "model"),
    "EMBEDDINGS_ONNX_QUERY_PREFIX": "",
    "EMBEDDINGS_ONNX_PASSAGE_PREFIX": "",
    "RERANKER_PROVIDER": "rrf",
    "MCP_ENABLED": "false",
    "OTEL_TRACES_ENABLED": "false",
    "WORKER_ID": "limbic",
    "LOG_LEVEL": "warning",
}
# Its libraries would otherwise fetch a price list and report their use.
OFFLINE = ("HF_HUB_OFFLINE", "HF_HUB_DISABLE_TELEMETRY", "LITELLM_LOCAL_MODEL_COST_MAP", "DO_NOT_TRACK")


def install() -> None:
    if INSTALLED.exists() and INSTALLED.read_text(encoding="utf-8") == PACKAGE:
        return
    print(f"Installing Hindsight in {FOLDER}; this takes a minute or two, once.", file=sys.stderr)
    subprocess.run([sys.executable, "-m", "venv", FOLDER / "venv"], check=True)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    uv = [PYTHON, "-m", "uv", "pip", "install", "--quiet", "--python", PYTHON]
    # uv is far quicker with so many packages, but does not read pip's settings for a mirror.
    if subprocess.call([*pip, "uv"]) or subprocess.call([*uv, PACKAGE]):
        subprocess.run([*pip, PACKAGE], check=True)
    quiet = {"HF_HUB_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_PROGRESS_BARS": "1"}
    subprocess.run([PYTHON, "-c", FETCH], cwd=FOLDER, env=os.environ | quiet, check=True)
    INSTALLED.write_text(PACKAGE, encoding="utf-8")


def postgres(data: Path, *arguments: str) -> subprocess.CompletedProcess:
    """Run pg0, the PostgreSQL with pgvector that Hindsight's makers ship. It refuses root, which hands over."""
    bundled = next((FOLDER / "venv").glob("[Ll]ib/**/site-packages/pg0/bin/pg0*"))
    own = data / "postgres"
    own.mkdir(mode=0o700, exist_ok=True)
    if not (own / bundled.name).exists():
        shutil.copy(bundled, own)
    user = {}
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        shutil.chown(own, "nobody")
        user = {"user": "nobody", "group": 65534, "extra_groups": []}
    env = os.environ | dict.fromkeys(("HOME", "USERPROFILE"), str(own))
    with open(os.open(data / "postgres.log", os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600), "ab") as log:
        command = [own / bundled.name, *arguments, "--name", "limbic"]
        return subprocess.run(command, cwd=own, env=env, stdout=log, stderr=log, **user)


def start_database(data: Path) -> str:
    """Returns its address."""
    secret = data / "password"
    if not secret.exists():
        secret.touch(mode=0o600)
        secret.write_text(secrets.token_hex(16), encoding="utf-8")
    password = secret.read_text(encoding="utf-8")
    with socket.create_server((LOOPBACK, 0)) as free:
        port = free.getsockname()[1]
    postgres(data, "stop")  # one that a killed run left
    settings = (f"listen_addresses={LOOPBACK}", "unix_socket_directories=", "fsync=on")
    options = ["--port", str(port), "--password", password, "--database", "hindsight"]
    if postgres(data, "start", *options, *(f"--config={setting}" for setting in settings)).returncode:
        sys.exit(f"PostgreSQL did not start; see {data / 'postgres.log'}.")
    return f"postgresql://postgres:{password}@{LOOPBACK}:{port}/hindsight"


def serve(data: Path, port: int) -> int:
    data.mkdir(parents=True, exist_ok=True)
    settings = SETTINGS | {"PORT": str(port), "DATABASE_URL": start_database(data)}
    env = os.environ | {f"HINDSIGHT_API_{name}": value for name, value in settings.items()}
    (data / ".env").touch()  # or it would obey the first one that it finds in a folder above
    try:
        program = PYTHON.with_name("hindsight-api")
        server = subprocess.Popen([program], cwd=data, env=env | dict.fromkeys(OFFLINE, "true"))
        (data / "server.pid").write_text(str(server.pid), encoding="utf-8")
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: server.terminate())
        print(f"Starting. To use it: limbic config hindsight http://{LOOPBACK}:{port}", file=sys.stderr)
        return max(server.wait(), 0)
    finally:
        postgres(data, "stop")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8888, help="default: %(default)s")
    parser.add_argument("--data", type=Path, default=FOLDER / "data", help="the database's folder")
    parser.add_argument("--install", action="store_true", help="install it, and do not start it")
    options = parser.parse_args()
    try:
        install()
        return 0 if options.install else serve(options.data.resolve(), options.port)
    except subprocess.CalledProcessError:
        sys.exit("Hindsight could not be installed; the reason is above.")
    except PermissionError as error:
        sys.exit(f"{error}. Under root the database runs as `nobody`: give --data a folder that anyone can enter.")


if __name__ == "__main__":
    sys.exit(main())
