"""The span extractor: an encoder with heads for a span, its polarity, and the premise's entailment."""

import torch
from torch import Tensor, nn
from transformers import PreTrainedModel

from .backbone import Dropout, EncoderInput, Network, Tensors, make_length_mask
from .losses import MASKED_LOGIT, compute_binary_loss, compute_class_loss

MAX_SPAN_PIECES = 24


class CrossAttention(nn.Module):
    """Equations 4 and 5: one head, with a span as the query over the whole row."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.query, self.key, self.value = (nn.Linear(width, width) for _ in range(3))

    def forward(self, spans: Tensor, states: Tensor, mask: Tensor) -> Tensor:
        query, key, value = self.query(spans), self.key(states), self.value(states)
        return nn.functional.scaled_dot_product_attention(query, key, value, attn_mask=mask[:, None])


class SpanExtractorNetwork(Network):
    """Scores span boundaries, span polarity and entailment for rows of a premise and a text."""

    def __init__(self, encoder: PreTrainedModel) -> None:
        super().__init__(encoder)
        width, self.options = self.config.hidden_size, self.config.absa
        self.dropout = Dropout()
        self.boundary = nn.Linear(width, 2)
        self.cross_attention = CrossAttention(width) if self.options["cross_attention"] else None
        self.polarity = nn.Linear(width, len(self.options["labels"]))
        self.entailment = nn.Linear(width, 1)
        # Initialize to "no span, not entailed": with a random head, the mask loop would run for every word.
        nn.init.zeros_(self.boundary.weight)
        nn.init.constant_(self.boundary.bias, -3.0)
        nn.init.constant_(self.entailment.bias, -1.0)

    def forward(self, batch: Tensors) -> Tensors:
        """Return the loss if `batch` holds targets, and otherwise logits.

        The logits are for the batch's `span_starts` and `span_ends` or, without those, for the best span
        from each position. Position 0 means "no span".
        """
        (states,) = self.encode_groups(EncoderInput(batch["ids"], batch["lengths"], batch["segments"]))
        with torch.autocast(states.device.type, enabled=False):
            start_logits, end_logits = self.boundary(self.dropout(states)).unbind(-1)
            start_logits = start_logits.masked_fill(batch["can_start"] == 0, MASKED_LOGIT)
            end_logits = end_logits.masked_fill(batch["can_end"] == 0, MASKED_LOGIT)
            if "span_starts" in batch:
                starts, ends = batch["span_starts"], batch["span_ends"]
            else:
                # Without the loop, every term has a positive end logit. Clamping selects the nearest.
                end_scores = end_logits if self.options["loop"] else end_logits.clamp(max=0)
                starts, ends = _select_best_spans(end_scores, batch["stretches"])
            outputs = {
                "start_logits": start_logits,
                "end_logits": end_logits,
                "ends": ends,
                "polarity": self._compute_polarity_logits(
                    states, starts, ends, make_length_mask(batch["lengths"], states.shape[1])
                ),
                "entailment": self.entailment(self.dropout(states[:, 0]))[:, 0],
            }
            return {"loss": self._compute_loss(outputs, batch)} if "entailed" in batch else outputs

    def _compute_polarity_logits(self, states: Tensor, starts: Tensor, ends: Tensor, mask: Tensor) -> Tensor:
        spans = (
            sum(torch.take_along_dim(states, boundary[..., None], dim=1) for boundary in (starts, ends)) / 2
        )
        if self.cross_attention:
            spans = spans + self.cross_attention(spans, states, mask)
        return self.polarity(self.dropout(spans))

    def _compute_loss(self, outputs: Tensors, targets: Tensors) -> Tensor:
        """Equation 13, the mean over rows. A row has one span or, with no loop, a label per position."""
        compute_boundary_loss = compute_class_loss if self.options["loop"] else compute_binary_loss
        losses = {
            "span": sum(
                compute_boundary_loss(outputs[f"{boundary}_logits"], targets[f"{boundary}_targets"])
                for boundary in ("start", "end")
            ),
            "polarity": compute_class_loss(outputs["polarity"], targets["span_labels"]),
            "entailment": compute_binary_loss(outputs["entailment"], targets["entailed"]),
        }
        weighted = [self.options["loss_weights"][name] * loss for name, loss in losses.items()]
        return torch.stack(weighted).sum() / len(targets["entailed"])


def _select_best_spans(end_logits: Tensor, region_ids: Tensor) -> tuple[Tensor, Tensor]:
    """Return the best end for each start. A span stays in one region: it crosses no premise or mask."""
    positions = torch.arange(end_logits.shape[1], device=end_logits.device)
    offsets = positions[None, :] - positions[:, None]
    allowed = (
        (offsets >= 0) & (offsets < MAX_SPAN_PIECES) & (region_ids[:, :, None] == region_ids[:, None, :])
    )
    ends = end_logits[:, None, :].masked_fill(~allowed, 2 * MASKED_LOGIT).argmax(-1)
    return positions.expand_as(ends), ends
