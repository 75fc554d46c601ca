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

FOLDER = (Path(__file__).resolve().parent.parent / ".hindsight").resolve()
PYTHON = FOLDER / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALLED = FOLDER / "installed"
# `hindsight-api` is this package with every extra. This one leaves out PyTorch, which is several gigabytes.
PACKAGE = "hindsight-api-slim[local-onnx]==1.1.0"
MODEL = "Xenova/all-MiniLM-L6-v2"  # sentence-transformers/all-MiniLM-L6-v2, as ONNX
FETCH = f"""
from huggingface_hub import snapshot_download
snapshot_download({MODEL!r}, local_dir="model", allow_patterns=["*.json", "onnx/model.onnx"])
"""
LOOPBACK = "127.0.0.1"
ROOT_USER = hasattr(os, "geteuid") and os.geteuid() == 0
# Each is HINDSIGHT_API_<name>, and gives way to the environment.
SETTINGS = {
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
    "LLM_TRACE_ENABLED": "false",  # or a copy of each text would outlive `limbic forget` by a day
    "WORKER_ID": "limbic",
    "LOG_LEVEL": "warning",
}
# Its libraries would otherwise fetch a price list and report their use.
OFFLINE = dict.fromkeys(("HF_HUB_OFFLINE", "LITELLM_LOCAL_MODEL_COST_MAP", "DO_NOT_TRACK"), "true")


def install() -> None:
    FOLDER.mkdir(exist_ok=True)
    if not postgres_folder():
        install_postgres()
    if INSTALLED.exists() and INSTALLED.read_text(encoding="utf-8") == PACKAGE:
        return
    print(f"Installing Hindsight in {FOLDER}; this takes a few minutes, once.", file=sys.stderr)
    subprocess.run([sys.executable, "-m", "venv", FOLDER / "venv"], check=True)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    uv = [PYTHON, "-m", "uv", "pip", "install", "--quiet", "--system-certs", "--python", PYTHON]
    # uv is far quicker with so many packages, but does not read pip's settings for a mirror.
    if subprocess.call([*pip, "uv"]) or subprocess.call([*uv, PACKAGE]):
        subprocess.run([*pip, PACKAGE], check=True)
    quiet = {"HF_HUB_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_PROGRESS_BARS": "1"}
    subprocess.run([PYTHON, "-c", FETCH], cwd=FOLDER, env=os.environ | quiet, check=True)
    INSTALLED.write_text(PACKAGE, encoding="utf-8")


def postgres_folder() -> Path | None:
    """Where the programs are of a PostgreSQL that has pgvector: the one installed here, or else the system's."""
    own = os.pathsep.join(str(FOLDER / "postgres" / folder) for folder in ("bin", "Library/bin"))
    for config in filter(None, (shutil.which("pg_config", path=own), shutil.which("pg_config"))):
        told = subprocess.run([config, "--bindir", "--sharedir"], capture_output=True).stdout.splitlines()
        if len(told) == 2 and Path(os.fsdecode(told[1]), "extension", "vector.control").exists():
            return Path(os.fsdecode(told[0]))
    return None


def install_postgres() -> None:
    conda = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if not conda:
        sys.exit(
            "Hindsight needs PostgreSQL with pgvector. Install both, with `pg_config` on the PATH, "
            "or install micromamba, and this takes them from conda-forge."
        )
    print(f"Installing PostgreSQL and pgvector in {FOLDER}.", file=sys.stderr)
    where = ["--prefix", FOLDER / "postgres", "--override-channels", "--channel", "conda-forge"]
    subprocess.run([conda, "create", "--quiet", "--yes", *where, "postgresql", "pgvector"], check=True)


def postgres(data: Path, program: str, *arguments: str) -> bool:
    """Run one of its programs. It refuses root, which hands over to `nobody`."""
    user = {}
    if ROOT_USER:
        user = {"user": "nobody", "group": (data / "postgres").stat().st_gid, "extra_groups": []}
    with open(os.open(data / "postgres.log", os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600), "ab") as log:
        command = [Path(postgres_folder() or "", program), "--pgdata", "cluster", *arguments]
        return not subprocess.call(command, cwd=data / "postgres", stdout=log, stderr=log, **user)


def stop_database(data: Path) -> None:
    if (data / "postgres" / "cluster" / "postmaster.pid").exists():
        postgres(data, "pg_ctl", "stop")


def start_database(data: Path) -> str:
    """Returns its address."""
    own, secret = data / "postgres", data / "postgres" / "password"
    own.mkdir(mode=0o700, exist_ok=True)
    if not secret.exists():
        secret.write_text(secrets.token_hex(16), encoding="utf-8")
    if ROOT_USER:
        import pwd

        for path in (own, secret):
            os.chown(path, *pwd.getpwnam("nobody")[2:4])
    creation = ("--username=limbic", "--pwfile=password", "--auth=scram-sha-256", "--encoding=UTF8", "--no-locale")
    made = (own / "cluster" / "PG_VERSION").exists() or postgres(data, "initdb", *creation)
    stop_database(data)  # one that a killed run left
    with socket.create_server((LOOPBACK, 0)) as free:
        port = free.getsockname()[1]
    options = f"--options=-h {LOOPBACK} -p {port} -c unix_socket_directories="
    if not (made and postgres(data, "pg_ctl", "start", options)):
        sys.exit(f"PostgreSQL did not start; see {data / 'postgres.log'}.")
    return f"postgresql://limbic:{secret.read_text(encoding='utf-8')}@{LOOPBACK}:{port}/postgres"


def serve(data: Path, port: int) -> int:
    try:
        socket.create_server((LOOPBACK, port)).close()
    except (OSError, OverflowError) as error:  # before the database of a server that is running is touched
        sys.exit(f"Port {port} cannot be used: {error}")
    data.mkdir(parents=True, exist_ok=True)
    (data / ".env").touch()  # or it would obey the first one that it finds in a folder above
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        settings = {f"HINDSIGHT_API_{name}": value for name, value in SETTINGS.items()}
        place = {"HOST": LOOPBACK, "PORT": str(port), "DATABASE_URL": start_database(data)}
        env = settings | dict(os.environ) | {f"HINDSIGHT_API_{name}": value for name, value in place.items()}
        server = subprocess.Popen([PYTHON.with_name("hindsight-api")], cwd=data, env=OFFLINE | env)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: server.terminate())
        (data / "server.pid").write_text(str(server.pid), encoding="utf-8")
        print(f"Starting. To use it: limbic config hindsight http://{LOOPBACK}:{port}", file=sys.stderr)
        return max(server.wait(), 0)
    finally:
        stop_database(data)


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
        why = f" Under root the database runs as `nobody`, who must be able to enter {FOLDER} and --data."
        sys.exit(f"{error}.{why * ROOT_USER}")
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
