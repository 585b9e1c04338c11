"""The manual's examples print what it shows, the notebook runs, and every public name is described."""

import doctest
import inspect
import json
import re
from pathlib import Path

import backtrack
from backtrack import cp

ROOT = Path(__file__).parents[2]


def blocks_in(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(), re.MULTILINE | re.DOTALL)


def test_the_examples_print_what_the_pages_show(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
    for page in (ROOT / "README.md", ROOT / "docs/python.md"):
        runner.run(doctest.DocTestParser().get_doctest("\n".join(blocks_in(page, "pycon")), {}, page.name, None, 0))
    assert runner.tries > 0 == runner.failures


def test_the_notebook_runs():
    cells = json.loads((ROOT / "docs/permutations-to-queens.ipynb").read_text())["cells"]
    names = {}
    for cell in cells:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    assert names["queens"].count() == names["pruned"].count() == backtrack.search(names["model"]).count() == 92
    assert backtrack.check(names["pruned"]) and not backtrack.check(names["hasty"])


def test_every_public_name_has_a_docstring():
    for module in (backtrack, cp):
        for name in module.__all__:
            if callable(thing := getattr(module, name)):
                assert thing.__doc__, name
                own = inspect.getmembers(thing, inspect.isfunction) if inspect.isclass(thing) else []
                assert [member for member, each in own if member[0] != "_" and not inspect.getdoc(each)] == []
