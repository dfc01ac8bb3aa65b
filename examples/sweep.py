"""A parameter sweep: python examples/sweep.py [CL-SciSumm folder or JSON Lines file]"""

import sys
from pathlib import Path

import citectx

dataset = sys.argv[1] if sys.argv[1:] else Path(__file__).with_name("labelled.jsonl")
comparison = citectx.compare({f"mu={mu}": citectx.make_ranker("lm", mu=mu) for mu in (100, 10, 1000)}, dataset)
print(comparison)
comparison.write_trec("out/sweep")
