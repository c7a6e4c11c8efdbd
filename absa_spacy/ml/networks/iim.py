"""The blocks of the IIM paper between its encoder and its softmax. Equation numbers are the paper's."""

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from .backbone import Dropout, Tensors

_INITIAL_SCALE = 0.1  # scales the first weights of a residual branch, so that it starts near the identity


class Attention(nn.Module):
    """Equations 1 and 2: features F give the queries and values, and the context H gives the keys."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.query, self.key, self.value = (nn.Linear(width, width, bias=False) for _ in range(3))

    def forward(self, features: Tensor, context: Tensor, mask: Tensor) -> Tensor:
        query, key, value = self.query(features), self.key(context), self.value(features)
        return nn.functional.scaled_dot_product_attention(query, key, value, attn_mask=mask)


class InteractiveAttention(nn.Module):
    """IIA, equation 3: attention over the candidate boundary words and the candidate emotion words."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.boundary, self.emotion = Attention(width), Attention(width)
        self.merge = nn.Linear(2 * width, width, bias=False)

    def forward(self, context: Tensor, boundary_words: Tensor, emotion_words: Tensor, mask: Tensor) -> Tensor:
        boundary = self.boundary(context * boundary_words[..., None], context, mask[:, None])
        emotion = self.emotion(context * emotion_words[..., None], context, mask[:, None])
        return torch.tanh(self.merge(torch.cat([boundary, emotion], dim=-1)))


class PositionAwareModule(nn.Module):
    """SAM, equations 4 to 8: a GRU-like recurrence that passes a boundary hint to the next word."""

    def __init__(self, width: int, gate_input_width: int) -> None:
        super().__init__()
        self.gates = nn.Linear(gate_input_width, 2 * width)
        self.content = nn.Linear(width, width)
        self.recurrent = nn.Linear(width, 3 * width, bias=False)
        scale_initial_weights(self.content)

    def forward(self, gate_features: Tensor, context: Tensor) -> Tensor:
        gate_inputs, contents = self.gates(gate_features), self.content(context)
        width = contents.shape[-1]
        state = torch.zeros_like(context[:, 0])
        states = []
        for gate_input, content in zip(gate_inputs.unbind(1), contents.unbind(1), strict=True):
            recurrent_gates, recurrent_content = self.recurrent(state).split([2 * width, width], dim=-1)
            reset, update = torch.sigmoid(gate_input + recurrent_gates).chunk(2, dim=-1)
            candidate = torch.tanh(content + reset * recurrent_content)
            hint = torch.tanh(content + recurrent_content)
            state = (1 - update) * candidate + update * (state + hint)
            states.append(state)
        return torch.stack(states, dim=1)


class SyntaxGraph(nn.Module):
    """Syn-AttGCN: equation 9 over the dependency tree, then attention over each word's neighbours."""

    def __init__(self, width: int, depth: int) -> None:
        super().__init__()
        self.layers = nn.ModuleList(nn.Linear(width, width) for _ in range(depth))
        self.attention = Attention(width)

    def forward(self, context: Tensor, governors: Tensor) -> Tensor:
        word_count = governors.shape[1]
        arcs = nn.functional.one_hot(governors.clamp(min=0), word_count).bool() & (governors >= 0)[..., None]
        neighbours = arcs | arcs.mT | torch.eye(word_count, dtype=torch.bool, device=arcs.device)
        scale = neighbours.sum(-1).rsqrt()
        adjacency = scale[:, :, None] * neighbours * scale[:, None, :]
        nodes = context
        for layer in self.layers:
            nodes = torch.sigmoid(adjacency @ layer(nodes))
        nodes = nodes - 0.5  # centre the sigmoid's output, whose offset would dominate its variation
        return nodes + self.attention(nodes, context, neighbours)


class Blocks(nn.Module):
    """Maps word states to `[H; G; T]`, without the disabled parts. With all disabled, to the states."""

    def __init__(
        self,
        width: int,
        head_count: int,
        *,
        lstm: bool,
        iia: bool,
        sam: bool,
        transformer: bool,
        gcn_layers: int,
    ) -> None:
        super().__init__()
        self.dropout = Dropout()
        self.lstm = nn.LSTM(width, width // 2, batch_first=True, bidirectional=True) if lstm else None
        self.iia = InteractiveAttention(width) if iia else None
        self.sam = PositionAwareModule(width, (1 + iia) * width) if sam else None
        self.transformer = _build_transformer_layer(width, head_count) if transformer else None
        self.gcn = SyntaxGraph(width, gcn_layers) if gcn_layers else None
        self.has_interaction_channel = iia or sam or transformer
        self.output_width = width * (1 + bool(gcn_layers) + self.has_interaction_channel)

    def forward(self, states: Tensor, mask: Tensor, syntax: Tensors) -> Tensor:
        context = states
        if self.lstm:
            packed = pack_padded_sequence(states, mask.sum(1).cpu(), batch_first=True, enforce_sorted=False)
            with torch.autocast(states.device.type, enabled=False):
                context = states + pad_packed_sequence(self.lstm(packed)[0], batch_first=True)[0]
        features = [context]
        if self.gcn:
            features.append(self.gcn(context, syntax["governors"]))
        if self.has_interaction_channel:
            features.append(self._compute_interaction_channel(context, mask, syntax))
        return self.dropout(torch.cat(features, dim=-1))

    def _compute_interaction_channel(self, context: Tensor, mask: Tensor, syntax: Tensors) -> Tensor:
        gate_features = [context]
        if self.iia:
            gate_features.append(self.iia(context, syntax["boundary_words"], syntax["emotion_words"], mask))
        output = context + (
            self.sam(torch.cat(gate_features, dim=-1), context) if self.sam else sum(gate_features[1:])
        )
        return self.transformer(output, src_key_padding_mask=~mask) if self.transformer else output


def _build_transformer_layer(width: int, head_count: int) -> nn.Module:
    layer = nn.TransformerEncoderLayer(width, head_count, 2 * width, batch_first=True, norm_first=True)
    scale_initial_weights(layer.self_attn.out_proj, layer.linear2)
    return layer


@torch.no_grad()
def scale_initial_weights(*layers: nn.Module) -> None:
    """Scale down the parameters of `layers`, in place."""
    for layer in layers:
        for weight in layer.parameters():
            weight.mul_(_INITIAL_SCALE)
