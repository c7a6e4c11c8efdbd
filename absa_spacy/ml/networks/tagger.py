"""The tagger: an encoder, IIM's blocks, and one linear map from each word to all its scores."""

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize
from transformers import PreTrainedModel

from ..heads import CATEGORY_SCALE, OUTSIDE, PAIR_WIDTH, Heads
from .backbone import EncoderInput, Network, Tensors, make_length_mask
from .iim import Blocks
from .losses import MASKED_LOGIT, compute_binary_loss, compute_class_loss

CATEGORY_TARGETS = ("term_categories", "opinion_categories", "window_categories")
BINARY_TARGETS = ("links", "sentence_labels", *CATEGORY_TARGETS)  # the other targets choose one class
_LOSS_WEIGHTS = {"links": 0.5, "category_labels": 0.5, "opinion_categories": 0.5}
_INITIAL_BIASES = {"salience": -8.0, "distance": -2.0, "sentence": -3.0}


class TaggerNetwork(Network):
    """`config.absa` holds the keyword arguments of its Heads and its Blocks."""

    def __init__(self, encoder: PreTrainedModel) -> None:
        super().__init__(encoder)
        config = self.config
        self.heads = Heads(**config.absa["heads"])
        self.blocks = Blocks(config.hidden_size, config.num_attention_heads, **config.absa["blocks"])
        self.head = nn.Linear(self.blocks.output_width, self.heads.width)
        with torch.no_grad():  # most words are outside every span
            for name, columns in self.heads.columns.items():
                if name.startswith(("boundary:", "opinion:")):
                    self.head.bias[columns.start + OUTSIDE] = 4.0
                elif name in _INITIAL_BIASES:
                    self.head.bias[columns] = _INITIAL_BIASES[name]

    def forward(self, batch: Tensors) -> Tensors:
        """Return the loss if `batch` holds targets, and otherwise its names' vectors or its words' scores."""
        groups = {
            key: EncoderInput(batch[key], batch[lengths_key])
            for key, lengths_key in (("name_ids", "name_lengths"), ("ids", "lengths"))
            if key in batch
        }
        encoded = dict(zip(groups, self.encode_groups(*groups.values()), strict=True))
        outputs = {}
        if "name_ids" in batch:
            states = encoded["name_ids"]
            summed = (states * make_length_mask(batch["name_lengths"], states.shape[1])[..., None]).sum(1)
            outputs["name_vectors"] = CATEGORY_SCALE * normalize(summed, dim=-1)
        if "ids" not in batch:
            return outputs
        states = torch.take_along_dim(encoded["ids"], batch["first_pieces"][..., None], dim=1)
        mask = make_length_mask(batch["word_counts"], states.shape[1])
        features = self.blocks(states, mask, batch)
        with torch.autocast(states.device.type, enabled=False):
            scores = self.head(features.float())
            names = outputs.get("name_vectors", batch.get("name_vectors"))
            outputs = {"scores": scores} if names is None else {"scores": scores, "matches": states @ names.T}
            if "keep_states" in batch:
                outputs["states"] = states
            return {"loss": self._compute_loss(outputs, mask, batch)} if "term_rows" in batch else outputs

    def _compute_loss(self, outputs: Tensors, mask: Tensor, targets: Tensors) -> Tensor:
        """Return the negative log-likelihood of every labelled layer, as the mean over windows."""
        losses = [
            _LOSS_WEIGHTS.get(name, 1)
            * (compute_binary_loss if name in BINARY_TARGETS else compute_class_loss)(logits, targets[name])
            for name, logits in compute_target_logits(self.heads, outputs, mask, targets).items()
            if name in targets  # a teacher may lack a head
        ]
        return torch.stack(losses).sum() / len(mask)


def compute_target_logits(heads: Heads, outputs: Tensors, mask: Tensor, spans: Tensors) -> Tensors:
    """Return the logits of the words, the windows and the given spans, each under its target's name.

    Args:
        heads: The layout of the columns of `outputs["scores"]`.
        outputs: The network's `scores` and, if category names were given, `matches`.
        mask: True for each word that is not padding.
        spans: The arrays of `build_span_arrays`.
    """
    columns = heads.columns
    scores = outputs["scores"]
    pooled = _pool_spans(scores, spans, "term")
    logits = {name: scores[..., columns[name]] for name in columns if ":" in name}
    if not heads.unified:
        logits["term_labels"] = pooled[:, columns["polarity"]]
    if heads.opinions:
        opinion_vectors = scores[spans["term_rows"], :, columns["opinion_vector"]]
        links = torch.einsum("td,twd->tw", pooled[:, columns["term_vector"]], opinion_vectors)
        biases = pooled[:, columns["distance"]].gather(1, spans["distances"])
        logits["links"] = links / PAIR_WIDTH**0.5 + biases
    if heads.statements:
        logits["opinion_labels"] = _pool_spans(scores[..., columns["opinion_polarity"]], spans, "opinion")
        word_logits = scores[..., columns["sentence"]].masked_fill(~mask[..., None], MASKED_LOGIT)
        logits["sentence_labels"] = word_logits.logsumexp(1)
    if "matches" in outputs:
        matches = outputs["matches"] + scores[..., columns["salience"]]
        logits["term_categories"] = _pool_spans(matches, spans, "term")
        if heads.statements:
            logits["opinion_categories"] = _pool_spans(matches, spans, "opinion")
        matches = matches.masked_fill(~mask[..., None], MASKED_LOGIT)
        logits["window_categories"] = matches.logsumexp(1)
        logits["category_labels"] = matches.softmax(1).mT @ scores[..., columns["polarity"]]
    return logits


def _pool_spans(scores: Tensor, spans: Tensors, kind: str) -> Tensor:
    return torch.einsum("tw,twc->tc", spans[f"{kind}_weights"], scores[spans[f"{kind}_rows"]])
