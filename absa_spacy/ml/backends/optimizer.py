"""The optimizer of every training loop: torch's fused AdamW, which is four times as fast as Thinc's."""

import torch
from torch import nn


class AdamW(torch.optim.AdamW):
    """Weights outside the pretrained encoder learn `head_rate` times as fast. Only matrices decay."""

    def __init__(self, module: nn.Module, head_rate: float, betas: tuple[float, float], eps: float) -> None:
        groups: dict[tuple[bool, bool], list[torch.Tensor]] = {}
        for name, weight in module.named_parameters():
            if weight.requires_grad:
                groups.setdefault((name.startswith("encoder."), weight.ndim > 1), []).append(weight)
        parameter_groups = [
            {"params": weights, "rate_multiplier": 1 if is_pretrained else head_rate, "decays": is_matrix}
            for (is_pretrained, is_matrix), weights in groups.items()
        ]
        super().__init__(parameter_groups, betas=betas, eps=eps, fused=True)

    def apply_gradients(self, learning_rate: float, weight_decay: float, max_gradient_norm: float) -> None:
        """Clip the accumulated gradients, unless `max_gradient_norm` is 0, take a step, and clear them."""
        for group in self.param_groups:
            group["lr"] = learning_rate * group["rate_multiplier"]
            group["weight_decay"] = weight_decay * group["decays"]
        if max_gradient_norm:
            weights = [weight for group in self.param_groups for weight in group["params"]]
            nn.utils.clip_grad_norm_(weights, max_gradient_norm)
        self.step()
        self.zero_grad()


def set_dropout(module: nn.Module, probability: float) -> None:
    """Set every dropout layer of `module` to `probability`."""
    for layer in module.modules():
        if isinstance(layer, nn.Dropout):
            layer.p = probability
