import json
import random

import pytest
import torch
import transformers
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from paperformer.data.building import build_dataset
from paperformer.data.labels import Plan
from paperformer.data.records import read_dataset

FILLER = [f"word{number}" for number in range(30)]
VOCABULARY = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "a", ".", "breakthrough", *FILLER]
SIZES = {"vocab_size": len(VOCABULARY), "pad_token_id": 0}
BERT = {
    "hidden_size": 32,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "intermediate_size": 32,
    "max_position_embeddings": 66,
}
CONFIGS = {
    "bert": lambda: transformers.BertConfig(**BERT, **SIZES),
    "longformer": lambda: transformers.LongformerConfig(attention_window=4, **BERT, **SIZES),
    "xlnet": lambda: transformers.XLNetConfig(d_model=32, n_layer=2, n_head=2, d_inner=32, **SIZES),
}


@pytest.fixture(scope="session")
def encoders(tmp_path_factory):
    """Small models of the real architectures, built from their configurations."""
    folders = {}
    for name, config in CONFIGS.items():
        folder = folders[name] = str(tmp_path_factory.mktemp(name))
        tokenizer = Tokenizer(models.WordLevel({word: number for number, word in enumerate(VOCABULARY)}, "[UNK]"))
        tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
        template = "$A [SEP] [CLS]" if name == "xlnet" else "[CLS] $A [SEP]"
        tokenizer.post_processor = processors.TemplateProcessing(
            single=template, special_tokens=[("[CLS]", 2), ("[SEP]", 3)]
        )
        transformers.PreTrainedTokenizerFast(
            tokenizer_object=tokenizer, pad_token="[PAD]", sep_token="[SEP]"
        ).save_pretrained(folder)
        torch.manual_seed(0)
        transformers.AutoModel.from_config(config()).save_pretrained(folder)
    return folders


def planted_rows(count):
    """Long papers whose count is told by one late sentence, and by nothing else."""
    rng = random.Random(0)
    for number in range(count):
        sentences = [" ".join(rng.choices(FILLER, k=6)) + " ." for _ in range(24)]
        is_cited = rng.random() < 0.5
        if is_cited:
            sentences[rng.randrange(18, 24)] = "breakthrough " * 6 + "."
        yield {
            "id": f"p{number}",
            "year": 2000 + number % 8,
            "sentences": sentences,
            "citations": 9 * is_cited,
            "citations_by_age": [0, is_cited, 8 * is_cited],
        }


@pytest.fixture
def build(tmp_path):
    """Rows in; the data set, the tally and the warnings out."""

    def built(rows, **plan):
        (tmp_path / "rows.jsonl").write_text(
            "".join(f"{row if isinstance(row, str) else json.dumps(row)}\n" for row in rows)
        )
        warnings = []
        tally = build_dataset(tmp_path / "rows.jsonl", tmp_path / "data", Plan(**plan), warnings.append)
        return read_dataset(tmp_path / "data"), tally, warnings

    return built


@pytest.fixture
def planted():
    return list(planted_rows(160))
