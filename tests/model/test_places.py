import subprocess

import pytest

from limbic_tui.core.repo import slug
from limbic_tui.model.places import Places, unslug


def settled(*folders, repository=True):
    places = Places([])
    for folder in folders:
        places.project_of(folder, repository=repository)
    while stray := places.stray():
        places.merge(*stray)
    return sorted(places.projects)


@pytest.mark.parametrize(
    "part",
    [
        "/home/ada/code/shop/web/src",
        "/home/ada/code/shop/.claude/worktrees/brave-otter",
        "/home/ada/code/shop/.worktrees/feat/cart",
        "/home/ada/code/shop.worktrees/cart",
        "/home/ada/.codex/worktrees/1f5d/shop",
        "/home/ada/.tool/worktrees/shop/cart",
        "/home/ada/conductor/workspaces/shop/lima",
    ],
)
def test_a_folder_that_is_gone_joins_its_repository_in_either_order(part):
    assert settled(part, "/home/ada/code/shop") == settled("/home/ada/code/shop", part) == ["/home/ada/code/shop"]


def test_windows_paths_keep_their_spelling():
    assert settled(r"E:\Mes projets\été\.claude\worktrees\a", r"E:\Mes projets\été\src") == [r"E:\Mes projets\été"]


def test_a_worktree_of_one_of_two_namesakes_is_left_to_the_person():
    assert len(settled("/w/red/api", "/w/blue/api", "/home/ada/.codex/worktrees/1f5d/api")) == 3


def test_neither_a_home_nor_a_plain_folder_swallows_the_projects_below_it():
    assert len(settled("/home/ada", "/home/ada/shop")) == 2
    assert len(settled("/home/ada/code", "/home/ada/code/shop", repository=False)) == 2


def test_clones_of_one_remote_are_one_project(tmp_path):
    for name, url in (("a", "git@example.com:team/shop.git"), ("b", "https://me:pw@example.com/team/shop")):
        subprocess.run(["git", "init", "-q", tmp_path / name], check=True)
        subprocess.run(["git", "-C", tmp_path / name, "remote", "add", "origin", url], check=True)
    places = Places([])
    assert places.project_of(str(tmp_path / "a")) == places.project_of(str(tmp_path / "b")) == str(tmp_path / "a")
    assert places.projects[str(tmp_path / "a")].remote == "example.com/team/shop"


def test_a_long_folder_is_found_by_the_slug_that_claude_code_gives_it(tmp_path):
    folder = tmp_path / ("a" * 120) / ("b" * 120) / "shop"
    folder.mkdir(parents=True)
    name = slug(str(folder))
    assert len(name) < 210 and unslug(name) == str(folder)
