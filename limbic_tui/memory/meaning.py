"""Matches a query by meaning, with an embedding model that the person has asked for."""

import io
import json
import os
import urllib.request
import zipfile
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from limbic_tui.core.hook_files import FORMAT
from limbic_tui.memory.search.rank import Library
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.rule import fingerprint
from limbic_tui.model.text import excerpt
from limbic_tui.store.files import write_atomic
from limbic_tui.store.home import Home
from limbic_tui.text.postings import Scores

Embed = Callable[[Sequence[str]], Scores]  # a row of length 1 for each text

REPOSITORY, MODEL, TOKENIZER = "Xenova/all-MiniLM-L6-v2", "onnx/model_quantized.onnx", "tokenizer.json"
OLLAMA_MODEL, OLLAMA_HOST, OLLAMA_PORT = "all-minilm", "127.0.0.1", 11434
OLLAMA_WAIT = 60  # seconds
VECTORS = "vectors.npz"  # in the home's cache
BATCH = 16  # texts at once
OFF = "Matched without an embedding model. `limbic recall --fetch-model` adds one."
_INSTALL = "In limbic's checkout, run: pipx install --force '.[semantic]' (or `uv tool install`, with the same words)."
_matrices: WeakKeyDictionary[Library, tuple[str, Scores]] = WeakKeyDictionary()


def fetch(home: Home) -> Path:
    """Download the ONNX model and try it. Nothing else in limbic downloads."""
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    try:
        from huggingface_hub import hf_hub_download
    except ImportError as error:
        raise LimbicError("The libraries for the model are not installed.", _INSTALL) from error
    try:
        with home.lock():
            _folder(home).mkdir(parents=True, exist_ok=True)
        for name in (TOKENIZER, MODEL):
            hf_hub_download(REPOSITORY, name, local_dir=_folder(home))
    except LimbicError:
        raise
    except Exception as error:  # its errors have no common base across versions
        raise LimbicError(f"Cannot fetch {REPOSITORY}: {excerpt(str(error))}", "Check the network.") from error
    embedder(home, "onnx")(["a test"])
    return _folder(home)


def likeness(home: Home, query: str, library: Library) -> tuple[Scores | None, str]:
    """The cosine of the query with each text, or None and the reason why recall goes without."""
    kind = home.config().semantic
    if kind == "off" or not library.texts:
        return None, OFF if kind == "off" else ""
    try:
        embed = embedder(home, kind)
        if library not in _matrices or _matrices[library][0] != kind:
            _matrices[library] = (kind, _vectors(home.cache / VECTORS, kind, embed, library.texts))
        return _matrices[library][1] @ embed([excerpt(query)])[0], ""
    except LimbicError as error:
        return None, f"Matched without the embedding model. {error}"


def embedder(home: Home, kind: str) -> Embed:
    if kind == "ollama":
        return lambda texts: _ollama(home.env.get("OLLAMA_HOST") or OLLAMA_HOST, texts)
    if not all((_folder(home) / name).is_file() for name in (MODEL, TOKENIZER)):
        raise LimbicError("It has not been fetched.", "Run `limbic recall --fetch-model`.")
    return _onnx(_folder(home))


def _folder(home: Home) -> Path:
    return home.path / "models" / REPOSITORY.partition("/")[2]


def _vectors(path: Path, kind: str, embed: Embed, texts: Sequence[str]) -> Scores:
    """The embedding of each text.

    Each text is embedded once. The file holds hashes and vectors, and forgetting anything deletes it.
    """
    keys = [fingerprint([FORMAT, kind, text]) for text in texts]
    try:
        with np.load(path) as stored:
            known = dict(zip(stored["keys"].tolist(), stored["vectors"], strict=True))
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
        known = {}
    fresh = {key: text for key, text in zip(keys, texts, strict=True) if key not in known}
    if fresh:
        known |= zip(fresh, embed(list(fresh.values())), strict=True)
    matrix = np.array([known[key] for key in keys], np.float32)
    if fresh:
        np.savez(data := io.BytesIO(), keys=np.array(keys), vectors=matrix.astype(np.float16))
        write_atomic(path, data.getvalue())
    return matrix


@cache
def _onnx(folder: Path) -> Embed:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or the import stores an id for this machine and reports to Microsoft
    try:
        import onnxruntime
        from tokenizers import Tokenizer

        loaded: Any = Tokenizer.from_file(str(folder / TOKENIZER))
        tokenizer = loaded.compile() if hasattr(loaded, "compile") else loaded  # the step is new in tokenizers 1.0
        session = onnxruntime.InferenceSession(str(folder / MODEL), providers=["CPUExecutionProvider"])
    except ImportError as error:
        raise LimbicError("Its libraries are not installed.", _INSTALL) from error
    except Exception as error:  # both libraries raise the bare class
        raise LimbicError(f"{folder} is damaged.", "Delete it, and run `limbic recall --fetch-model`.") from error

    def pooled(texts: list[str]) -> Scores:
        """The tokenizer's file has it cut and pad each text to 128 tokens. Padding that no text needs is dropped."""
        encoded = tokenizer.encode_batch(texts)
        ids, mask = (np.array([getattr(e, name) for e in encoded], np.int64) for name in ("ids", "attention_mask"))
        ids, mask = (rows[:, : mask.sum(1).max()] for rows in (ids, mask))
        states = session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids})[0]
        return _unit((states * mask[..., None]).sum(1))

    def embed(texts: Sequence[str]) -> Scores:
        order = sorted(range(len(texts)), key=lambda at: len(texts[at]))  # so that a batch needs little padding
        rows = [pooled([texts[at] for at in order[start : start + BATCH]]) for start in range(0, len(order), BATCH)]
        return np.concatenate(rows)[np.argsort(order)]

    return embed


def _ollama(host: str, texts: Sequence[str]) -> Scores:
    if ":" not in host:
        host += f":{OLLAMA_PORT}"
    base = host.rstrip("/") if "://" in host else f"http://{host}"
    rows = []
    try:
        for start in range(0, len(texts), BATCH):
            body = json.dumps({"model": OLLAMA_MODEL, "input": texts[start : start + BATCH]}).encode()
            request = urllib.request.Request(f"{base}/api/embed", body, {"Content-Type": "application/json"})
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
                request, timeout=OLLAMA_WAIT
            ) as reply:
                rows += json.load(reply)["embeddings"]
        return _unit(np.array(rows, np.float32).reshape(len(texts), -1))
    except (OSError, ValueError, KeyError, TypeError) as error:
        hint = f"Start it, and run `ollama pull {OLLAMA_MODEL}`."
        raise LimbicError(f"ollama at {host} gave no embeddings ({excerpt(str(error))}).", hint) from error


def _unit(rows: Scores) -> Scores:
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9), np.float32)
