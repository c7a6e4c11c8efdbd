import random

import pytest
import spacy
import tiny
import torch
from thinc.api import fix_random_seed
from transformers import AutoModelForMaskedLM

from absa_spacy import AbsaError
from absa_spacy.ml.networks.backbone import as_tensors
from absa_spacy.pipeline.tagger.inputs import build_window_arrays
from absa_spacy.text.windows import make_batch_windows
from absa_spacy.training.batches import GoldBatches
from absa_spacy.training.config import TrainerConfig
from absa_spacy.training.export import export_tagger
from absa_spacy.training.post_training import post_train_encoder
from absa_spacy.training.pruning import prune_feed_forward, prune_layers
from absa_spacy.training.soft_labels import TeacherEnsemble, load_batches, save_batches
from absa_spacy.training.trainer import train_steps

TEXTS = [tiny.parse_record(sentence).text for sentence in tiny.SENTENCES]


def build_untrained(backbone, teacher):
    """Return a pipeline with the heads of `teacher`, and its tagger."""
    fix_random_seed(0)
    nlp = tiny.make_pipeline("absa_tagger", backbone)
    pipe = nlp.get_pipe("absa")
    pipe.model.build_network(teacher.model.options)
    pipe.finalize_loading()
    return nlp, pipe


def test_a_student_with_another_tokenizer_learns_the_teachers_predictions(tagger, tmp_path):
    teacher = tagger.get_pipe("absa")
    nlp, student = build_untrained(tiny.make_backbone(tmp_path / "student", "roberta"), teacher)
    ensemble = TeacherEnsemble(
        [teacher, export_tagger(teacher).get_pipe("absa")], ["looks", "power", "price"]
    )
    save_batches(
        ensemble.generate_batches(TEXTS[:5] + TEXTS[7:8], student.model.wordpieces, 1024), tmp_path / "shard"
    )
    (batch,) = load_batches(tmp_path / "shard")
    train_steps(
        student.model.network,
        lambda _: batch,
        TrainerConfig(steps=160, learning_rate=4e-3, batch_size=1024, dropout=0),
    )
    student.categories = ["looks", "power", "price"]
    doc = nlp(TEXTS[0])
    assert [(a.text, a.polarity, [o.text for o in a.opinions], a.category) for a in doc._.aspects] == [
        ("design", "positive", ["Great"], "looks"),
        ("battery life", "negative", ["awful"], "power"),
    ]
    assert [sentence.polarity for sentence in doc._.sentiment.sentences] == ["conflict"]


def test_teachers_with_different_tokenizers_count_equally(tagger, tmp_path):
    first = tagger.get_pipe("absa")
    _, second = build_untrained(tiny.make_backbone(tmp_path / "b", "roberta"), first)
    name = f"boundary:{first.heads.scopes[0]}"
    one, other, both = (
        next(TeacherEnsemble(teachers).generate_batches(TEXTS[:1], first.model.wordpieces, 1024))[
            name
        ].astype(float)
        for teachers in ([first], [second], [first, second])
    )
    assert one != pytest.approx(other, abs=0.1)
    assert both == pytest.approx((one + other) / 2, abs=1e-3)


@pytest.mark.parametrize("interrupted_step", [3, 7])  # before and after pruning
def test_a_resumed_run_equals_an_uninterrupted_one(tagger, backbone, tmp_path, interrupted_step):
    config = TrainerConfig(
        steps=10, learning_rate=1e-3, batch_size=30, prune_step=4, pruned_width=64, checkpoint_interval=2
    )

    def train_weights(checkpoint_path, stop=None):
        _, pipe = build_untrained(backbone, tagger.get_pipe("absa"))
        pipe.category_sampler.paraphrase = True
        batches = GoldBatches(pipe, [(tiny.make_gold_docs(), 1.5)], config.batch_size, seed=0)
        random.seed()
        train_steps(
            pipe.model.network,
            batches.__getitem__,
            config,
            checkpoint_path=checkpoint_path,
            track_progress=lambda steps: steps[:stop],
        )
        return torch.cat([weight.flatten() for weight in pipe.model.network.parameters()])

    train_weights(tmp_path / "checkpoint", interrupted_step)
    assert torch.equal(train_weights(tmp_path / "checkpoint"), train_weights(None))


def test_the_trainer_sets_every_dropout(tagger, backbone):
    _, pipe = build_untrained(backbone, tagger.get_pipe("absa"))
    network, batches = pipe.model.network, GoldBatches(pipe, [(tiny.make_gold_docs(), 1)], 30, seed=0)
    train_steps(
        network, batches.__getitem__, TrainerConfig(steps=1, learning_rate=1e-3, batch_size=30, dropout=0.2)
    )
    assert {module.p for module in network.modules() if isinstance(module, torch.nn.Dropout)} == {0.2}


def test_a_layer_index_out_of_range_is_refused(tagger):
    with pytest.raises(AbsaError, match="indices from 0 to 1"):
        prune_layers(tagger.get_pipe("absa").model.network, [0, 2])


def test_sampling_weights_set_the_size_of_an_epoch(tagger):
    pipe, docs = tagger.get_pipe("absa"), tiny.make_gold_docs()
    assert GoldBatches(pipe, [(docs, 3), (docs, 0)], batch_size=1, seed=0).epoch_length == 3 * len(docs)
    with pytest.raises(AbsaError, match="sampling weight of 0"):
        GoldBatches(pipe, [(docs, 0)], batch_size=1, seed=0)


def test_post_training_saves_a_changed_backbone(backbone, tmp_path):
    config = TrainerConfig(steps=3, learning_rate=1e-3, batch_size=256)
    post_train_encoder(backbone, TEXTS * 3, config, tmp_path / "encoder")
    before, after = (
        AutoModelForMaskedLM.from_pretrained(path).bert for path in (backbone, tmp_path / "encoder")
    )
    assert not torch.equal(
        before.encoder.layer[0].output.dense.weight, after.encoder.layer[0].output.dense.weight
    )
    assert (
        tiny.train_pipeline(tiny.make_pipeline("absa_tagger", str(tmp_path / "encoder")), 1)
        .get_pipe("absa")
        .labels
    )


def test_pruning_removes_the_unused_neurons_and_the_result_saves_and_exports(backbone, tmp_path):
    nlp = tiny.train_pipeline(tiny.make_pipeline("absa_tagger", backbone), 1)
    pipe = nlp.get_pipe("absa")
    model = pipe.model
    batches = [as_tensors(GoldBatches(pipe, [(tiny.make_gold_docs(), 1)], 1024, seed=0)[0])]
    for layer in model.network.encoder.encoder.layer:
        layer.output.dense.weight.data[:, ::2] = 0
    inputs = build_window_arrays(make_batch_windows(TEXTS[:1], model.wordpieces), model.wordpieces)
    before = model.predict(inputs)["scores"]
    rounding = abs(export_tagger(pipe).get_pipe("absa").model.predict(inputs)["scores"] - before).max()
    with pytest.raises(AbsaError, match="from 1 to 128"):
        prune_feed_forward(model.network, 129, batches)
    prune_feed_forward(model.network, 64, batches)
    nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path).get_pipe("absa")
    assert loaded.model.predict(inputs)["scores"] == pytest.approx(before, abs=1e-5)
    exported = export_tagger(loaded).get_pipe("absa").model
    assert exported.weights.tensors["encoder.encoder.layer.0.output.dense.weight"].shape == (64, 64)
    assert exported.predict(inputs)["scores"] == pytest.approx(before, abs=2 * float(rounding))
