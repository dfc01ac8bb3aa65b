"""Quotations reworded by a local language model. A rewording is kept only if the source supports it."""

import os
from collections.abc import Callable
from dataclasses import replace
from difflib import SequenceMatcher

from citectx.checking.verdicts import verify
from citectx.errors import InputError, missing_extra
from citectx.paper import Paper
from citectx.parallel import Progress, silently
from citectx.readers.reading import read
from citectx.survey.draft import Quotation, Survey
from citectx.text.characters import tidy
from citectx.text.sentences import split_sentences
from citectx.text.words import terms, words

Writer = Callable[[str], str]

PROMPT = "Paraphrase this sentence in the third person, in other words, and add nothing:\n\n{}"
_COPIED_WORDS = 8  # a longer run of the source's words needs quotation marks


def local_writer(name: str) -> Writer:
    """Any encoder-decoder or causal model, by its name on the hub or its folder."""
    try:
        import torch
        import transformers
    except ImportError as error:
        raise missing_extra("Writing prose", "paperformer") from error
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    name = os.path.expanduser(name)
    try:
        continues = not transformers.AutoConfig.from_pretrained(name).is_encoder_decoder
        tokenizer = transformers.AutoTokenizer.from_pretrained(name)
        model = (
            transformers.AutoModelForCausalLM if continues else transformers.AutoModelForSeq2SeqLM
        ).from_pretrained(name)
    except (OSError, ValueError) as error:
        raise InputError(f"The model {name} cannot be had, or writes no text. Check its name or folder.") from error

    def write(sentence: str) -> str:
        prompt = PROMPT.format(sentence)
        if continues and tokenizer.chat_template:
            prompt = str(
                tokenizer.apply_chat_template(
                    [{"role": "user", "content": prompt}], tokenize=False, add_generation_prompt=True
                )
            )
        inputs = tokenizer(prompt, return_tensors="pt", return_token_type_ids=False)
        with torch.inference_mode():
            output = model.generate(**inputs, max_new_tokens=80, do_sample=False)[0]
        return str(tokenizer.decode(output[inputs["input_ids"].shape[1] * continues :], skip_special_tokens=True))

    return write


def with_prose(survey: Survey, write: Writer, progress: Progress = silently) -> Survey:
    """The draft with what each paper did reworded, wherever the rewording passes."""
    done, themes = 0, []
    for theme in survey.themes:
        works = []
        for work in theme.works:
            paper = read(work.path)
            works.append(replace(work, quotations=[_reworded(each, paper, write) for each in work.quotations]))
            progress("Writing prose", done := done + 1, len(survey.works))
        themes.append(replace(theme, works=works))
    return replace(survey, themes=themes)


def _reworded(quotation: Quotation, paper: Paper, write: Writer) -> Quotation:
    written = tidy(write(quotation.text))
    text = next((written[start:end] for start, end in split_sentences(written)), "")
    own = words(text.lower())
    copied = SequenceMatcher(None, own, words(quotation.text.lower()), autojunk=False).find_longest_match().size
    # It is cited with the quotation's page, so it must say what the quotation says.
    is_same_point = 2 * len(set(terms(text)) & set(terms(quotation.text))) >= len(set(terms(text))) > 3
    if not is_same_point or copied >= _COPIED_WORDS or not text.endswith(".") or {"we", "our", "i"} & set(own):
        return quotation
    verdict = verify(text, paper)
    return replace(quotation, prose=text) if verdict.label == "supported" and not verdict.reasons else quotation
