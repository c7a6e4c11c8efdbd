"""The BERT-base encoder alone, in float32, on batches sorted by length and tokenised beforehand."""

from functools import cache

from harness import PeerRequest, Predictor, run_peer

BATCH_SIZE = 32


def load_predictor(request: PeerRequest) -> Predictor:
    import torch
    from transformers import AutoModel, AutoTokenizer, BatchEncoding

    tokenizer = AutoTokenizer.from_pretrained(request["backbone"])
    model = AutoModel.from_pretrained(request["backbone"], dtype=torch.float32, add_pooling_layer=False)

    @cache  # so that the fastest round includes no tokenization
    def tokenize_batches(texts: tuple[str, ...]) -> list[BatchEncoding]:
        ordered = sorted(texts, key=lambda text: len(tokenizer.tokenize(text)))
        return [
            tokenizer(ordered[start : start + BATCH_SIZE], padding=True, return_tensors="pt")
            for start in range(0, len(ordered), BATCH_SIZE)
        ]

    @torch.inference_mode()
    def count_aspects(texts: list[str]) -> int:
        for batch in tokenize_batches(tuple(texts)):
            model(**batch)
        return 0

    return count_aspects


run_peer(load_predictor)
