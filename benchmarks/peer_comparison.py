"""`en_absa` against its peers. Each peer runs a script of `peers/` in its own environment."""

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import spacy
from huggingface_hub import snapshot_download

from absa_spacy import storage
from absa_spacy.core.annotation import POLARITIES
from absa_spacy.core.cpu import count_usable_cores
from absa_spacy.data.docbins import load_docs

from .environments import WORK_DIRECTORY, create_environment, run_command
from .inputs import SEMEVAL_DIRECTORY, BenchmarkInputs
from .peers.harness import PeerJob, PeerRequest, PeerTiming, TrainingExample
from .pipelines import build_encoder_batches, count_wordpieces, make_pipe_job
from .table import COUNT, RATIO, Measurement, has_vnni
from .timing import time_jobs

BERT_BASE = "google-bert/bert-base-uncased"
MINILM = "sentence-transformers/all-MiniLM-L6-v2"
_TRAINING_SENTENCES = 200
_BERT_SENTENCES, _SETFIT_SENTENCES, _PYABSA_SENTENCES, _SINGLE_SENTENCES = 640, 256, 32, 100


@dataclass(frozen=True)
class Peer:
    """Another tool: the name of its script in `peers/`, its encoder, and its environment."""

    script: str
    backbone: str
    requirements: tuple[str, ...]
    python: str = "3.14"

    def install_and_train(self) -> None:
        """Create the peer's environment and model, unless an earlier run has."""
        if not (marker_path := self._directory / "ready").exists():
            create_environment(self.script, *self.requirements, python=self.python)
            self._directory.mkdir(exist_ok=True)
            self._run_script(examples=_load_training_examples(), jobs=[])
            marker_path.touch()

    def time_jobs(self, *jobs: PeerJob) -> list[PeerTiming]:
        """Return the timing of each of `jobs`."""
        return self._run_script(examples=[], jobs=list(jobs))

    @property
    def _directory(self) -> Path:
        return WORK_DIRECTORY / f"{self.script}-model"

    def _run_script(self, examples: list[TrainingExample], jobs: list[PeerJob]) -> list[PeerTiming]:
        request = PeerRequest(
            backbone=snapshot_download(
                self.backbone, allow_patterns=["*.json", "*.txt", "model.safetensors"]
            ),
            parser=str(spacy.load("en_core_web_sm").path),
            examples=examples,
            jobs=jobs,
            rounds=2,
        )
        request_path, response_path = self._directory / "request.json", self._directory / "response.json"
        request_path.write_text(json.dumps(request))
        script_path = Path(__file__).parent / "peers" / f"{self.script}.py"
        environment = os.environ | {
            "OMP_NUM_THREADS": str(count_usable_cores()),
            "HF_HUB_OFFLINE": "1",
            "CUDA_VISIBLE_DEVICES": "",
        }
        python = WORK_DIRECTORY / self.script / "bin" / "python"
        run_command(python, script_path, request_path, response_path, cwd=self._directory, env=environment)
        return json.loads(response_path.read_text())


def _load_training_examples() -> list[TrainingExample]:
    examples = []
    for doc in load_docs(SEMEVAL_DIRECTORY / "restaurants" / "train.spacy"):
        terms = [term for term in storage.read(doc).terms or () if term.polarity in POLARITIES]
        if terms:
            examples.append((doc.text, [(term.start, term.end, term.polarity) for term in terms]))
    return examples[:_TRAINING_SENTENCES]


BERT = Peer("bare_bert", BERT_BASE, ("torch", "transformers"))
SETFIT = Peer("setfit_absa", MINILM, ("setfit[absa]",))
PYABSA = Peer("pyabsa_atepc", BERT_BASE, ("pyabsa", "safetensors", "update-checker<1"), python="3.10")


def measure_peers(inputs: BenchmarkInputs) -> Iterator[Measurement]:
    """Measure `en_absa` before and after the peers, and compare its better times with theirs."""
    nlp, sentences = spacy.load("en_absa"), inputs.sentences
    single_sentences = sentences[:_SINGLE_SENTENCES]
    for peer in (BERT, SETFIT, PYABSA):
        peer.install_and_train()
    own_jobs = make_pipe_job(nlp, sentences), lambda: [nlp(text)._.aspects for text in single_sentences]
    first_times = time_jobs(*own_jobs, rounds=2)
    bert, bert_single = BERT.time_jobs([sentences[:_BERT_SENTENCES]], [[text] for text in single_sentences])
    (setfit,) = SETFIT.time_jobs([sentences[:_SETFIT_SENTENCES]])
    (pyabsa,) = PYABSA.time_jobs([sentences[:_PYABSA_SENTENCES]])
    pipe_seconds, single_seconds = map(min, first_times, time_jobs(*own_jobs, rounds=2), strict=True)
    wordpiece_rate = count_wordpieces(build_encoder_batches(nlp, sentences)) / pipe_seconds

    def compute_speedup(timing: PeerTiming, sentence_count: int) -> float:
        """A peer runs on a sample of the sentences, so the comparison is of wordpieces a second."""
        wordpiece_count = count_wordpieces(build_encoder_batches(nlp, sentences[:sentence_count]))
        return wordpiece_rate / (wordpiece_count / timing["seconds"])

    bert_target, setfit_target = (35, 30) if has_vnni() else (15, 12)
    yield Measurement("`nlp.pipe`, sentences a second", len(sentences) / pipe_seconds, COUNT)
    name = "`nlp.pipe` against the bare BERT-base encoder"
    yield Measurement(name, compute_speedup(bert, _BERT_SENTENCES), RATIO, bert_target)
    name = "`nlp.pipe` against SetFit"
    yield Measurement(name, compute_speedup(setfit, _SETFIT_SENTENCES), RATIO, setfit_target)
    terms_per_sentence = pyabsa["aspect_count"] / _PYABSA_SENTENCES
    name = f"`nlp.pipe` against PyABSA, which found {terms_per_sentence:.1f} terms a sentence"
    yield Measurement(name, compute_speedup(pyabsa, _PYABSA_SENTENCES), RATIO)
    name = "`nlp(text)` on one sentence, against the bare BERT-base encoder"
    yield Measurement(name, bert_single["seconds"] / single_seconds, RATIO, 15)
