"""Which ranker gives the best summaries and surveys? python examples/best_summaries.py [DATASET [FOLDER OF PAPERS]]

Needs the extra "experiments". A survey has no gold text, so the script counts how well the passages that it says are
cited most bear out the citing sentences that it quotes.
"""

import sys
from pathlib import Path
from statistics import fmean

from rouge_score.rouge_scorer import RougeScorer

import citectx

here = Path(__file__).parent
topics = citectx.load_topics(sys.argv[1] if sys.argv[1:] else here / "labelled.jsonl")
library = citectx.Library(sys.argv[2] if sys.argv[2:] else here / "papers")
rouge = RougeScorer(["rouge2"], use_stemmer=True)

print("ranker  ROUGE-2  coverage  survey support")
for model in ("bm25", "lm", "ont", "auto"):
    scores, covered = [], []
    for topic in topics:
        summary = citectx.summarize(topic.paper, [each.text for each in topic.examples], model=model)
        scores.append(rouge.score(topic.summary, summary.text)["rouge2"].fmeasure)
        covered += [not each.gold.isdisjoint(summary.sentences) for each in topic.examples]
    support = [
        citectx.verify(
            said.text, citectx.Paper.from_sentences([each.text for each in (*work.quotations, work.most_cited) if each])
        ).support
        for work in citectx.draft_survey(library, model=model).works
        for _, said in work.reception
        if work.quotations
    ]
    print(f"{model:6}  {fmean(scores):7.3f}  {fmean(covered):8.3f}  {fmean(support or [0]):14.3f}")
