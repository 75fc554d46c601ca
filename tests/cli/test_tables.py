from limbic_tui.cli.tables import table, wrapped_table

LONG_ID = "never-edit-generated-files-by-hand-in-the-billing-service"


def test_numbers_stand_to_the_right_and_wide_letters_line_up():
    assert table(("name", "n", "text"), [("日本語", 1234, "a"), ("b", 5, "")]).split("\n") == [
        "name        n  text",
        "日本語  1,234  a",
        "b           5",
    ]


def test_a_cell_stays_text():
    words = "[red]no[/red] [/] :smile: \\[x]"
    assert table(("text",), [(words,), ("two\nlines",)]).split("\n") == ["text", words, "two lines"]


def test_a_narrow_terminal_neither_wraps_nor_cuts_a_row(monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    text = " ".join(["word"] * 60)
    assert table(("id", "text"), [(LONG_ID, text)]).split("\n")[1:] == [f"{LONG_ID}  {text}"]


def test_the_last_column_wraps_under_itself(monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    rows = [("edits", "5%", "one two three four five six seven"), ("runs", "50%", "")]
    assert wrapped_table(None, rows, "  ").split("\n") == [
        "  edits   5%  one two three four five",
        "              six seven",
        "  runs   50%",
    ]


def test_a_word_with_no_room_beside_its_row_goes_under_it_whole(monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    assert wrapped_table(None, [("edits", "5%", LONG_ID)]).split("\n") == ["edits  5%", f"    {LONG_ID}"]
