from limbic_tui.store.foreign import remove_emptied_skills


def test_a_removed_skill_leaves_no_empty_folder_and_takes_no_other_file(tmp_path):
    skills = tmp_path / "skills"
    removed = [skills / name / file for name in ("bare", "added-to") for file in ("SKILL.md", "agents/openai.yaml")]
    for path in removed:
        path.parent.mkdir(parents=True, exist_ok=True)
    (skills / "added-to" / "notes.md").write_text("Mine.")
    remove_emptied_skills(removed)
    assert sorted(skills.rglob("*")) == [skills / "added-to", skills / "added-to" / "notes.md"]
