"""An encoder's tokenizer, configured to truncate nothing and to parse no special token."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from tokenizers import Encoding, Regex, Tokenizer, normalizers, pre_tokenizers, processors

from .markup import ZERO_WIDTH_SPACE

if TYPE_CHECKING:
    from transformers import PreTrainedTokenizerBase

_MIN_CASED_RATIO = 0.01  # the fraction of capitalized wordpieces that makes a vocabulary cased
# BERT's vocabularies have no emoji, so those that carry a sentiment are replaced with a word.
_EMOJI = {
    " great ": "[😀😁😃😄😊😋😌😍😎😘😻🙂🤗🤩🥰🥳🤤☺👍👌👏🙌💪💯✨🌟🎉🏆✅❤♥💕💖💗💙💚💛💜🧡]",
    " awful ": "[😒😓😔😕😖😞😟😠😡😢😣😤😥😨😩😫😬😭😰😴🥱🙁☹🙄🤢🤮🤬🤦🥴🥶👎💩💔❌🚫🗑]",
    " okay ": "[😐😑😶🤷]",
    " fire ": "🔥",  # praise or an accident: the context decides
}
# The words of BERT's pre-tokenizer, each with the space before it.
_WORD = r" ?[^\s\p{P}\p{So}$+<=>^`|~]+| ?\S"


@dataclass(frozen=True)
class Wordpieces:
    """A tokenizer, and the ids of its special tokens."""

    tokenizer: Tokenizer
    cls: int
    sep: int
    pad: int
    mask: int

    @staticmethod
    def from_transformers(source: PreTrainedTokenizerBase) -> Wordpieces:
        """Return a reconfigured copy of the backbone's tokenizer `source`."""
        original = Tokenizer.from_str(source.backend_tokenizer.to_str())
        # With no special tokens and no truncation, a typed "[MASK]" is plain text and nothing is cut.
        tokenizer = Tokenizer(original.model)
        tokenizer.normalizer, tokenizer.pre_tokenizer = original.normalizer, original.pre_tokenizer
        if isinstance(original.normalizer, normalizers.BertNormalizer):
            # Checkpoints with no tokenizer config, such as SpanBERT's, get the casing wrong.
            pieces = tokenizer.get_vocab()
            cased = sum(piece[0].isupper() for piece in pieces) >= _MIN_CASED_RATIO * len(pieces)
            emoji = [normalizers.Replace(Regex(pattern), word) for word, pattern in _EMOJI.items()]
            tokenizer.normalizer = normalizers.Sequence(
                [*emoji, normalizers.BertNormalizer(lowercase=not cased)]
            )
            # An emoji attached to a word would make the whole word unknown.
            symbols = pre_tokenizers.Split(Regex(r"\p{So}"), "isolated")
            tokenizer.pre_tokenizer = pre_tokenizers.Sequence([original.pre_tokenizer, symbols])
        elif isinstance(original.pre_tokenizer, pre_tokenizers.ByteLevel):
            # Give the first word a leading space too, and make no pieces of whitespace alone.
            spaces = [
                normalizers.Replace(Regex(f"[{ZERO_WIDTH_SPACE}\ufe0f]"), ""),
                normalizers.Replace(Regex(r"\s+"), " "),
            ]
            tokenizer.normalizer = normalizers.Sequence([*spaces, normalizers.Prepend(" ")])
            # With the same words under every backbone, a teacher's word scores align with a student's.
            to_bytes = pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False)
            words = pre_tokenizers.Split(Regex(_WORD), "isolated")
            tokenizer.pre_tokenizer = pre_tokenizers.Sequence([words, to_bytes])
            tokenizer.post_processor = processors.ByteLevel(trim_offsets=True)
        special_ids = (source.cls_token_id, source.sep_token_id, source.pad_token_id, source.mask_token_id)
        return Wordpieces(tokenizer, *special_ids)

    def encode(self, text: str) -> Encoding:
        """Return the wordpieces of `text`, with no special tokens."""
        return self.tokenizer.encode(text, add_special_tokens=False)
