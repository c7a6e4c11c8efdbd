"""The packed encoder against the stock Hugging Face encoder."""

import copy
from functools import cache

import pytest
import torch
import transformers
from hypothesis import example, given, settings
from hypothesis import strategies as st

from absa_spacy import AbsaError
from absa_spacy.ml.networks.backbone import SUPPORTED_MODEL_TYPES, EncoderInput, Network, make_length_mask

VOCAB_SIZE, PAD_ID = 50, 1


def build_encoder(model_type, **options):
    torch.manual_seed(0)
    shape = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 32}
    # Large initial weights make attention depend on its keys, so that a wrong mask changes the output.
    config = transformers.AutoConfig.for_model(
        model_type, vocab_size=VOCAB_SIZE, pad_token_id=PAD_ID, initializer_range=0.3, **shape, **options
    )
    return transformers.AutoModel.from_config(config).eval()


@cache
def build_encoder_pair(model_type):
    stock = build_encoder(model_type)
    return stock, Network(copy.deepcopy(stock)).eval()


@pytest.mark.parametrize("model_type", SUPPORTED_MODEL_TYPES)
@settings(max_examples=8)
@given(row_lengths=st.lists(st.integers(1, 200), min_size=1, max_size=4), seed=st.integers(0, 1000))
@example(row_lengths=[66, 3, 140], seed=0)  # ModernBERT's sliding window first matters at 66 wordpieces
def test_the_packed_encoder_equals_the_stock_encoder(model_type, row_lengths, seed):
    stock, network = build_encoder_pair(model_type)
    generator = torch.Generator().manual_seed(seed)
    lengths = torch.tensor(row_lengths)
    mask = make_length_mask(lengths, max(row_lengths))
    ids = torch.randint(PAD_ID + 1, VOCAB_SIZE, mask.shape, generator=generator).masked_fill(~mask, PAD_ID)
    segments = torch.randint(2, mask.shape, generator=generator)
    stock_inputs = {"token_type_ids": segments} if getattr(stock.config, "type_vocab_size", 0) > 1 else {}
    with torch.no_grad():
        expected = stock(input_ids=ids, attention_mask=mask.long(), **stock_inputs).last_hidden_state
        first_row = EncoderInput(ids[:1, : row_lengths[0]], lengths[:1], segments[:1, : row_lengths[0]])
        actual_first, actual = network.encode_groups(first_row, EncoderInput(ids, lengths, segments))
    (actual_with_gradient,) = network.encode_groups(EncoderInput(ids, lengths, segments))
    torch.testing.assert_close(actual_with_gradient[mask], expected[mask], atol=1e-3, rtol=1e-3)
    torch.testing.assert_close(actual[mask], expected[mask], atol=1e-3, rtol=1e-3)
    torch.testing.assert_close(actual_first[0], expected[0][mask[0]], atol=1e-3, rtol=1e-3)


def test_frozen_layers_get_no_gradient():
    network = Network(build_encoder("roberta")).train()
    network.freeze_lower_layers(1)
    (states,) = network.encode_groups(EncoderInput(torch.full((2, 9), 5), torch.tensor([9, 3])))
    states.square().sum().backward()
    trained = {name for name, weight in network.named_parameters() if weight.grad is not None}
    assert trained == {name for name, _ in network.named_parameters() if ".layer.1." in name}


def test_padding_beyond_the_sliding_window_leaves_gradients_finite():
    network = Network(build_encoder("modernbert")).train()
    (states,) = network.encode_groups(EncoderInput(torch.full((2, 140), 5), torch.tensor([140, 3])))
    states.square().sum().backward()
    gradients = [weight.grad for weight in network.parameters() if weight.requires_grad]
    assert gradients and all(gradient.isfinite().all() for gradient in gradients)


@pytest.mark.parametrize(
    ("model_type", "options", "message"),
    [
        ("mobilebert", {}, "'mobilebert' is not supported. Choose one of these types: albert, bert"),
        ("mpnet", {}, "'mpnet' is not supported"),
        ("bert", {"is_decoder": True}, "is_decoder = true is not supported"),
    ],
)
def test_other_architectures_are_refused(model_type, options, message):
    with pytest.raises(AbsaError, match=message):
        Network(build_encoder(model_type, **options))
