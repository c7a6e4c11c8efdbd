"""A student's training batches, whose targets are the mean of several teachers' probabilities."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import load_file, save_file
from torch import Tensor

from ..core.arrays import Array, Arrays
from ..core.files import write_atomically
from ..ml.heads import IGNORED
from ..ml.networks.backbone import Tensors, as_tensors, make_length_mask
from ..ml.networks.tagger import BINARY_TARGETS, CATEGORY_TARGETS, compute_target_logits
from ..pipeline.tagger.inputs import build_name_arrays, build_window_arrays
from ..pipeline.tagger.pipe import Tagger
from ..pipeline.tagger.spans import SpanIndices, find_best_spans
from ..pipeline.tagger.targets import build_span_arrays
from ..text.batches import group_by_length
from ..text.windows import Window, make_windows
from ..text.wordpieces import Wordpieces

_SPAN_FLOOR = 0.08  # the minimum probability of a span that gets polarity, link and category targets
# Of the names sampled for a batch, it keeps some that match one of its windows, and some others.
_SAMPLED_NAMES, _MATCHING_NAMES, _OTHER_NAMES = 400, 20, 4


class TeacherEnsemble:
    """Taggers with the same heads, in PyTorch or exported.

    Args:
        teachers: They count equally.
        query_texts: Category names to sample from, the frequent ones repeated. Needs the category head.
    """

    def __init__(self, teachers: Sequence[Tagger], query_texts: Sequence[str] = ()) -> None:
        self.models, self.heads = [teacher.model for teacher in teachers], teachers[0].heads
        self.query_texts, names = query_texts, sorted(set(query_texts))
        self._name_vectors = [
            dict(zip(names, teacher.encode_names(names), strict=True)) if names else {}
            for teacher in teachers
        ]

    def generate_batches(
        self, sentences: Sequence[str], student: Wordpieces, batch_size: int
    ) -> Iterator[Arrays]:
        """Yield batches of about `batch_size` wordpieces, with inputs for the tokenizer `student`.

        A sentence is left out if the tokenizers split it into different words, or it needs several windows.
        """
        tokenizers = [student, *(model.wordpieces for model in self.models)]
        splits = ([make_windows(sentence, tokenizer) for tokenizer in tokenizers] for sentence in sentences)
        rows = [[windows[0] for windows in split] for split in splits if _is_same_window(split)]
        groups = group_by_length(
            [len(own.ids) + 2 for own, *_ in rows], max_pieces=batch_size, max_padding_ratio=0.5
        )
        names = [self._sample_names() for _ in groups]
        student_batches, *teacher_batches = (
            [[rows[index][column] for index in group] for group in groups]
            for column in range(len(tokenizers))
        )
        predictions = [
            model.predict_all(
                [
                    _build_inputs(model.wordpieces, vectors, *batch)
                    for batch in zip(batches, names, strict=True)
                ]
            )
            for model, vectors, batches in zip(self.models, self._name_vectors, teacher_batches, strict=True)
        ]
        for windows, sampled_names, *outputs in zip(student_batches, names, *predictions, strict=True):
            inputs = build_window_arrays(windows, student)
            targets = self._compute_targets(list(map(as_tensors, outputs)), inputs["word_counts"].tolist())
            if sampled_names:
                inputs |= build_name_arrays(
                    [sampled_names[column] for column in _select_names(targets)], student
                )
            yield inputs | {name: tensor.contiguous().numpy() for name, tensor in targets.items()}

    def _sample_names(self) -> list[str]:
        return sorted(set(random.choices(self.query_texts, k=_SAMPLED_NAMES))) if self.query_texts else []

    def _compute_targets(self, outputs: list[Tensors], word_counts: list[int]) -> Tensors:
        mask = make_length_mask(torch.tensor(word_counts), max(word_counts))
        terms, opinions = (self._find_spans(kind, outputs, word_counts) for kind in ("boundary:", "opinion:"))
        spans = as_tensors(build_span_arrays(terms, opinions, mask.shape[1]))
        logits = [compute_target_logits(self.heads, output, mask, spans) for output in outputs]
        targets = {name: _average_probabilities(name, [each[name] for each in logits]) for name in logits[0]}
        for name in targets:
            if ":" in name:
                targets[name] *= mask[..., None]
            elif name == "links":
                targets[name].masked_fill_(~mask[spans["term_rows"]], IGNORED)
            elif name == "category_labels":
                targets[name] *= targets["window_categories"][..., None]
        return spans | {name: target.half() for name, target in targets.items()}

    def _find_spans(self, prefix: str, outputs: list[Tensors], word_counts: list[int]) -> list[SpanIndices]:
        """Return the probable spans of every head whose name starts with `prefix`."""
        spans: set[SpanIndices] = set()
        for name, columns in self.heads.columns.items():
            if name.startswith(prefix):
                tags = _average_probabilities(name, [output["scores"][..., columns] for output in outputs])
                spans.update(span[:3] for span in find_best_spans(tags.numpy(), word_counts, _SPAN_FLOOR))
        return sorted(spans)


def save_batches(batches: Iterable[Arrays], path: Path) -> None:
    """Write `batches` to the safetensors file `path`, atomically."""
    arrays = {
        f"{index}/{name}": array for index, batch in enumerate(batches) for name, array in batch.items()
    }
    with write_atomically(path) as temporary_path:
        save_file(arrays, temporary_path)


def load_batches(path: Path) -> list[Arrays]:
    """Return the batches that `save_batches` wrote to `path`, in order."""
    batches: defaultdict[int, Arrays] = defaultdict(dict)
    for key, array in load_file(path).items():
        index, name = key.split("/")
        batches[int(index)][name] = array
    return [batches[index] for index in sorted(batches)]


def _is_same_window(splits: list[list[Window]]) -> bool:
    return all(len(windows) == 1 and windows[0].ends == splits[0][0].ends for windows in splits)


def _build_inputs(
    wordpieces: Wordpieces, vectors: dict[str, Array], windows: list[Window], names: list[str]
) -> Arrays:
    name_inputs = {"name_vectors": np.stack([vectors[name] for name in names])} if names else {}
    return build_window_arrays(windows, wordpieces) | name_inputs


def _select_names(targets: Tensors) -> list[int]:
    """Reduce the category targets to a few names' columns, and return those columns."""
    probabilities = targets["window_categories"].float()
    matching = torch.multinomial(probabilities + 1e-9, 1)[:, 0].tolist()
    random.shuffle(matching)
    others = random.choices(range(probabilities.shape[1]), k=_OTHER_NAMES)
    columns = sorted({*list(dict.fromkeys(matching))[:_MATCHING_NAMES], *others})
    for name in targets.keys() & {*CATEGORY_TARGETS, "category_labels"}:
        targets[name] = targets[name][:, columns]
    return columns


def _average_probabilities(name: str, logits: list[Tensor]) -> Tensor:
    stacked = torch.stack(logits)
    return (stacked.sigmoid() if name in BINARY_TARGETS else stacked.softmax(-1)).mean(0)
