import json

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.agents import lines, output
from limbic_tui.agents.files import files_under
from limbic_tui.model.transcript import Reading
from tests.systems import needs_links

OBJECTS = msgspec.json.Decoder(dict)
A, B, C = (b'{"n":%d}' % n for n in (1, 2, 3))


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "f").write_bytes(data)
        reading = Reading()
        return [row["n"] for row in lines.rows(str(tmp_path / "f"), OBJECTS, reading)], reading.damaged_lines

    return read


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"", ([], 0)),
        (A + b"\r\n\n \t\n" + B, ([1, 2], 0)),
        (A + B + b"\n" + C, ([1, 2, 3], 0)),
        (b"\0" * 50 + A + b"\0\0" + B + b"\n\0\0\0", ([1, 2], 0)),
        (A + b'\n{"n":2,"text":"half wri', ([1], 0)),
        (A + b'\n{"n":2,"text":"cut\n' + C, ([1, 3], 1)),
        (b'{"n":1,"a":{"n":9},"text":"cut' + B + b"\n", ([2], 1)),
        (A + b'{"n":2,"te\n', ([1], 1)),
        (b"[1]\n42\nnonsense\n" + A, ([1], 3)),
        (b'{"n":' + b"[" * 100_000 + b"]" * 100_000 + b"}\n" + A, ([1], 1)),
        (b'{"n":1,"deep":' + b"[" * 200 + b"]" * 200 + b"}", ([1], 0)),
        ('{"n":"a\u2028b\x85c"}\n'.encode(), (["a\u2028b\x85c"], 0)),
        (b'{"n":"caf\xe9"}\n', (["caf\ufffd"], 0)),
        (rb'{"n":"\ud83e \ud83e\udd16 \\ud83e \uDD16"}', (["\ufffd 🤖 \\ud83e \ufffd"], 0)),
    ],
    ids=range(14),
)
def test_damage(read, data, expected):
    assert read(data) == expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_encodings(read, encoding):
    assert read('{"type":"user","n":"été →"}\r\n{"n":2}\r\n'.encode(encoding)) == (["été →", 2], 0)


def test_a_line_over_the_limit_is_skipped_and_counted(read, monkeypatch):
    monkeypatch.setattr(lines, "CHUNK", 16)
    monkeypatch.setattr(lines, "LINE_LIMIT", 100)
    assert read(A + b'\n{"n":"' + b"x" * 500 + b'"}\n' + C) == ([1, 3], 1)


@given(st.lists(st.text() | st.none()), st.integers(1, 64))
def test_whole_records_survive_junk_between_them_at_any_chunk_size(read, monkeypatch, texts, chunk):
    monkeypatch.setattr(lines, "CHUNK", chunk)
    written = ['{"n": tru' if text is None else json.dumps({"n": text}, ensure_ascii=False) for text in texts]
    data = "".join(line + "\n" for line in written).encode()
    assert read(data) == ([text for text in texts if text is not None], texts.count(None))


@given(st.lists(st.text(max_size=12), max_size=20), st.integers(0, 300), st.booleans())
def test_the_ends_of_an_output_are_its_own(words, times, ascii):
    text = " ".join(words * times)
    kept = output.ends_of(msgspec.Raw(json.dumps(text, ensure_ascii=ascii).encode()))
    start, _, end = kept.partition(output.GAP)
    assert len(kept) <= 2 * output.END_SIZE + len(output.GAP)
    assert kept == text or (text.startswith(start) and text.endswith(end))


def test_an_output_is_not_cut_inside_a_secret():
    text = "x " * (output.END_SIZE // 2 - 10) + "ghp_" + "a1" * 18 + " y" * 5000
    assert "ghp_" not in output.ends_of(msgspec.Raw(json.dumps(text).encode())) + output.ends(text)


@needs_links
def test_links_are_followed_once(tmp_path):
    for name in ("history/a", "elsewhere"):
        (tmp_path / name).mkdir(parents=True)
        (tmp_path / name / "s.jsonl").touch()
    (tmp_path / "history/a/loop").symlink_to(tmp_path / "history")
    (tmp_path / "history/b").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "history/gone.jsonl").symlink_to(tmp_path / "nothing")
    assert files_under(tmp_path / "history", ".jsonl") == [str(tmp_path / f"history/{n}/s.jsonl") for n in "ab"]
