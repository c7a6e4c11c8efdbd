"""SetFit's ABSA model: spaCy proposes nouns, one encoder filters them, and another gives polarities."""

from harness import PeerRequest, Predictor, run_peer

MAX_STEPS = 10


def train_model(request: PeerRequest) -> None:
    from datasets import Dataset
    from setfit import AbsaModel, AbsaTrainer, TrainingArguments

    rows = [
        {"text": text, "span": text[start:end], "label": polarity, "ordinal": 0}
        for text, terms in request["examples"]
        for start, end, polarity in terms
        if text.index(text[start:end]) == start
    ]
    model = AbsaModel.from_pretrained(request["backbone"], request["backbone"], spacy_model=request["parser"])
    options = TrainingArguments(max_steps=MAX_STEPS, num_iterations=1, save_strategy="no", report_to="none")
    AbsaTrainer(model, args=options, train_dataset=Dataset.from_list(rows)).train()
    model.save_pretrained("aspect", "polarity")


def load_predictor(request: PeerRequest) -> Predictor:
    from setfit import AbsaModel

    model = AbsaModel.from_pretrained("aspect", "polarity", spacy_model=request["parser"])
    return lambda texts: sum(map(len, model.predict(texts)))


run_peer(load_predictor, train_model)
