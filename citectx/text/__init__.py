"""Words, sentences and citation markers: strings in, strings and spans out."""
