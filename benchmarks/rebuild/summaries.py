"""Rebuild the weights of facets and summaries, from CL-SciSumm: python -m benchmarks.rebuild.summaries"""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression, Ridge

from benchmarks import corpora
from citectx.evaluation.datasets import Topic
from citectx.evaluation.scisumm import load_scisumm
from citectx.retrieval.index import Index
from citectx.retrieval.learned.profile import PRIOR_FEATURES, Profile
from citectx.survey import facets, summaries
from citectx.text.words import form, words
from citectx.weights import save_weights

FEWEST_PAPERS = 6  # a word in fewer papers tells their topic, and not a facet


def fit_facets(topics: Sequence[Topic]) -> facets.Weights:
    rows = [
        (
            topic.id,
            facets.facet_features(example.text, topic.paper.sentences[gold]),
            facets.FACETS.index(facet),
            1 / len(example.gold),
        )
        for topic in topics
        for example in topic.examples
        for gold in example.gold
        for facet in example.facets
    ]
    papers = Counter(name for _, name in {(topic, name) for topic, names, *_ in rows for name in names})
    vectorizer = DictVectorizer()
    x = vectorizer.fit_transform(
        [{name: 1 for name in names if papers[name] >= FEWEST_PAPERS} for _, names, *_ in rows]
    ).toarray()
    sizes = Counter(row[2] for row in rows)
    model = LogisticRegression(C=0.1, fit_intercept=False, max_iter=500)
    model.fit(
        x,
        [row[2] for row in rows],
        sample_weight=[share * (len(rows) / 5 / sizes[label]) ** 0.8 for _, _, label, share in rows],
    )
    return dict(zip(vectorizer.feature_names_, model.coef_.T.round(3).tolist(), strict=True))


def fit_worth(topics: Sequence[Topic]) -> dict[str, float]:
    def pairs(text: str) -> set[tuple[str, str]]:
        forms = [*map(form, words(text))]
        return set(zip(forms, forms[1:], strict=False))

    x = np.concatenate([Profile.of(Index(topic.paper), None).prior for topic in topics])
    y = [
        len(own & summary) / (len(own) + 2)
        for topic in topics
        for summary in [pairs(topic.summary)]
        for own in (pairs(each.text) for each in topic.paper.sentences)
    ]
    model = Ridge(3).fit(x, y)
    return dict(zip([*PRIOR_FEATURES, "bias"], np.r_[model.coef_, model.intercept_].round(4).tolist(), strict=True))


def main() -> None:
    topics = load_scisumm(corpora.SCISUMM)
    save_weights(facets.BUNDLED, facets.FORMAT, facets.FORMAT_VERSION, {"weights": fit_facets(topics)})
    save_weights(summaries.BUNDLED, summaries.FORMAT, summaries.FORMAT_VERSION, {"weights": fit_worth(topics)})


if __name__ == "__main__":
    main()
