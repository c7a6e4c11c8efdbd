"""PyABSA's ATEPC, in its fast variant: one pass finds a text's terms, and one a term gives its polarity."""

import re
from pathlib import Path

from harness import PeerRequest, Predictor, run_peer

NO_POLARITY = "-100"


def train_model(request: PeerRequest) -> None:
    from pyabsa import AspectTermExtraction as atepc

    blocks = [_format_example(text, *term) for text, terms in request["examples"] for term in terms]
    Path("examples").mkdir(exist_ok=True)
    Path("examples/train.dat.atepc").write_text("\n".join(blocks), "utf-8")
    Path("examples/test.dat.atepc").write_text("\n".join(blocks[:16]), "utf-8")
    config = atepc.ATEPCConfigManager.get_atepc_config_english()
    config.model = atepc.ATEPCModelList.FAST_LCF_ATEPC
    config.pretrained_bert, config.spacy_model = request["backbone"], request["parser"]
    config.num_epoch, config.batch_size, config.learning_rate, config.log_step = 1, 8, 1e-4, -1
    config.cache_dataset = False
    atepc.ATEPCTrainer(config, "examples", auto_device=False, path_to_save="checkpoints")


def _format_example(text: str, start: int, end: int, polarity: str) -> str:
    """Return one line for each word: the word, its IOB tag and the term's polarity."""
    before, term, after = (
        re.findall(r"\w+|\S", part) for part in (text[:start], text[start:end], text[end:])
    )
    lines = [f"{word} O {NO_POLARITY}" for word in before]
    lines += [f"{word} {'I' if index else 'B'}-ASP {polarity}" for index, word in enumerate(term)]
    lines += [f"{word} O {NO_POLARITY}" for word in after]
    return "\n".join(lines) + "\n"


def load_predictor(request: PeerRequest) -> Predictor:
    from pyabsa import AspectTermExtraction as atepc

    extractor = atepc.AspectExtractor(str(max(Path("checkpoints").iterdir())), auto_device=False)

    def count_aspects(texts: list[str]) -> int:
        results = extractor.predict(texts, save_result=False, print_result=False)
        return sum(len(result["aspect"]) for result in results)

    return count_aspects


run_peer(load_predictor, train_model)
