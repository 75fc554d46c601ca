import pytest
from msgspec.structs import replace

from limbic_tui.detect.labelling.labeller import judge
from limbic_tui.detect.labelling.weights import load
from limbic_tui.model.event import MAY_TEACH
from training.corpus import invented_examples


def test_only_labels_that_can_teach_are_invented_as_lessons():
    assert {example.label for example in invented_examples() if example.lesson} <= MAY_TEACH


def test_weights_are_fitted_without_the_histories_held_out(tmp_path):
    fit = pytest.importorskip("training.fit", reason="needs the extra `train`", exc_type=ImportError)
    real = [replace(example, history=f"h{n % 5}") for n, example in enumerate(list(invented_examples())[::8])]
    table = fit.table_of(real)
    folds = fit.folds_of(table)
    rest = table.without(folds[0])
    assert sorted(name for fold in folds for name in fold) == [f"h{n}" for n in range(5)]
    assert set(rest.history) == set(table.history) - set(folds[0])
    fit.fit(rest).save(tmp_path / "weights.npz")
    judged = judge([example.exchange for example in real], load(tmp_path / "weights.npz"))
    agreed = sum(one.label.lesson == example.lesson for one, example in zip(judged, real, strict=True))
    assert agreed > 0.8 * len(real)
