"""The two stages as torch modules, and the encoder under them."""
