import hashlib
import json
import os

from limbic_tui.agents import gemini
from tests.agents.histories import done, install, said, transcripts, turn_of, typed_session
from tests.builders import write_rows


def message(type, content, **fields):
    return {
        "id": f"{type}-{content}-id",
        "timestamp": "2026-03-02T09:00:00.000Z",
        "type": type,
        "content": content,
        **fields,
    }


def test_the_real_clients_chat():
    install(gemini)
    session = typed_session(gemini)
    assert done(session)[:5] == [
        ("command", "pip install requests", "blocked"),
        ("command", "ls missing", "failed"),
        ("edit", "a.py", "ok"),
        ("stop", "", "blocked"),
        ("stop", "", "ok"),
    ]
    assert turn_of(session, "make a file").steps[0].outcome == "denied"
    assert ("typed", "no, keep it short, see @a.py") in said(session)
    assert [step.command for step in turn_of(session, "delegate it").steps if step.agent][:1] == ["ls | tee seen"]
    assert [transcript.headless for transcript in transcripts(gemini)] == [False, True]


def test_the_older_form_is_one_document_in_a_folder_named_by_hash():
    folder = gemini.history_folder(os.environ)
    path = folder / hashlib.sha256(b"/w/shop").hexdigest() / "chats" / "session-2026-03-02T09-00-abcdef12.json"
    messages = [message("user", "add a cart"), message("gemini", "Done."), message("user", "/help")]
    write_rows(path, [{"sessionId": "abcdef12-3", "projectHash": "x", "messages": messages}])
    (folder.parent / "projects.json").write_text(json.dumps({"projects": {"/w/shop": "shop"}}))
    (session,) = transcripts(gemini)
    assert (session.session, session.cwd, said(session)) == ("abcdef12-3", "/w/shop", [("typed", "add a cart")])
    path.write_text('{"sessionId": "abc')
    assert gemini.read(gemini.source_of(path)).damaged_lines == 1


def test_a_rewind_keeps_the_words_and_marks_their_turns():
    rows = [
        {"sessionId": "s"},
        message("user", "a"),
        message("user", "b"),
        {"$rewindTo": "user-b-id"},
        message("user", "c"),
    ]
    write_rows(gemini.history_folder(os.environ) / "shop/chats/session-2026-03-02T09-00-s.jsonl", rows)
    assert [(turn.prompt.text, turn.rewound) for turn in typed_session(gemini).turns] == [
        ("a", False),
        ("b", True),
        ("c", False),
    ]
